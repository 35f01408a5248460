"""Reads updates in order from a position, without a gap or a repeat.

An `entity` of None means all entities. The cursor is then a position in the journal, the stream
that lists every entity's updates.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from newsline.errors import CursorError
from newsline.formats.packing import unpack
from newsline.store.connection import Store
from newsline.store.cursors import CURSOR, START
from newsline_models.records import Update

BATCH = 200
HISTORY_BATCH = 50

Entries = Sequence[tuple[bytes, dict[bytes, bytes]]]


class Position(Struct, kw_only=True):
    """The cursor of the last update delivered: one per entity, or one in the journal."""

    entities: dict[str, str] = {}
    journal: str | None = None


class Subscription:
    """Follows `entities`, or all if empty. Without a cursor in `position`, it starts from now."""

    def __init__(self, store: Store, entities: Sequence[str], position: Position) -> None:
        self._store = store
        self._entities = entities
        self.position = position
        if position.journal is not None if entities else position.entities:
            had, asked = ("all", "named") if entities else ("named", "all")
            raise CursorError(
                f"The cursor file belongs to a subscription to {had} entities, "
                f"and cannot be used for {asked} entities. Use another file."
            )
        for entity in entities:
            if entity not in position.entities:
                position.entities[entity] = latest_cursor(store, entity)
        if not entities and position.journal is None:
            position.journal = latest_cursor(store, None)
        _read(store, self._cursors(), count=1, wait_seconds=0)  # raises now for a lost cursor

    def read(self, wait_seconds: float) -> Iterator[Update]:
        """Yields the updates that arrive within `wait_seconds`, advancing `position` with each."""
        for cursor, update in _read(self._store, self._cursors(), BATCH, wait_seconds):
            if self._entities:
                self.position.entities[update.entity] = cursor
            else:
                self.position.journal = cursor
            yield update

    def _cursors(self) -> dict[str | None, str]:
        if self.position.journal is not None:
            return {None: self.position.journal}
        return {entity: self.position.entities[entity] for entity in self._entities}


def latest_cursor(store: Store, entity: str | None) -> str:
    entries = store.call("XREVRANGE", _key(store, entity), "+", "-", "COUNT", 1)
    return entries[0][0].decode() if entries else START


def updates_after(
    store: Store, entity: str | None, cursor: str, count: int
) -> list[tuple[str, Update]]:
    """Returns (cursor, update) pairs. Raises CursorError if updates may have been lost."""
    if not CURSOR.fullmatch(cursor):
        raise _lost_cursor_error(cursor)
    return _read(store, {entity: cursor}, count, wait_seconds=0)


def updates_before(store: Store, update: Update) -> Iterator[Update]:
    """Yields the entity's earlier updates that are still stored, oldest first."""
    key, start = store.keys.updates(update.entity), "-"
    while entries := store.call("XRANGE", key, start, f"({update.cursor}", "COUNT", HISTORY_BATCH):
        yield from (unpack(fields[b"update"], Update) for _, fields in entries)
        start = f"({entries[-1][0].decode()}"


def changed_entities(store: Store, position: str, wait_seconds: float) -> tuple[str, set[str]]:
    """Returns the next journal position, and the entities with updates up to that position."""
    entries = _entries(store, {None: position}, 10 * BATCH, wait_seconds).get(None, ())
    return entries[-1][0].decode() if entries else position, {
        fields[b"entity"].decode() for _, fields in entries
    }


def _read(
    store: Store, cursors: Mapping[str | None, str], count: int, wait_seconds: float
) -> list[tuple[str, Update]]:
    streams = _entries(store, cursors, count, wait_seconds)
    # If the stream has lost the cursor's own entry, it may have lost later entries too.
    begun = {entity: cursor for entity, cursor in cursors.items() if cursor != START}
    replies = store.transact(("XRANGE", _key(store, e), at, at) for e, at in begun.items())
    for cursor, found in zip(begun.values(), replies, strict=True):
        if not found:
            raise _lost_cursor_error(cursor)
    updates: list[tuple[str, Update]] = []
    for entity, entries in streams.items():
        stored = _resolve_journal(store, entries) if entity is None else entries
        found = [unpack(fields[b"update"], Update) for _, fields in stored]
        if cursors[entity] == START and _is_trimmed(store, entity, found[0]):
            raise _lost_cursor_error(START)
        updates += zip((position.decode() for position, _ in entries), found, strict=True)
    return updates


def _is_trimmed(store: Store, entity: str | None, first: Update) -> bool:
    if first.previous is not None:
        return True
    # A trimmed journal can start with some entity's first update, so check the flag as well.
    return entity is None and bool(store.call("HEXISTS", store.keys.meta, "trimmed"))


def _entries(
    store: Store, cursors: Mapping[str | None, str], count: int, wait_seconds: float
) -> dict[str | None, Entries]:
    keys = {_key(store, entity): entity for entity in cursors}
    block = ("BLOCK", round(wait_seconds * 1000)) if wait_seconds else ()
    streams = store.call("XREAD", "COUNT", count, *block, "STREAMS", *keys, *cursors.values())
    return {keys[key.decode()]: entries for key, entries in streams or ()}


def _resolve_journal(store: Store, journal: Entries) -> Entries:
    """Fetches the updates that journal entries refer to from the entities' streams."""
    replies = store.transact(
        ("XRANGE", store.keys.updates(at[b"entity"].decode()), at[b"cursor"], at[b"cursor"])
        for _, at in journal
    )
    for (_, at), found in zip(journal, replies, strict=True):
        if not found:
            raise _lost_cursor_error(at[b"cursor"].decode())
    return [found[0] for found in replies]


def _key(store: Store, entity: str | None) -> str:
    return store.keys.journal if entity is None else store.keys.updates(entity)


def _lost_cursor_error(cursor: str) -> CursorError:
    return CursorError(
        f"The cursor {cursor} is not in this store: it is from another entity or namespace, or "
        "Redis has lost data. Read the timeline afresh, and subscribe from its cursor."
    )

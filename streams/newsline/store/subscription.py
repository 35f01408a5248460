"""Reads updates in order from a position, without a gap or a repeat.

Where `entity` may be None, that stands for all entities, and a cursor is a place in the journal.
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

Entries = Sequence[tuple[bytes, dict[bytes, bytes]]]


class Position(Struct, kw_only=True):
    """The last update that was handed out: per entity, or for all of them in the journal."""

    entities: dict[str, str] = {}
    journal: str | None = None


class Subscription:
    """Follows `entities`, or all if there are none. What `position` lacks starts from now."""

    def __init__(self, store: Store, entities: Sequence[str], position: Position) -> None:
        self._store = store
        self._entities = entities
        self.position = position
        if position.journal is not None if entities else position.entities:
            had, asked = ("all", "named") if entities else ("named", "all")
            raise CursorError(
                f"The cursor file is that of a subscription to {had} entities, "
                f"and cannot serve one to {asked} entities. Use another file."
            )
        for entity in entities:
            if entity not in position.entities:
                position.entities[entity] = latest_cursor(store, entity)
        if not entities and position.journal is None:
            position.journal = latest_cursor(store, None)
        _read(store, self._cursors(), count=1, wait_seconds=0)  # refuses a lost cursor at once

    def read(self, wait_seconds: float) -> Iterator[Update]:
        """The next few updates, if any come in time. `position` moves as each is handed out."""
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
    """Each with the cursor to go on from. Raises CursorError if some might be missing."""
    if not CURSOR.fullmatch(cursor):
        raise _lost(cursor)
    return _read(store, {entity: cursor}, count, wait_seconds=0)


def changed_entities(store: Store, place: str, wait_seconds: float) -> tuple[str, set[str]]:
    """Those with updates after a place in the journal, and the place after these."""
    entries = _entries(store, {None: place}, 10 * BATCH, wait_seconds).get(None, ())
    return entries[-1][0].decode() if entries else place, {
        fields[b"entity"].decode() for _, fields in entries
    }


def _read(
    store: Store, cursors: Mapping[str | None, str], count: int, wait_seconds: float
) -> list[tuple[str, Update]]:
    streams = _entries(store, cursors, count, wait_seconds)
    # What follows a cursor is only complete while the stream still holds that very entry.
    begun = {entity: cursor for entity, cursor in cursors.items() if cursor != START}
    replies = store.transact(("XRANGE", _key(store, e), at, at) for e, at in begun.items())
    for cursor, found in zip(begun.values(), replies, strict=True):
        if not found:
            raise _lost(cursor)
    updates: list[tuple[str, Update]] = []
    for entity, entries in streams.items():
        stored = _pointed_to(store, entries) if entity is None else entries
        found = [unpack(fields[b"update"], Update) for _, fields in stored]
        if cursors[entity] == START and _is_trimmed(store, entity, found[0]):
            raise _lost(START)
        updates += zip((place.decode() for place, _ in entries), found, strict=True)
    return updates


def _is_trimmed(store: Store, entity: str | None, first: Update) -> bool:
    if first.previous is not None:
        return True
    # The journal may well go on with the first update of some other entity.
    return entity is None and bool(store.call("HEXISTS", store.keys.meta, "trimmed"))


def _entries(
    store: Store, cursors: Mapping[str | None, str], count: int, wait_seconds: float
) -> dict[str | None, Entries]:
    keys = {_key(store, entity): entity for entity in cursors}
    block = ("BLOCK", round(wait_seconds * 1000)) if wait_seconds else ()
    streams = store.call("XREAD", "COUNT", count, *block, "STREAMS", *keys, *cursors.values())
    return {keys[key.decode()]: entries for key, entries in streams or ()}


def _pointed_to(store: Store, journal: Entries) -> Entries:
    """The journal only points into the entities' streams."""
    replies = store.transact(
        ("XRANGE", store.keys.updates(at[b"entity"].decode()), at[b"cursor"], at[b"cursor"])
        for _, at in journal
    )
    for (_, at), found in zip(journal, replies, strict=True):
        if not found:
            raise _lost(at[b"cursor"].decode())
    return [found[0] for found in replies]


def _key(store: Store, entity: str | None) -> str:
    return store.keys.journal if entity is None else store.keys.updates(entity)


def _lost(cursor: str) -> CursorError:
    return CursorError(
        f"The cursor {cursor} is not in this store: it is from another entity or namespace, or "
        "Redis has lost data. Read the timeline afresh, and subscribe from its cursor."
    )

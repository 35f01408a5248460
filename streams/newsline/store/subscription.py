"""Reads updates in order from a position, without a gap or a repeat.

An `entity` of None means all entities. The cursor is then a position in the journal.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from newsline.errors import CursorError
from newsline.store.connection import Store
from newsline.store.cursors import CURSOR, START
from newsline.store.history import Stretch, last_cursor, read_updates
from newsline.store.journal import journal_end, pointers_after, updates_at
from newsline.store.streams import lost_cursor_error
from newsline_models.records import Update

BATCH = 200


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
    return journal_end(store) if entity is None else last_cursor(store, entity)


def updates_after(
    store: Store, entity: str | None, cursor: str, count: int
) -> list[tuple[str, Update]]:
    """Returns (cursor, update) pairs. Raises CursorError if updates may have been lost."""
    return _read(store, {entity: cursor}, count, wait_seconds=0)


def changed_entities(store: Store, position: str, wait_seconds: float) -> tuple[str, set[str]]:
    """Returns the next journal position, and the entities with updates up to that position."""
    pointers = pointers_after(store, position, 10 * BATCH, wait_seconds)
    return pointers[-1].place if pointers else position, {one.entity for one in pointers}


def _read(
    store: Store, cursors: Mapping[str | None, str], count: int, wait_seconds: float
) -> list[tuple[str, Update]]:
    if None in cursors:
        pointers = pointers_after(store, cursors[None], count, wait_seconds)
        return list(zip((one.place for one in pointers), updates_at(store, pointers), strict=True))
    wanted = {str(entity): cursor for entity, cursor in cursors.items()}
    deadline = time.monotonic() + wait_seconds
    position = journal_end(store) if wait_seconds else START
    while not (updates := _after(store, wanted, count)):
        changed: set[str] = set()
        while changed.isdisjoint(wanted):
            if (left := deadline - time.monotonic()) <= 0:
                return []
            try:
                position, changed = changed_entities(store, position, left)
            except CursorError:  # only the entities' own cursors tell whether they have lost any
                position, changed = journal_end(store), set(wanted)
    return [(update.cursor, update) for update in updates]


def _after(store: Store, cursors: Mapping[str, str], count: int) -> list[Update]:
    for cursor in cursors.values():
        if not CURSOR.fullmatch(cursor):
            raise lost_cursor_error(cursor)
    wanted = {
        entity: [Stretch(cursor, limit=count + (cursor != START), includes_start=True)]
        for entity, cursor in cursors.items()
    }
    updates = []
    for entity, found in read_updates(store, wanted).items():
        if (cursor := cursors[entity]) == START:
            is_whole = not found or found[0].previous is None
        else:  # if the cursor's own update is lost, later ones may be lost too
            is_whole = bool(found) and found.pop(0).cursor == cursor
        if not is_whole:
            raise lost_cursor_error(cursor)
        updates += found
    return updates

"""Reads updates in order from a position, without a gap or a repeat."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from newsline.errors import CursorError
from newsline.packing import unpack
from newsline.store.connection import Store
from newsline.store.cursors import START
from newsline_models.records import Update

BATCH = 200


class Position(Struct, kw_only=True):
    """The last update that was handed out: per entity, or for all of them in the journal."""

    entities: dict[str, str] = {}
    journal: str | None = None


class Subscription:
    """Follows `entities`, or all if there are none. What `position` lacks starts from now."""

    def __init__(self, store: Store, entities: Sequence[str], position: Position) -> None:
        self._store = store
        self._entities = {store.keys.updates(entity): entity for entity in entities}
        self.position = position
        if position.journal is not None if entities else position.entities:
            had, asked = ("all", "named") if entities else ("named", "all")
            raise CursorError(
                f"The cursor file is that of a subscription to {had} entities, "
                f"and cannot serve one to {asked} entities. Use another file."
            )
        for entity in entities:
            if entity not in position.entities:
                position.entities[entity] = self._latest(store.keys.updates(entity))
        if not entities and position.journal is None:
            position.journal = self._latest(store.keys.journal)
        self._check(self._cursors())

    def read(self, wait_seconds: float) -> Iterator[Update]:
        """The next few updates, if any come in time. `position` moves as each is handed out."""
        cursors = self._cursors()
        block = ("BLOCK", round(wait_seconds * 1000)) if wait_seconds else ()
        streams = self._store.call(
            "XREAD", "COUNT", BATCH, *block, "STREAMS", *cursors.keys(), *cursors.values()
        )
        self._check(cursors)
        for key, entries in streams or ():
            if self._entities:
                for _, fields in entries:
                    update = unpack(fields[b"update"], Update)
                    self.position.entities[self._entities[key.decode()]] = update.cursor
                    yield update
            else:
                yield from self._resolve(entries)

    def _resolve(self, entries: Sequence[tuple[bytes, dict[bytes, bytes]]]) -> Iterator[Update]:
        """The journal only points into the entities' streams."""
        replies = self._store.transact(
            ("XRANGE", self._store.keys.updates(at[b"entity"].decode()), *[at[b"cursor"]] * 2)
            for _, at in entries
        )
        for (place, at), found in zip(entries, replies, strict=True):
            if not found:
                raise _lost(at[b"cursor"].decode())
            self.position.journal = place.decode()
            yield unpack(found[0][1][b"update"], Update)

    def _cursors(self) -> dict[str, str]:
        if self.position.journal is not None:
            return {self._store.keys.journal: self.position.journal}
        return {key: self.position.entities[entity] for key, entity in self._entities.items()}

    def _latest(self, key: str) -> str:
        entries = self._store.call("XREVRANGE", key, "+", "-", "COUNT", 1)
        return entries[0][0].decode() if entries else START

    def _check(self, cursors: Mapping[str, str]) -> None:
        """What follows a cursor is only complete while the stream still holds that very entry."""
        begun = {key: cursor for key, cursor in cursors.items() if cursor != START}
        replies = self._store.transact(("XRANGE", key, at, at) for key, at in begun.items())
        for cursor, found in zip(begun.values(), replies, strict=True):
            if not found:
                raise _lost(cursor)


def _lost(cursor: str) -> CursorError:
    return CursorError(
        f"The cursor {cursor} is not in this store: it is from another entity or namespace, or "
        "Redis has lost data. Read the timeline afresh, and subscribe from its cursor."
    )

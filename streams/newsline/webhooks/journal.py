"""Reads the journal's pointers separately from the updates, so a webhook loads only its own.

The journal is the Redis stream that lists every update in order, as an entity and a cursor.
"""

from __future__ import annotations

from typing import NamedTuple

from newsline.errors import CursorError
from newsline.formats.packing import unpack
from newsline.store.connection import Store
from newsline.store.cursors import START
from newsline.store.subscription import updates_after
from newsline_models.records import Update


class Pointer(NamedTuple):
    place: str
    entity: str
    cursor: str


def pointers_after(store: Store, position: str, count: int) -> list[Pointer]:
    """Returns the entries after a journal position. Raises CursorError if some may be lost."""
    entries = store.call("XRANGE", store.keys.journal, position, "+", "COUNT", count + 1)
    found = [
        Pointer(p.decode(), at[b"entity"].decode(), at[b"cursor"].decode()) for p, at in entries
    ]
    if position == START:
        updates_after(store, None, START, 1)  # raises if the journal's start was trimmed
        return found
    if not found or found[0].place != position:
        raise CursorError(f"the journal no longer holds the position {position}")
    return found[1:]


def update_at(store: Store, pointer: Pointer) -> Update:
    found = store.call("XRANGE", store.keys.updates(pointer.entity), pointer.cursor, pointer.cursor)
    if not found:
        raise CursorError(f"the update {pointer.cursor} of {pointer.entity} is no longer stored")
    return unpack(found[0][1][b"update"], Update)

"""Reads Redis Streams from given cursors, and notices if a cursor's own entry is gone."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence

from newsline.errors import CursorError
from newsline.store.connection import Store
from newsline.store.cursors import START

POLL_SECONDS = 0.05

Entries = Sequence[tuple[bytes, dict[bytes, bytes]]]


def read_streams(
    store: Store, cursors: Mapping[str, str], count: int, wait_seconds: float = 0
) -> dict[str, Entries]:
    """Returns up to `count` entries after its cursor for each key that has any."""
    deadline = time.monotonic() + wait_seconds
    while (
        not (found := _after(store, cursors, count)) and (left := deadline - time.monotonic()) > 0
    ):
        if store.is_cluster:  # one command cannot wait on several nodes
            time.sleep(min(left, POLL_SECONDS))
        else:
            block = max(round(left * 1000), 1)
            store.call("XREAD", "COUNT", 1, "BLOCK", block, "STREAMS", *cursors, *cursors.values())
    return found


def _after(store: Store, cursors: Mapping[str, str], count: int) -> dict[str, Entries]:
    replies = store.transact(
        ("XRANGE", key, cursor, "+", "COUNT", count + (cursor != START))
        for key, cursor in cursors.items()
    )
    found = {}
    for (key, cursor), entries in zip(cursors.items(), replies, strict=True):
        # If the stream has lost the cursor's own entry, it may have lost later entries too.
        if cursor != START and not (entries and entries[0][0].decode() == cursor):
            raise lost_cursor_error(cursor)
        if later := entries[cursor != START :]:
            found[key] = later
    return found


def last_ids(store: Store, keys: Sequence[str]) -> list[str]:
    replies = store.transact(("XREVRANGE", key, "+", "-", "COUNT", 1) for key in keys)
    return [entries[0][0].decode() if entries else START for entries in replies]


def lost_cursor_error(cursor: str) -> CursorError:
    return CursorError(
        f"The cursor {cursor[:60]} is not in this store: it is from another entity or namespace, "
        "or Redis has lost data. Read the timeline afresh, and subscribe from its cursor."
    )

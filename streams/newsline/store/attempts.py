"""Counts the attempts at a record that never ended, because the worker died during them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from newsline.errors import ServerError
from newsline.store.connection import Store

KEPT_SECONDS = 7 * 24 * 3600


@contextmanager
def attempt(store: Store, partition: int, offset: int) -> Iterator[int]:
    """Yields the number of earlier attempts. Without Redis that is 0, so that work can go on."""
    key, count = store.keys.attempts(partition, offset), 0
    with suppress(ServerError):
        count, _ = store.transact([("INCR", key), ("EXPIRE", key, KEPT_SECONDS)])
    try:
        yield max(count - 1, 0)
    finally:
        if count:
            with suppress(ServerError):
                store.call("DEL", key)

"""Short-lived caches of expensive reads, and locks that requests do not wait for without end."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from newsline.errors import ServerError

FRESH_SECONDS = 0.5
LOCK_SECONDS = 10  # a timeout, so that requests do not pile up while Kafka is down

T = TypeVar("T")


class Cached(Generic[T]):
    """Caches a read for FRESH_SECONDS, so that more open pages do not mean more server load."""

    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self._lock = threading.Lock()
        self._kept: tuple[float, T] | None = None

    def __call__(self) -> T:
        with locked(self._lock):
            if self._kept is None or time.monotonic() > self._kept[0]:
                self._kept = time.monotonic() + FRESH_SECONDS, self._read()
            return self._kept[1]


@contextmanager
def locked(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(timeout=LOCK_SECONDS):
        raise ServerError("Kafka or Redis is slow to answer. Try again later.")
    try:
        yield
    finally:
        lock.release()

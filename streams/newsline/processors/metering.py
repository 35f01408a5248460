"""Counts a worker's work in memory, and adds the counts to Redis periodically.

A write to Redis costs an fsync and may hit an outage, so the stages never wait for one.
"""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from newsline.broker.topics import Record, Stage
from newsline.errors import ServerError
from newsline.store import meters
from newsline.store.connection import Store

FLUSH_SECONDS = 5.0
LAST_FLUSH_SECONDS = 2.0


class Meter:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: Counter[str] = Counter()

    def finished(self, stage: Stage, records: Sequence[Record], busy_seconds: float) -> None:
        now = time.time()
        # A producer's clock may be ahead of ours, and a record may have no timestamp.
        waits = (max(now - r.timestamp / 1000, 0) if r.timestamp > 0 else 0 for r in records)
        self._add(meters.batch_counts(stage, busy_seconds, waits))

    def retried(self, stage: Stage) -> None:
        self._add(meters.retry_counts(stage))

    def flush(self, store: Store) -> None:
        with self._lock:
            counts, self._counts = self._counts, Counter()
        try:
            if counts:
                meters.add(store, counts)
        except ServerError:  # keep the counts for later; the stages log the outage
            self._add(counts)

    @contextmanager
    def flushing(self, store: Store) -> Iterator[None]:
        stop = threading.Event()

        def repeat() -> None:
            while not stop.wait(FLUSH_SECONDS):
                self.flush(store)
            self.flush(store)

        thread = threading.Thread(target=repeat, name="meter", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(LAST_FLUSH_SECONDS)

    def _add(self, counts: Counter[str]) -> None:
        with self._lock:
            self._counts.update(counts)


METER = Meter()  # a process is one worker

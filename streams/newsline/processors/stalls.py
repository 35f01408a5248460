"""Notices that a stage has workers but makes no progress, and notes that for `status`."""

from __future__ import annotations

import time

from newsline.broker.connection import Broker
from newsline.broker.topics import Stage
from newsline.store.absorbed import absorbed
from newsline.store.connection import Store
from newsline.store.troubles import note_trouble

FAILING_SECONDS = 15.0
STILL_SECONDS = 300.0  # longer than the longest article and a rebalance


class StallWatch:
    """The stage's agent reports each attempt, and a thread of upkeep calls `check`."""

    def __init__(self, stage: Stage, broker: Broker, store: Store) -> None:
        self._stage = stage
        self._broker = broker
        self._store = store
        self._failing: tuple[float, str] | None = None  # since when, and the last cause
        self._progress: object = None
        self._moved = time.monotonic()

    def attempted(self, failure: Exception | None) -> None:
        since = self._failing[0] if self._failing else time.monotonic()
        self._failing = None if failure is None else (since, str(failure))

    def check(self) -> None:
        if cause := self._failure() or self._standstill():
            note_trouble(self._store, self._stage, f"The {self._stage} stage is stalled: {cause}")

    def _failure(self) -> str | None:
        failing = self._failing
        return failing[1] if failing and time.monotonic() - failing[0] > FAILING_SECONDS else None

    def _standstill(self) -> str | None:
        if time.monotonic() - self._moved < STILL_SECONDS / 10:
            return None
        passed = self._broker.passed(self._stage)
        # During a rebuild, only the offsets in Redis move.
        progress = passed, absorbed(self._store, self._stage, passed)
        if progress != self._progress or not self._broker.backlog(self._stage):
            self._progress, self._moved = progress, time.monotonic()
        if time.monotonic() - self._moved < STILL_SECONDS:
            return None
        return (
            f"records are waiting, but none has been finished for {STILL_SECONDS:g} s. "
            "Restart its workers, unless a producer has left a transaction open."
        )

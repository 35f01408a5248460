"""Copies records to one of the target namespace's topics, and saves how far it has got.

After a crash, the last second's records are sent again. The duplicates change no timeline.
"""

from __future__ import annotations

import gzip
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from newsline.archive.moments import Timed, timed
from newsline.archive.origins import Origin, TopicOrigin
from newsline.archive.pacing import paced
from newsline.broker.sender import Sender
from newsline.broker.topics import MAX_KEY_BYTES, MAX_VALUE_BYTES, Record, position_header
from newsline.store.connection import Store
from newsline.store.replays import Leg, Plan, ReplayProgress, save_progress
from newsline_models.errors import InputError

SAVE_SECONDS = 1.0
FRAMING_BYTES = 4096
MAX_AHEAD_SECONDS = 3600  # Kafka's default limit for timestamps in the future


@dataclass(kw_only=True)
class Copier:
    """Calls `on_progress(done, total)` regularly, including while it waits."""

    plan: Plan
    leg: Leg
    progress: ReplayProgress
    topic: str
    limit: int  # the topic's `max.message.bytes`
    sender: Sender
    store: Store
    on_progress: Callable[[int, int], object]
    on_refusal: Callable[[InputError], object]
    sent: int = field(default=0, init=False)
    later: int = field(default=0, init=False)  # records skipped because they are after `until`
    _saved_at: float = field(default=0.0, init=False)

    def copy(self, origin: Origin, speed: float | None) -> None:
        frozen, offsets = self.plan.ranges[self.leg], self.progress.offsets
        left = {p: range(offsets.get(p, start), end) for p, (start, end) in frozen.items()}
        total = sum(end - start for start, end in frozen.values())
        before = total - sum(map(len, left.values()))

        def tick() -> None:
            self._save_now_and_then()
            self.on_progress(before + self.sent + self.later, total)

        wanted = self._wanted(origin, left, tick)
        for one in paced(wanted, speed, tick) if speed else wanted:
            self._send(one.record)
            if not speed:
                offsets[one.record.partition] = one.record.offset + 1
            elif one.moment is not None:
                self.progress.moment = one.moment
            tick()
        offsets.update({partition: end for partition, (_, end) in frozen.items()})

    def follow(self, origin: TopicOrigin) -> None:
        """Copies new records as they arrive. It runs until an exception stops it."""
        for batch in origin.follow(dict(self.progress.offsets)):
            for record in batch:
                if record.key or record.value is not None:
                    self._send(record)
                self.progress.offsets[record.partition] = record.offset + 1
            if batch:
                self.save()
            self.on_progress(self.sent, 0)

    def save(self) -> None:
        self.sender.flush()
        save_progress(self.store, self.leg, self.progress)
        self._saved_at = time.monotonic()

    def _save_now_and_then(self) -> None:
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self.save()

    def _wanted(
        self, origin: Origin, left: Mapping[int, range], tick: Callable[[], None]
    ) -> Iterator[Timed]:
        identity, passed = self.plan.identity, self.progress.moment
        for record in origin.read(left):
            tick()
            if (one := timed(record, self.leg, identity.clock)) is None:
                continue
            if one.is_after(identity.until):
                self.later += 1
            elif passed is None or one.moment is None or one.moment >= passed:
                yield one

    def _send(self, record: Record) -> None:
        """Sends a record, or reports and skips one that Kafka would reject on every attempt."""
        if not self._fits(record.key or b"", record.value or b""):
            self._refuse(record, "it is too large for Kafka")
        elif record.timestamp > 1000 * (time.time() + MAX_AHEAD_SECONDS):
            self._refuse(record, f"its timestamp, {record.timestamp}, lies in the future")
        else:
            headers = [position_header(record.position)] if self.leg == "articles" else []
            self.sender.copy(self.topic, replace(record, headers=headers))
            self.sent += 1

    def _fits(self, key: bytes, value: bytes) -> bool:
        """Kafka's limit applies to the compressed record. A large annotation goes in parts."""
        if len(value) > MAX_VALUE_BYTES or len(key) > MAX_KEY_BYTES:
            return False
        room = self.limit - len(key) - FRAMING_BYTES
        return self.leg == "annotations" or len(value) <= room or len(gzip.compress(value)) <= room

    def _refuse(self, record: Record, reason: str) -> None:
        where = f"{record.topic}, partition {record.partition}, offset {record.offset}"
        self.on_refusal(InputError(f"{where}: {reason}"))

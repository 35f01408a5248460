"""Rebuilds from Kafka what Redis has lost in a wipe, a restore or a failover.

Redis records the offset up to which it has absorbed each partition. A stage that receives a record
beyond that offset first processes the gap again. That is safe because handlers are idempotent.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from newsline.broker.connection import Broker
from newsline.broker.partitions import send_to_partitions
from newsline.broker.topics import Handler, History, Outgoing, Record, Send, Stage, Topics
from newsline.store import absorbed
from newsline.store.connection import Store
from newsline.store.recovery import note_missing

logger = logging.getLogger(__name__)

REWIND_BATCH_RECORDS = 1000


@dataclass(frozen=True)
class Rewinding:
    stage: Stage
    handler: Handler
    topics: Topics
    store: Store
    history: History
    first_offset: Callable[[int], int] = lambda _: 0  # of those that a partition still has

    def __call__(self, records: Sequence[Record], send: Send) -> None:
        ranges: dict[int, range] = {}
        for record in records:
            known = ranges.get(record.partition, range(record.offset, record.offset))
            ranges[record.partition] = range(known.start, record.offset + 1)
        for partition, end in absorbed.absorbed(self.store, self.stage, ranges).items():
            if end < ranges[partition].start:
                self._rewind(partition, range(end, ranges[partition].start), send)
        self._absorb(records, ranges, send)

    def _rewind(self, partition: int, gap: range, send: Send) -> None:
        logger.warning(
            "Redis lacks %d records of %s, partition %d; reading them again",
            len(gap),
            self.topics.input_of(self.stage),
            partition,
        )

        def send_except_dead_letters(outgoing: Sequence[Outgoing]) -> None:
            send([one for one in outgoing if one.topic != self.topics.dead_letters])

        start, first = gap.start, self.first_offset(partition)
        while start < gap.stop:
            part = range(start, min(max(start, first) + REWIND_BATCH_RECORDS, gap.stop))
            records = list(self.history(partition, part.start, part.stop))
            if gone := len(part) - len(records):
                first = self.first_offset(partition)
                logger.warning("Kafka has deleted %d of them", gone)
                # Expired records are harmless only to an empty store: one may undo what it holds.
                name = f"{self.stage} after {gap.start}" if gap.start else self.stage
                note_missing(self.store, name, {partition: first}, again=True)
            self._absorb(records, {partition: part}, send_except_dead_letters)
            start = part.stop

    def _absorb(self, records: Sequence[Record], ranges: dict[int, range], send: Send) -> None:
        with absorbed.absorbing(self.store, self.stage, ranges):
            self.handler([record for record in records if not _is_nudge(record)], send)


def nudge(broker: Broker, store: Store, stage: Stage) -> None:
    """Puts an empty record on each idle partition with a gap, so that its worker notices."""
    topic, done = broker.topics.input_of(stage), broker.passed(stage)
    if lost := absorbed.lost(store, stage, done):
        ends = broker.ends(topic)
        idle = [partition for partition in lost if ends[partition] == done[partition]]
        if idle:
            send_to_partitions(broker, topic, [(partition, None) for partition in idle])


def _is_nudge(record: Record) -> bool:
    return not record.key and record.value is None

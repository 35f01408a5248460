"""Reads any topic outside a consumer group, including compacted and transactional topics."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping
from typing import Any, Self

from kafka import TopicPartition

from newsline.broker.connection import Broker, Offsets
from newsline.broker.partitions import (
    POLL_MILLISECONDS,
    consume_range,
    consumer_of,
    record_of,
    whole,
)
from newsline.broker.topics import Record
from newsline.errors import SetupError

logger = logging.getLogger(__name__)


class Reader:
    """Records of aborted or open transactions are left out."""

    def __init__(self, broker: Broker, topic: str) -> None:
        self._broker = broker
        self._topic = topic
        with broker.talking():
            self._consumer = consumer_of(broker, wait_ms=50)
            if topic not in self._consumer.topics():
                self._consumer.close()
                raise SetupError(f"Kafka at {broker.address} has no topic {topic!r}.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._consumer.close()

    def ranges(self) -> dict[int, range]:
        """The offsets that each partition holds now. Not every offset is a record."""
        starts = self._broker.starts(self._topic)
        with self._broker.talking():
            ends = self._consumer.end_offsets(
                [self._topic_partition(part) for part in sorted(starts)]
            )
        return {
            part: range(starts[part], ends[self._topic_partition(part)]) for part in sorted(starts)
        }

    def read(self, ranges: Mapping[int, range]) -> Iterator[Record]:
        """Yields the records in the given ranges, one partition after another."""
        starts = self._broker.starts(self._topic)
        for partition, wanted in ranges.items():
            start = max(wanted.start, starts[partition])
            if gone := range(wanted.start, min(start, wanted.stop)):
                logger.warning(
                    "Kafka has deleted offsets %d to %d of %s, partition %d",
                    *(gone[0], gone[-1], self._topic, partition),
                )
            if start < wanted.stop:
                assigned, left = self._topic_partition(partition), range(start, wanted.stop)
                with self._broker.talking():
                    found = consume_range(self._broker, self._consumer, assigned, left)
                    yield from (whole(self._broker, record_of(one)) for one in found)

    def follow(self, starts: Offsets) -> Iterator[list[Record]]:
        """Yields batches of new records for ever. A batch is empty if nothing has arrived."""
        partitions = [
            self._topic_partition(partition) for partition in self._broker.starts(self._topic)
        ]
        with self._broker.talking():
            self._consumer.assign(partitions)
            for assigned in partitions:
                self._consumer.seek(assigned, starts.get(assigned.partition, 0))
            while True:
                batches = self._consumer.poll(timeout_ms=POLL_MILLISECONDS).values()
                yield [record_of(found) for batch in batches for found in batch]

    def _topic_partition(self, partition: int) -> Any:
        return TopicPartition(self._topic, partition)

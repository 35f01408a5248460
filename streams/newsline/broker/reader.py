"""Reads any topic outside a consumer group, also one that is compacted or transactional."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Mapping
from typing import Any, Self

from kafka import KafkaConsumer, TopicPartition

from newsline.broker.cluster import Cluster, Offsets
from newsline.broker.topics import Record
from newsline.errors import ServerError, SetupError

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 60
POLL_MILLISECONDS = 200


class Reader:
    """Records of aborted or open transactions are left out."""

    def __init__(self, cluster: Cluster, topic: str) -> None:
        self._cluster = cluster
        self._topic = topic
        with cluster.talking():
            self._consumer = KafkaConsumer(
                **cluster.client_options,
                allow_auto_create_topics=False,
                auto_offset_reset="earliest",
                enable_auto_commit=False,
                fetch_max_wait_ms=50,
                isolation_level="read_committed",
            )
            if topic not in self._consumer.topics():
                self._consumer.close()
                raise SetupError(f"Kafka at {cluster.address} has no topic {topic!r}.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._consumer.close()

    def ranges(self) -> dict[int, range]:
        """The offsets that each partition holds now. Not every offset is a record."""
        starts = self._cluster.starts(self._topic)
        with self._cluster.talking():
            ends = self._consumer.end_offsets([self._place(part) for part in sorted(starts)])
        return {part: range(starts[part], ends[self._place(part)]) for part in sorted(starts)}

    def read(self, ranges: Mapping[int, range]) -> Iterator[Record]:
        """One partition after the other."""
        starts = self._cluster.starts(self._topic)
        for partition, wanted in ranges.items():
            start = max(wanted.start, starts[partition])
            if gone := range(wanted.start, min(start, wanted.stop)):
                logger.warning(
                    "Kafka has deleted offsets %d to %d of %s, partition %d",
                    *(gone[0], gone[-1], self._topic, partition),
                )
            if start < wanted.stop:
                yield from self._read(self._place(partition), start, wanted.stop)

    def follow(self, starts: Offsets) -> Iterator[list[Record]]:
        """For ever, in batches that are empty while nothing comes."""
        places = [self._place(partition) for partition in self._cluster.starts(self._topic)]
        with self._cluster.talking():
            self._consumer.assign(places)
            for place in places:
                self._consumer.seek(place, starts.get(place.partition, 0))
            while True:
                yield self._poll()

    def _read(self, place: Any, start: int, end: int) -> Iterator[Record]:
        consumer = self._consumer
        with self._cluster.talking():
            consumer.assign([place])
            consumer.seek(place, start)
            # By position, since the last offsets may be gaps or transaction markers.
            while (position := consumer.position(place)) < end:
                deadline = time.monotonic() + PATIENCE_SECONDS
                while consumer.position(place) == position:
                    if time.monotonic() > deadline:
                        address = self._cluster.address
                        raise ServerError(f"Kafka at {address} does not deliver {self._topic}.")
                    yield from (record for record in self._poll() if record.offset < end)

    def _poll(self) -> list[Record]:
        return [
            Record(
                topic=found.topic,
                partition=found.partition,
                offset=found.offset,
                timestamp=found.timestamp,
                key=found.key,
                value=found.value,
            )
            for batch in self._consumer.poll(timeout_ms=POLL_MILLISECONDS).values()
            for found in batch
        ]

    def _place(self, partition: int) -> Any:
        return TopicPartition(self._topic, partition)

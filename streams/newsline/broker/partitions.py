"""Reads and writes single partitions, outside any consumer group."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from kafka import KafkaConsumer, KafkaProducer, TopicPartition

from newsline.broker.connection import Broker
from newsline.broker.topics import MAX_MESSAGE_BYTES, Outgoing, Record, Send
from newsline.errors import ServerError

READ_SECONDS = 60
DELIVERY_SECONDS = 30
POLL_MILLISECONDS = 200


def read_range(
    broker: Broker, topic: str, partition: int, start: int, end: int
) -> Iterator[Record]:
    """Yields the records from offset `start` up to, but not including, `end`."""
    if start >= end:
        return
    topic_partition = TopicPartition(topic, partition)
    options = {**broker.client_options, "auto_offset_reset": "earliest", "fetch_max_wait_ms": 10}
    with broker.talking(), closing(KafkaConsumer(**options)) as consumer:
        for found in consume_range(broker, consumer, topic_partition, range(start, end)):
            yield record_of(found, found.headers)


def consume_range(
    broker: Broker, consumer: Any, topic_partition: Any, offsets: range
) -> Iterator[Any]:
    """Stops on the consumer's position, as the last offsets may be gaps or transaction markers."""
    consumer.assign([topic_partition])
    consumer.seek(topic_partition, offsets.start)
    while (position := consumer.position(topic_partition)) < offsets.stop:
        deadline = time.monotonic() + READ_SECONDS
        while consumer.position(topic_partition) == position:
            if time.monotonic() > deadline:
                raise ServerError(
                    f"Timed out reading {topic_partition.topic} from Kafka at {broker.address}."
                )
            found = consumer.poll(timeout_ms=POLL_MILLISECONDS).get(topic_partition, ())
            yield from (one for one in found if one.offset < offsets.stop)


def send_to_partitions(
    broker: Broker, topic: str, values: Iterable[tuple[int, bytes | None]]
) -> None:
    """Sends each (partition, value) pair with an empty key, and waits until Kafka has them all."""
    with _producer(broker) as producer:
        _confirm([producer.send(topic, value, b"", partition=part) for part, value in values])


@contextmanager
def sending(broker: Broker) -> Iterator[Send]:
    """Yields a function that sends a stage's output from outside the stage.

    This producer and the workers' producer map a key to the same partition.
    """
    with _producer(broker) as producer:

        def send(records: Sequence[Outgoing]) -> None:
            with broker.talking():
                _confirm([producer.send(r.topic, r.value, r.key, list(r.headers)) for r in records])

        yield send


@contextmanager
def _producer(broker: Broker) -> Iterator[Any]:
    with broker.talking():
        producer = KafkaProducer(**broker.client_options, max_request_size=MAX_MESSAGE_BYTES)
        try:
            yield producer
        finally:
            producer.close(timeout=1)


def _confirm(deliveries: Iterable[Any]) -> None:
    for delivery in deliveries:
        delivery.get(timeout=DELIVERY_SECONDS)


def record_of(found: Any, headers: Iterable[tuple[str, bytes]] = ()) -> Record:
    return Record(
        topic=found.topic,
        partition=found.partition,
        offset=found.offset,
        timestamp=found.timestamp,
        key=found.key,
        value=found.value,
        headers=tuple(headers),
    )

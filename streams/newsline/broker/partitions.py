"""Reads and writes single partitions, outside any consumer group."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from kafka import KafkaConsumer, KafkaProducer, TopicPartition
from kafka.errors import KafkaError

from newsline.broker.connection import Broker
from newsline.broker.fitting import fitting
from newsline.broker.parts import Deliver, joined, last_part
from newsline.broker.topics import MAX_MESSAGE_BYTES, Outgoing, Record, Send
from newsline.errors import ServerError

READ_SECONDS = 60
DELIVERY_SECONDS = 30
POLL_MILLISECONDS = 200


def read_range(
    broker: Broker, topic: str, partition: int, start: int, end: int
) -> Iterator[Record]:
    """Yields the committed records from offset `start` up to, but not including, `end`."""
    return (whole(broker, one) for one in _read_stored(broker, topic, partition, start, end))


def whole(broker: Broker, record: Record) -> Record:
    """Puts together a value that was sent in parts."""
    return joined(record, partial(_read_stored, broker, record.topic, record.partition))


def _read_stored(
    broker: Broker, topic: str, partition: int, start: int, end: int
) -> Iterator[Record]:
    if start >= end:
        return
    with broker.talking(), closing(consumer_of(broker, wait_ms=10)) as consumer:
        assigned = TopicPartition(topic, partition)
        yield from map(record_of, consume_range(broker, consumer, assigned, range(start, end)))


def consumer_of(broker: Broker, wait_ms: int) -> Any:
    return broker.connect(
        KafkaConsumer,
        allow_auto_create_topics=False,
        auto_offset_reset="earliest",
        enable_auto_commit=False,
        fetch_max_wait_ms=wait_ms,
        isolation_level="read_committed",
    )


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
    with _delivering(broker) as deliver:
        records = (Outgoing(topic, b"", value, partition=part) for part, value in values)
        deliver([last_part(record, deliver) for record in records])


@contextmanager
def sending(broker: Broker) -> Iterator[Send]:
    """Yields a function that sends a stage's output from outside the stage.

    This producer and the workers' producer map a key to the same partition.
    """
    with _delivering(broker) as deliver:
        yield fitting(broker.topics, broker.message_limit(broker.topics.dead_letters), deliver)


@contextmanager
def _delivering(broker: Broker) -> Iterator[Deliver]:
    def deliver(records: Sequence[Outgoing]) -> list[int]:
        with broker.talking():
            sent = [
                producer.send(r.topic, r.value, r.key, list(r.headers), r.partition)
                for r in records
            ]
            return [one.get(timeout=DELIVERY_SECONDS).offset for one in sent]

    with broker.talking():
        producer = broker.connect(KafkaProducer, max_request_size=MAX_MESSAGE_BYTES)
        try:
            yield deliver
        finally:
            close_producer(producer)


def close_producer(producer: Any) -> None:
    """Drops what is undelivered, which the caller has learnt of by waiting for it."""
    try:
        producer.close(timeout=1)
    except KafkaError:
        # `close` gives up halfway if it cannot flush, and the producer would go on sending.
        producer._sender.force_close()
        producer._closed = True


def record_of(found: Any) -> Record:
    return Record(
        topic=found.topic,
        partition=found.partition,
        offset=found.offset,
        timestamp=found.timestamp,
        key=found.key,
        value=found.value,
        headers=tuple((name, value or b"") for name, value in found.headers),
    )

"""Sends articles and retractions to the `articles` topic, and copies records to any topic."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Sequence
from typing import Any, Self

import msgspec
from kafka import KafkaProducer

from newsline.broker.connection import Broker
from newsline.broker.partitions import close_producer
from newsline.broker.parts import last_part
from newsline.broker.topics import MAX_MESSAGE_BYTES, Outgoing, Record
from newsline_models.records import Article

MAX_IN_FLIGHT = 256  # the client's own buffer has no bound
DELIVERY_SECONDS = 60


class EntryClock:
    """Issues millisecond timestamps that rise for each article id, as they order its revisions."""

    def __init__(self) -> None:
        self._now = 0
        self._stamped: set[str] = set()  # the ids stamped in the millisecond `_now`

    def stamp(self, article_id: str) -> int:
        if article_id in self._stamped:
            self.tick()
        elif (now := _milliseconds()) > self._now:
            self._now, self._stamped = now, set()
        self._stamped.add(article_id)
        return self._now

    def tick(self) -> None:
        """Waits a millisecond: future timestamps would outrank the next command's records."""
        time.sleep(0.001)
        self._now, self._stamped = max(_milliseconds(), self._now + 1), set()


class Sender:
    """Kafka has every record once the `with` block has ended without an error."""

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._clock = EntryClock()
        self._ahead: dict[str, int] = {}  # the ids that were last stamped ahead of the clock
        self._in_flight: deque[Any] = deque()
        broker.create_topics()
        with broker.talking():
            self._producer = broker.connect(
                KafkaProducer,
                compression_type="gzip",
                linger_ms=5,
                batch_size=2**17,
                max_request_size=MAX_MESSAGE_BYTES,
                delivery_timeout_ms=DELIVERY_SECONDS * 1000,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        try:
            if failure is None:
                self.flush()
                self._clock.tick()
        finally:
            self.close()

    def flush(self) -> None:
        """Returns once Kafka has every record so far."""
        self._confirm(leave=0)

    def close(self) -> None:
        close_producer(self._producer)

    def send(self, article: Article, after: int = 0) -> None:
        """The record gets a timestamp later than `after`, even if that is in the future."""
        self._produce(article.id, msgspec.json.encode(article), after)

    def retract(self, article_id: str, after: int = 0) -> None:
        self._produce(article_id, None, after)

    def copy(self, topic: str, record: Record) -> None:
        """Keeps the timestamp, which orders revisions and retractions. A missing one becomes 1."""
        # The client requires a key or a value.
        key = (record.key or b"") if record.value is None else record.key
        timestamp = max(record.timestamp, 1)

        def deliver(parts: Sequence[Outgoing]) -> list[int]:
            sent = [self._put(topic, key, part.value, timestamp, part.headers) for part in parts]
            self.flush()
            return [one.value.offset for one in sent]

        last = last_part(Outgoing(topic, key, record.value, record.headers), deliver)
        self._put(topic, key, last.value, timestamp, last.headers)

    def _produce(self, article_id: str, value: bytes | None, after: int) -> None:
        timestamp = self._clock.stamp(article_id)
        if (after := max(after, self._ahead.pop(article_id, 0))) >= timestamp:
            timestamp = self._ahead[article_id] = after + 1
        self._put(self._broker.topics.articles, article_id.encode(), value, timestamp)

    def _put(
        self,
        topic: str,
        key: bytes | None,
        value: bytes | None,
        timestamp: int,
        headers: Sequence[tuple[str, bytes]] = (),
    ) -> Any:
        with self._broker.talking():
            sent = self._producer.send(
                topic, value, key, headers=list(headers), timestamp_ms=timestamp
            )
        self._in_flight.append(sent)
        self._confirm(leave=MAX_IN_FLIGHT)
        return sent

    def _confirm(self, leave: int) -> None:
        with self._broker.talking():
            while len(self._in_flight) > leave:
                self._in_flight.popleft().get(timeout=DELIVERY_SECONDS + 5)


def _milliseconds() -> int:
    return time.time_ns() // 1_000_000

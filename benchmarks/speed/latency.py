"""Measures the time from sending an article until a Kafka consumer has its last update."""

from __future__ import annotations

import statistics
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import msgspec
from kafka import KafkaConsumer, TopicPartition

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.broker.waiting import wait_until_absorbed
from newsline_models.records import Article, Update
from speed.report import Readings

SECONDS = 30


def measure(broker: Broker, articles: Sequence[Article], rate: float) -> Readings:
    """Articles that change no timeline have no update, and are not counted."""
    chosen = articles[:: max(1, round(len(articles) / (SECONDS * rate)))]
    topic, sent, done = broker.topics.updates, {}, threading.Event()
    with (
        closing(broker.connect(KafkaConsumer)) as consumer,
        ThreadPoolExecutor(1) as thread,
    ):
        ends = {TopicPartition(topic, part): end for part, end in broker.ends(topic).items()}
        consumer.assign(list(ends))
        for partition, end in ends.items():
            consumer.seek(partition, end)
        receiving = thread.submit(_receive, consumer, done)
        try:
            with Sender(broker) as sender:
                started = time.perf_counter() + 1  # once both clients have connected
                for number, article in enumerate(chosen):
                    time.sleep(max(0, started + number / rate - time.perf_counter()))
                    # The scheduled time, so that a late send counts as latency.
                    sent[article.id] = started + number / rate
                    sender.send(article)
            wait_until_absorbed(broker, lambda *_: None)
        finally:
            done.set()
        delays = _delays(sent, receiving.result())
    if len(delays) < 2:
        return {}
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    return {"p50 s": cuts[49], "p99 s": cuts[98], "articles timed": len(delays)}


def _receive(consumer: KafkaConsumer, done: threading.Event) -> list[tuple[float, bytes]]:
    received = []
    while (batches := consumer.poll(timeout_ms=500)) or not done.is_set():
        now = time.perf_counter()
        received += [(now, record.value) for batch in batches.values() for record in batch]
    return received


def _delays(sent: dict[str, float], received: list[tuple[float, bytes]]) -> list[float]:
    first_seen: dict[tuple[str, str], float] = {}
    for moment, value in received:
        update = msgspec.json.decode(value, type=Update)
        for article in {mention.article for event in update.upserts for mention in event.mentions}:
            first_seen.setdefault((article, update.entity), moment)
    complete = {article: moment for (article, _), moment in first_seen.items() if article in sent}
    return [moment - sent[article] for article, moment in complete.items()]

import json
import random
import socket
import threading
from contextlib import closing

import pytest
from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer

from newsline.broker import bootstrap
from newsline.broker.connection import Broker
from newsline.errors import ServerError
from streams.commands import Shell

ARTICLE = {"id": "a1", "published": "2025-03-04", "text": "Boeing closed a plant on March 3, 2025."}


@pytest.fixture(params=["refusing", "silent"])
def dead(request):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        if request.param == "silent":
            bound.listen(64)
        yield f"127.0.0.1:{bound.getsockname()[1]}"


@pytest.fixture
def unlucky(monkeypatch):
    """Makes kafka-python draw the first of its addresses every time."""
    monkeypatch.setattr(random, "choice", lambda options: options[0])


@pytest.mark.parametrize("kind", [KafkaAdminClient, KafkaConsumer, KafkaProducer])
def test_a_client_gets_past_a_dead_broker_and_starts_with_the_live_one_next_time(
    kind, dead, kafka_address, unlucky
):
    address = f"{dead},{kafka_address}"
    with closing(bootstrap.connect(kind, address)):
        assert bootstrap.servers_of(address) == [kafka_address, dead]


def test_a_broker_that_has_died_since_it_answered_is_passed_over(
    dead, kafka_address, namespace, unlucky, monkeypatch
):
    address = f"{kafka_address},{dead}"
    with Broker(address, namespace) as broker:
        broker.create_topics()
        monkeypatch.setitem(bootstrap._answered, address, dead)
        with closing(broker.connect(KafkaConsumer)) as consumer:
            assert broker.topics.articles in consumer.topics()


def test_a_slow_broker_gets_a_second_and_longer_attempt(dead, kafka_address, monkeypatch):
    monkeypatch.setattr(bootstrap, "QUICK_SECONDS", 0)
    with Broker(f"{kafka_address},{dead}", "absent") as broker:
        assert not broker.has_topics()


def test_failed_attempts_leave_no_thread_behind(dead, monkeypatch):
    monkeypatch.setattr(bootstrap, "QUICK_SECONDS", 0.1)
    monkeypatch.setattr(bootstrap, "CONNECT_SECONDS", 0.2)
    before = set(threading.enumerate())
    with pytest.raises(ServerError, match=f"Cannot reach Kafka at {dead},{dead}"):
        Broker(f"{dead},{dead}", "x")
    assert [one for one in set(threading.enumerate()) - before if "kafka" in one.name] == []


@pytest.mark.parametrize("dead", ["silent"], indirect=True)
def test_a_worker_starts_although_a_broker_is_silent(
    dead, kafka_address, redis_address, namespace, tmp_path
):
    kafka = f"{dead},{kafka_address}"
    shell = Shell(
        tmp_path, namespace=namespace, kafka=kafka, redis=redis_address, kafka_partitions="1"
    )
    with shell.start("worker", until="runs annotate"):
        shell.run("ingest", "-", "--wait", stdin=json.dumps(ARTICLE))
    (timeline,) = shell.json("timeline", "Boeing")
    assert [event["date"] for event in timeline["events"]] == ["2025-03-03"]

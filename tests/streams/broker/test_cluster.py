import asyncio
from contextlib import closing
from itertools import cycle, pairwise

import pytest
from aiokafka import AIOKafkaProducer
from kafka import KafkaAdminClient

from newsline.broker import connection, waiting
from newsline.broker.administration import delete_topics_and_groups
from newsline.broker.connection import Broker
from newsline.broker.partitions import read_range
from newsline.broker.reader import Reader
from newsline.broker.sender import EntryClock, Sender
from newsline.broker.topic_checks import check_topics, topic_risks
from newsline.errors import ServerError, SetupError
from streams.commands import eventually
from streams.stories import closure


@pytest.fixture
def broker(kafka_address, namespace):
    with Broker(kafka_address, namespace) as opened:
        yield opened


def test_later_records_of_one_id_get_later_timestamps():
    clock = EntryClock()
    stamps = [clock.stamp(id_) for id_ in "ab" * 20]
    clock.tick()
    assert all(a < b for a, b in pairwise([*stamps[::2], EntryClock().stamp("a")]))


def test_waiting_gives_up_where_no_worker_runs(broker, monkeypatch):
    monkeypatch.setattr(waiting, "UNATTENDED_SECONDS", 0)
    with Sender(broker) as sender:
        sender.send(closure())
    with pytest.raises(ServerError, match="No worker runs the annotate stage"):
        waiting.wait_until_absorbed(broker, lambda *_: None)
    assert broker.backlog("annotate") == 1


def lag(broker, monkeypatch):
    """Every other description comes from a broker that has not heard of the topics yet."""
    describe, lagging = broker._admin.describe_topics, cycle([True, False])

    def describe_topics(topics):
        if next(lagging):
            return [describe([f"{name}.absent"])[0] | {"name": name} for name in topics]
        return describe(topics)

    monkeypatch.setattr(broker._admin, "describe_topics", describe_topics)


def test_a_broker_that_lags_does_not_make_a_new_topic_look_empty(broker, monkeypatch):
    lag(broker, monkeypatch)
    with Sender(broker) as sender:
        sender.send(closure())
    assert broker.replicas(broker.own_topics()) == dict.fromkeys(broker.own_topics(), 1)
    assert broker.backlog("annotate") == 1
    with Broker(broker.address, broker.topics.namespace) as other:
        lag(other, monkeypatch)
        other.create_topics()
        assert sum(other.ends(other.topics.articles).values()) == 1


def test_a_topic_that_is_absent_or_deleted_has_no_offsets(broker, monkeypatch):
    monkeypatch.setattr(connection, "LAG_SECONDS", 0.2)
    assert broker.ends(broker.topics.articles) == {}
    broker.create_topics()
    delete_topics_and_groups(broker)
    eventually(lambda: broker.replicas(broker.own_topics()) == {})
    assert broker.ends(broker.topics.articles) == {}


def test_a_topic_below_kafkas_default_limit_is_reported(broker):
    with closing(broker.connect(KafkaAdminClient)) as admin:
        small = {"configs": {"max.message.bytes": "100000"}}
        admin.create_topics({broker.topics.annotations: small}, wait_for_metadata=True)
    broker.create_topics()
    with pytest.raises(SetupError, match=r"annotations .* max\.message\.bytes"):
        check_topics(broker)


def make_by_hand(broker, topic, **settings):
    configs = {"retention.ms": "-1"} | {k.replace("_", "."): v for k, v in settings.items()}
    with closing(broker.connect(KafkaAdminClient)) as admin:
        admin.create_topics({topic: {"configs": configs}}, wait_for_metadata=True)
    broker.create_topics()


def test_a_compacted_topic_is_refused(broker):
    make_by_hand(broker, broker.topics.articles, cleanup_policy="compact")
    with pytest.raises(SetupError, match="articles is compacted"):
        check_topics(broker)


def test_settings_that_can_lose_records_are_named_and_newslines_own_have_none(broker):
    risky = {"retention_ms": "604800000", "retention_bytes": "1000000"}
    make_by_hand(broker, broker.topics.articles, message_timestamp_type="LogAppendTime", **risky)
    check_topics(broker)
    risks = list(topic_risks(broker))
    named = ["retention.ms=604800000", "retention.bytes=1000000", "CreateTime"]
    assert all(words in risk for words, risk in zip(named, risks, strict=True))


@pytest.mark.parametrize("codec", ["gzip", "lz4", "snappy", "zstd"])
def test_another_producers_compressed_records_are_read(broker, codec):
    topic, value = broker.topics.articles, b"news " * 400_000

    async def produce():
        options = {"compression_type": codec, "max_request_size": 2**23}
        async with AIOKafkaProducer(bootstrap_servers=broker.address, **options) as producer:
            await producer.send_and_wait(topic, value, partition=0)

    broker.create_topics()
    asyncio.run(produce())
    with Reader(broker, topic) as reader:
        assert [record.value for record in reader.read(reader.ranges())] == [value]
    assert [record.value for record in read_range(broker, topic, 0, 0, 1)] == [value]

from contextlib import closing
from itertools import pairwise

import pytest
from kafka import KafkaAdminClient

from newsline.broker import waiting
from newsline.broker.connection import Broker
from newsline.broker.sender import EntryClock, Sender
from newsline.errors import ServerError, SetupError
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


def test_a_topic_too_small_for_long_articles_is_reported(broker):
    with closing(KafkaAdminClient(**broker.client_options)) as admin:
        small = {"configs": {"max.message.bytes": "1048588"}}
        admin.create_topics({broker.topics.annotations: small}, wait_for_metadata=True)
    broker.create_topics()
    with pytest.raises(SetupError, match=r"annotations .* max\.message\.bytes"):
        broker.check_size_limits()

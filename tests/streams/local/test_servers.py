import asyncio
import ipaddress
import socket
from contextlib import contextmanager

import psutil
import pytest
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from kafka import KafkaAdminClient
from redis import Redis

from newsline.local.errors import FetchError, ProcessError
from newsline.local.servers import Server, local_kafka, local_redis
from newsline.local.supervisor import Child, Supervisor

LARGE = b"x" * 32 * 2**20


@pytest.fixture
def home(tmp_path):
    return tmp_path / 'Zoë\'s "home", #1: 100% \\ $x'


@contextmanager
def running(server):
    with Supervisor() as supervisor:
        supervisor.start(server.child)
        server.wait_ready(120)
        yield


@contextmanager
def occupied(port):
    with socket.create_server(("127.0.0.1", int(port))):
        yield


def listens_on_loopback_only(server):
    sockets = psutil.Process(server.child.process.pid).net_connections()
    hosts = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
    return hosts and all(ipaddress.ip_address(host).is_loopback for host in hosts)


# aiokafka, because its checksums are compiled and the record is large.
async def produce(address, value):
    async with AIOKafkaProducer(bootstrap_servers=address, max_request_size=2**26) as producer:
        await producer.send_and_wait("news", value)


async def consume(address):
    async with AIOKafkaConsumer(
        "news", bootstrap_servers=address, group_id="reader", auto_offset_reset="earliest"
    ) as consumer:
        return (await asyncio.wait_for(consumer.getone(), 60)).value


def test_kafka_keeps_a_large_record_through_a_crash_and_a_change_of_port(home, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    first = local_kafka(home)
    with running(first):
        assert listens_on_loopback_only(first)
        with KafkaAdminClient(bootstrap_servers=first.address) as admin:
            admin.create_topics({"news": {"num_partitions": 1, "replication_factor": 1}})
        asyncio.run(produce(first.address, LARGE))
        first.child.kill()

    with occupied((home / "kafka" / "controller-port").read_text()):
        second = local_kafka(home)
    assert second.address == first.address
    with running(second):
        assert len(asyncio.run(consume(second.address))) == len(LARGE)


def test_redis_keeps_its_data_and_address_through_a_crash(home):
    first = local_redis(home)
    with running(first), Redis.from_url(first.address) as client:
        assert listens_on_loopback_only(first)
        assert client.config_get("appendfsync", "maxmemory-policy") == {
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
        }
        client.set("key", "value")
        first.child.kill()

    second = local_redis(home)
    assert second.address == first.address
    with running(second), Redis.from_url(second.address) as client:
        assert client.get("key") == b"value"


def test_two_homes_run_side_by_side(tmp_path):
    one, other = local_redis(tmp_path / "one"), local_redis(tmp_path / "other")
    with (
        running(one),
        running(other),
        Redis.from_url(one.address) as a,
        Redis.from_url(other.address) as b,
    ):
        a.set("key", "value")
        assert b.get("key") is None


def test_a_taken_port_is_replaced(home):
    before = local_redis(home).address
    with occupied((home / "redis" / "port").read_text()):
        server = local_redis(home)
        with running(server):
            assert server.address != before


def test_a_server_that_dies_at_start_up_is_reported_with_its_log(home):
    server = local_redis(home)
    with (
        occupied((home / "redis" / "port").read_text()),
        pytest.raises(ProcessError, match=r"(?s)redis exited with status 1.*already in use"),
        running(server),
    ):
        pass


def test_a_server_that_never_answers_is_named():
    server = Server("127.0.0.1:1", Child("mute", ["sleep", "600"]), answers=lambda: False)
    with Supervisor() as supervisor:
        supervisor.start(server.child)
        with pytest.raises(ProcessError, match="mute did not answer"):
            server.wait_ready(0.1)


@pytest.mark.usefixtures("offline", "empty_cache")
def test_a_failed_fetch_says_what_is_missing_and_how_to_do_without(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    expected = r"(?s)Java .* is missing.*conda-forge.*newsline build.*NEWSLINE_KAFKA.*_REDIS"
    with pytest.raises(FetchError, match=expected):
        local_kafka(home)

import json
import signal
import socket

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from newsline.broker import bootstrap
from newsline.broker.access import Access
from newsline.broker.connection import Broker
from newsline.broker.topics import STAGES
from newsline.errors import ServerError, SetupError
from newsline.settings import Settings, named_kafka, named_redis
from newsline.store.connection import Store
from newsline.store.durability import unsafe_settings
from streams.commands import Shell

ARTICLE = {"id": "a1", "published": "2025-03-04", "text": "Boeing closed a plant on March 3, 2025."}


@pytest.fixture
def closed():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{bound.getsockname()[1]}"


def test_every_role_works_over_sasl_and_tls_and_stops_cleanly(
    secured, closed, configure, namespace, tmp_path
):
    settings = secured.settings | {
        "kafka": f"{closed},{secured.settings['kafka']}",
        "kafka_mechanism": "scram-sha-512",
        "kafka_partitions": "2",
        "kafka_replicas": "1",
        "namespace": namespace,
        "log_format": "json",
    }
    shell = Shell(tmp_path, **settings)
    with (
        shell.start("worker", until="runs annotate") as worker,
        shell.start("serve", until="Serving") as server,
        shell.start("poll", until="Polling") as poller,
    ):
        shell.run("ingest", "-", "--wait", stdin=json.dumps(ARTICLE))
        url = server.stderr.split("Serving ")[1].split('"')[0]
        assert worker.stop(signal.SIGTERM) == 0
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as api:
            timeline = api.get("/v1/entities/boeing/timeline").json()
            status, metrics = api.get("/v1/status").text, api.get("/metrics").text
        assert [poller.stop(signal.SIGTERM), server.stop(signal.SIGTERM)] == [0, 0]

    assert [event["date"] for event in timeline["events"]] == ["2025-03-03"]
    samples = {
        (sample.name, sample.labels.get("stage")): sample.value
        for family in text_string_to_metric_families(metrics)
        for sample in family.samples
    }
    assert samples["newsline_records_total", "annotate"] == 1
    for stage in STAGES:
        assert samples["newsline_latency_seconds_count", stage] >= 1
        assert samples["newsline_busy_seconds_total", stage] > 0
        assert samples["newsline_lag", stage] == 0
        assert samples["newsline_workers", stage] == 0  # it left its groups
    assert samples["newsline_feeds_failing", None] == 0
    logs = worker.stderr + server.stderr + poller.stderr
    assert all(
        json.loads(line).keys() >= {"time", "level", "message"} for line in logs.splitlines()
    )
    assert "hush" not in logs + status + metrics
    configure(settings)
    with Broker(named_kafka(), namespace) as broker:
        assert len(broker.ends(broker.topics.articles)) == 2


def test_a_client_certificate_signs_in(secured, pems, configure, namespace):
    files = {"ca": "ca.pem", "cert": "cert.pem", "key": "key.pem"}
    configure({f"kafka_{part}_file": str(pems / name) for part, name in files.items()})
    configure({"kafka": secured.mutual})
    with Broker(secured.mutual, namespace) as broker:
        assert not broker.has_topics()


def test_more_replicas_than_brokers_are_refused(secured, configure, namespace):
    configure(secured.settings | {"kafka_replicas": "3"})
    with Broker(named_kafka(), namespace) as broker, pytest.raises(ServerError, match="too few"):
        broker.create_topics()


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"kafka_password": "hush-wrong"}, "refused the login"),
        ({"kafka_ca_file": "", "kafka_tls": "true"}, "not trusted"),
        ({"kafka_mechanism": "SCRAM-SHA-256"}, "does not offer"),
        ({"kafka_ca_file": ""}, "speak SASL_PLAINTEXT"),
        ({"redis_password": "hush-wrong"}, "check the password"),
        ({"redis_ca_file": ""}, "NEWSLINE_REDIS_CA_FILE"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_setting(
    secured, configure, monkeypatch, change, advice
):
    monkeypatch.setattr(bootstrap, "CONNECT_SECONDS", 2)
    configure(secured.settings | change)
    with pytest.raises(ServerError, match=advice) as refusal, Store(named_redis(), "x") as store:
        store.call("PING")
        Broker(named_kafka(), "x")
    assert "\n" not in str(refusal.value)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"kafka": "desk:hush@127.0.0.1:1"}, "must be host:port"),
        ({"kafka_password": "hush"}, "needs both"),
        ({"kafka_username": "a", "kafka_password": "hush", "kafka_mechanism": "x"}, "one of"),
        ({"kafka_tls": "maybe"}, "true or false"),
        ({"kafka_tls": "no", "kafka_ca_file": "ca.pem"}, "is off"),
        ({"kafka_ca_file": "missing.pem"}, "NEWSLINE_KAFKA_CA_FILE"),
        ({"kafka_cert_file": "missing.pem"}, "NEWSLINE_KAFKA_CERT_FILE"),
        ({"kafka_partitions": "0"}, "from 1 to"),
        ({"redis": "redis://hush:12/hush@127.0.0.1:1"}, "Percent-encode"),
        ({"redis": "redis://:hush@127.0.0.1:1?colour=red"}, "not a Redis URL"),
        ({"redis_ca_file": "ca.pem"}, "rediss://"),
    ],
)
def test_a_bad_setting_is_refused_before_any_connection(configure, closed, settings, advice):
    configure({"kafka": closed, "redis": closed} | settings)
    with pytest.raises(SetupError, match=advice) as refusal:
        chosen = Settings.from_environment("x")
        Store(chosen.redis, "x")
        Broker(chosen.kafka, "x")
    assert "hush" not in str(refusal.value)


def test_credentials_go_to_no_other_server(secured, configure, redis_address):
    configure(secured.settings)
    assert Access.from_environment("127.0.0.1:1") == Access()
    with Store(redis_address, "x") as store:
        assert store.call("PING")


def test_unsafe_redis_settings_are_found_even_where_config_is_forbidden(secured, configure):
    configure(secured.settings)
    with Store(named_redis(), "x") as store:
        assert unsafe_settings(store) == []
        store.call("CONFIG", "SET", "appendfsync", "no", "maxmemory-policy", "allkeys-lru")
        try:
            fsync, eviction = unsafe_settings(store)
            configure({"redis": named_redis().replace("desk", "hosted")})
            with Store(named_redis(), "x") as hosted:
                assert unsafe_settings(hosted) == [eviction]
        finally:
            store.call("CONFIG", "SET", "appendfsync", "always", "maxmemory-policy", "noeviction")
    assert "Set `appendfsync always`" in fsync
    assert "`maxmemory-policy allkeys-lru`" in eviction


def test_counts_outlast_an_outage(store, closed):
    from newsline.broker.topics import Record
    from newsline.processors.metering import Meter
    from newsline.store import meters

    meter = Meter()
    ancient = Record(topic="t", partition=0, offset=0, timestamp=1, key=None, value=None)
    meter.finished("link", [ancient, ancient], 0.5)
    meter.retried("link")
    with Store(f"redis://{closed}", "x") as away:
        meter.flush(away)
    meter.flush(store)
    meter.flush(store)
    reading = meters.read(store, ["link"])["link"]
    assert (reading.records, reading.retries, reading.busy_seconds) == (2, 1, 0.5)
    assert reading.within[-2:] == [0, 2]


@pytest.mark.parametrize("login", ["plain", "certificate"])
def test_a_worker_signs_in_by_other_means(secured, pems, namespace, tmp_path, login):
    settings = dict(secured.settings)
    if login == "certificate":
        del settings["kafka_username"], settings["kafka_password"]
        settings["kafka"] = secured.mutual
        for server in ("kafka", "redis"):
            settings[f"{server}_cert_file"] = str(pems / "cert.pem")
            settings[f"{server}_key_file"] = str(pems / "key.pem")
    shell = Shell(tmp_path, namespace=namespace, kafka_partitions="1", **settings)
    with shell.start("worker", until="runs annotate"):
        shell.run("ingest", "-", "--wait", stdin=json.dumps(ARTICLE))
    assert [event["date"] for event in shell.json("timeline", "Boeing")[0]["events"]] == [
        "2025-03-03"
    ]

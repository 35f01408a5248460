"""End to end: one `up` with two workers, on the run's Kafka and Redis."""

import asyncio
import json
import re
import signal
from contextlib import closing
from random import Random

import httpx
import msgspec
import pytest
from aiokafka import AIOKafkaProducer
from kafka import KafkaConsumer, KafkaProducer, TopicPartition
from msgspec.structs import replace

import newsline
from newsline import Timeline, Update
from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.local.supervisor import FATAL_EXIT
from newsline.store.connection import Store
from newsline_models.records import MAX_ARTICLE_CHARACTERS
from streams.commands import PATIENCE, Shell, eventually, records
from streams.conveyor import stored_timelines
from streams.serving import sent_events
from streams.stories import apply, by_id, closure, random_history, story, survivors, write_lines

NAMESPACE = "service"


@pytest.fixture(scope="module")
def up(tmp_path_factory, kafka_address, redis_address):
    folder = tmp_path_factory.mktemp("service")
    owner = Shell(folder, kafka=kafka_address, redis=redis_address, namespace=NAMESPACE)
    with owner.start("up", "--workers", "2", until="ready") as running:
        running.home = owner.env["NEWSLINE_HOME"]
        yield running


@pytest.fixture
def shell(up, tmp_path):
    """It is told no server, and finds them through the home."""
    return Shell(tmp_path, home=up.home, namespace=NAMESPACE)


@pytest.fixture
def producer(kafka_address):
    options = {"bootstrap_servers": kafka_address, "max_request_size": 2**24}
    with closing(KafkaProducer(**options)) as plain:
        yield lambda value, key=None: plain.send(f"{NAMESPACE}.articles", value, key).get(60)


def topic_records(kafka_address, name):
    with closing(KafkaConsumer(bootstrap_servers=kafka_address)) as consumer:
        places = [TopicPartition(name, number) for number in consumer.partitions_for_topic(name)]
        consumer.assign(places)
        consumer.seek_to_beginning()
        ends, found = consumer.end_offsets(places), []
        while any(consumer.position(place) < end for place, end in ends.items()):
            found += [record for batch in consumer.poll(500).values() for record in batch]
    return found


def test_two_workers_end_equal_to_build_though_one_is_killed(
    up, shell, kafka_address, redis_address
):
    """It compares the whole namespace, so it stands first; and it leaves that empty."""
    ids = [f"story {number}" for number in range(60)]
    entries = random_history(Random(7), length=400, ids=ids)
    victim = up.workers()[0]
    with (
        shell.start("subscribe", "--format", "json", until="Waiting") as subscriber,
        Broker(kafka_address, NAMESPACE) as broker,
        Store(redis_address, NAMESPACE) as store,
    ):
        with Sender(broker) as sender:
            for entry in entries:
                sender.send(entry.article) if entry.article else sender.retract(entry.id)
        subscriber.wait_for("upserts")
        victim.kill()
        (status,) = shell.json("status", "--wait")

        expected = newsline.build(survivors(entries))
        assert stored_timelines(store) == expected != []
        assert (status["lag"], status["articles"]) == (0, len(survivors(entries)))
        listed = {one["id"]: one["events"] for one in shell.json("entities")}
        assert listed == {one.entity.id: len(one.events) for one in expected}

        sent = topic_records(kafka_address, f"{NAMESPACE}.updates")
        assert all(json.loads(one.value)["entity"] == one.key.decode() for one in sent)
        published = {one.value.decode() for one in sent}
        eventually(lambda: subscriber.stdout.count("\n") >= len(published))
        assert sorted(subscriber.stdout.splitlines()) == sorted(published)
        copies = {}
        for update in records(subscriber.stdout, Update):
            apply(update, copies.setdefault(update.entity, {}))
        assert {id_: copy for id_, copy in copies.items() if copy} == {
            one.entity.id: by_id(one) for one in expected
        }

        eventually(lambda: len(broker.workers("attach", settled=True)) == 2)
        assert victim not in up.workers()
        assert len(up.workers()) == 2
        with Sender(broker) as sender:
            for id_ in ids:
                sender.retract(id_)
        assert shell.json("status", "--wait")[0]["events"] == 0


def test_subscribe_prints_an_update_for_an_article_from_a_plain_producer(shell, producer):
    with shell.start("subscribe", "Intel", until="Waiting") as subscriber:
        producer(json.dumps({"text": closure(firm="Intel").text}).encode())
        subscriber.wait_for("source")
        assert subscriber.stop(signal.SIGINT) == 0
    assert subscriber.stdout.startswith("Intel\n+ 2025-03-03  ")
    assert "'Intel' has no events yet" in subscriber.stderr


def test_a_snapshot_and_a_cursor_file_miss_nothing_across_restarts(shell, tmp_path):
    def ingest(article):
        shell.run("ingest", "-", "--wait", stdin=msgspec.json.encode(article).decode())

    ingest(closure("n1", "Nokia", day=1))
    (taken,) = shell.json("timeline", "NOKIA Corp.", kind=Timeline)
    (cursors := tmp_path / "cursor").write_text(taken.cursor)
    copy, previous = by_id(taken), taken.cursor
    for article in (closure("n1", "Nokia", day=2), closure("n2", "Nokia", day=3)):
        ingest(article)
        arguments = ("subscribe", "nokia", "--format", "json", "--cursor-file", cursors)
        with shell.start(*arguments, until="upserts") as subscriber:
            assert subscriber.stop(signal.SIGTERM) == 0
        (update,) = records(subscriber.stdout, Update)
        assert update.previous == previous
        apply(update, copy)
        previous = update.cursor
    (final,) = shell.json("timeline", "nokia", kind=Timeline)
    assert (copy, previous) == (by_id(final), final.cursor)


def test_the_last_revision_in_a_file_wins_until_it_is_retracted(shell, tmp_path):
    revisions = [closure("s1", "Siemens", day) for day in range(1, 10)]
    path = write_lines(tmp_path / "a.jsonl", ["no article", *revisions])
    assert "line 1" in shell.run("ingest", path, "--wait", status=1).stderr
    assert "Siemens  1 event\n  2025-03-09  " in shell.run("timeline", "Siemens").stdout
    assert "Close matches: Siemens" in shell.run("timeline", "Seimens", status=1).stderr
    assert "Siemens" in shell.run("entities", "siem").stdout
    assert "up to date" in shell.run("retract", "s1", "--wait").stderr
    assert "no timeline for 'Siemens'" in shell.run("timeline", "Siemens", status=1).stderr
    assert "No article has that id" in shell.run("retract", "s2", "--wait").stderr


def test_bad_records_go_to_dead_letters_and_their_partition_moves_on(
    shell, producer, kafka_address
):
    large = json.dumps({"id": "large", "text": "word " * 400_000}).encode()
    bad = {value: producer(value, b"one key") for value in (b"\xff\x00", b"", large)}
    producer(msgspec.json.encode(closure("another id", "Toyota")), b"one key")
    (status,) = shell.json("status", "--wait")
    assert status["dead_letters"] == 3
    assert shell.json("timeline", "Toyota")[0]["events"][0]["date"] == "2025-03-03"
    for letter in topic_records(kafka_address, f"{NAMESPACE}.dead-letters"):
        headers, origin = dict(letter.headers), bad.pop(letter.value)
        assert (headers["topic"].decode(), int(headers["offset"])) == (origin.topic, origin.offset)
    assert not bad
    assert f"offset {origin.offset}: article 'large': it has" in shell.run("status").stdout


def test_the_longest_article_passes(shell, tmp_path):
    """Every mention repeats its title, which makes the change larger than 1 MB."""
    title = "Honda " + "é" * 2000
    deeds = " ".join(f"Honda bought a factory in {year}." for year in range(1700, 2000))
    text = deeds.ljust(MAX_ARTICLE_CHARACTERS - len(title), "\u3000")
    path = write_lines(tmp_path / "a.jsonl", [story("long", text, title=title)])
    shell.run("ingest", path, "--wait")
    (live,) = shell.json("timeline", "Honda", kind=Timeline)
    assert len(msgspec.json.encode(live)) > 2**20
    assert [replace(live, cursor=None)] == newsline.build(path, entities="Honda")


def test_records_of_any_compression_are_read(shell, kafka_address):
    async def produce(codec, day):
        value = msgspec.json.encode(closure(codec, "Samsung", day))
        async with AIOKafkaProducer(bootstrap_servers=kafka_address, compression_type=codec) as one:
            await one.send_and_wait(f"{NAMESPACE}.articles", value)

    for day, codec in ((1, "lz4"), (3, "snappy"), (5, "zstd")):
        asyncio.run(produce(codec, day))
    shell.run("status", "--wait")
    assert len(shell.json("timeline", "Samsung")[0]["events"]) == 3


def test_timeline_imports_neither_spacy_nor_kafka(shell):
    shell.env["PYTHONPROFILEIMPORTTIME"] = "1"
    imports = shell.run("timeline", "Nobody", status=1).stderr
    assert " redis\n" in imports
    assert not any(f" {name}\n" in imports for name in ("faust", "kafka", "spacy"))


def test_a_second_up_in_the_same_home_is_refused(shell):
    assert "already running" in shell.run("up", status=1).stderr
    assert shell.json("status")[0]["stages"]["link"]["workers"] == 2


def test_a_mistyped_namespace_is_not_taken_for_an_empty_one(shell):
    assert "Check --namespace" in shell.run("entities", "--namespace", "typo", status=1).stderr
    assert "Check --namespace" in shell.run("status", "--namespace", "typo", status=1).stderr


def test_a_worker_with_another_method_than_the_running_ones_says_so(shell):
    done = shell.run("worker", "--stage", "attach", "--method", "binary", status=FATAL_EXIT)
    assert "Workers with the method default:" in done.stderr


def test_watching_a_name_fills_in_its_history_and_removing_it_undoes_that(shell, tmp_path):
    articles = [closure("w1", "Tessaly Metals", day=3), closure("w2", "Norlund Mining", day=5)]
    shell.run("ingest", write_lines(tmp_path / "news.jsonl", articles), "--wait")
    (tmp_path / "names.csv").write_text("Name;Aliases\nTessaly Group;Tessaly Metals\n")
    shell.run("watch", "import", tmp_path / "names.csv")
    shell.run("watch", "add", "tessaly group", "--alias", "Norlund Mining", "--wait")

    (timeline,) = shell.json("timeline", "Norlund Mining", kind=Timeline)
    assert timeline.entity.name == "Tessaly Group"
    assert [event.date for event in timeline.events] == ["2025-03-03", "2025-03-05"]
    assert [one["id"] for one in shell.json("entities", "Norlund")] == ["tessaly-group"]
    (listed,) = shell.json("watch", "list")
    assert (listed["aliases"], listed["events"]) == (["Tessaly Metals", "Norlund Mining"], 2)

    shell.run("watch", "remove", "Tessaly Group", "--wait")
    (timeline,) = shell.json("timeline", "Norlund Mining", kind=Timeline)
    assert [replace(timeline, cursor=None)] == newsline.build(articles[1:])
    assert "not on the watchlist" in shell.run("watch", "remove", "Tessaly Group", status=1).stderr


def test_up_serves_the_api_and_articles_posted_there_reach_a_stream(up):
    url = re.search(r"Web +(\S+)", up.stdout)[1]
    with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as api:
        eventually(lambda: api.get("/readyz").status_code == 200)
        with api.stream("GET", "/v1/entities/halcyard-media/updates") as stream:
            article = msgspec.to_builtins(closure("posted", "Halcyard Media"))
            assert api.post("/v1/articles", json=article).status_code == 202
            update = next(data for kind, _, data in sent_events(stream) if kind == "update")
        assert [event["trigger"] for event in update["upserts"]] == ["closed"]
        assert 'newsline_workers{stage="attach"} 2.0' in api.get("/metrics").text


def test_up_refuses_a_public_address_without_a_token_and_a_port_that_is_taken(up, tmp_path):
    port = re.search(r"Web +\S+:(\d+)", up.stdout)[1]
    other = Shell(tmp_path)
    assert "NEWSLINE_TOKEN" in other.run("up", "--host", "0.0.0.0", status=1).stderr
    assert "Cannot listen" in other.run("up", "--port", port, status=1).stderr

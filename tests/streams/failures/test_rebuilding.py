"""Redis loses data, and everything that the users put in comes back."""

import gzip
import json
import stat

import pytest

import newsline
from fixtures.namespace import serve_fixture_paths
from newsline.broker.administration import delete_before
from newsline.configuration.contents import read_configuration
from newsline.local.servers import local_kafka, local_redis
from newsline.local.supervisor import Supervisor
from newsline.store.connection import Store
from newsline.store.entities import known_entities
from newsline.store.watchlist import read_watchlist
from newsline.watching.changes import store_edit
from streams.commands import Shell, eventually
from streams.conveyor import stored_timelines
from streams.sites import Site
from streams.snapshots import restore_snapshot, take_snapshot
from streams.stories import closure, write_lines

ARTICLES = [closure(f"a{day}", day=day) for day in range(1, 28, 2)]


@pytest.fixture
def site():
    with Site("127.0.0.1") as running:
        yield running


def ingest(shell, *articles):
    shell.run("ingest", write_lines(shell.folder / "news.jsonl", articles), "--wait")


def configure(shell, site):
    shell.run("webhook", "add", f"{site.url}/json")
    shell.run("webhook", "add", f"{site.url}/chat", "--format", "slack")
    shell.run("digest", "add", "ida@example.org", "--at", "7:00", "--time-zone", "UTC")
    shell.run("feed", "add", f"{site.url}/feed")
    shell.run("watch", "add", "Planes", "--alias", "Boeing")
    eventually(lambda: shell.json("status", "--wait")[0]["articles"] == 1)
    ingest(shell, *ARTICLES)
    for id_ in ("a5", "https://wire.test/fed"):
        shell.run("retract", id_, "--wait")
    shell.run("event", "hide", "Planes", "2025-03-07")


def everything(store):
    now = read_configuration(store)
    return now.entries(), now.watchlist.watches, stored_timelines(store)


def trim(broker, topic, partitions):
    delete_before(
        broker, topic, {p: end for p, end in broker.ends(topic).items() if p in partitions}
    )


def test_all_returns_after_a_wipe_even_if_kafka_has_trimmed_its_inner_topics(
    shell, store, broker, site
):
    hooked, chat = serve_fixture_paths(site)
    with shell.start("up", "--poll-interval", 1, until="ready"):
        configure(shell, site)
        for partitions in ((), range(0, 8, 2), range(8)):
            eventually(
                lambda: not any(one["waiting_since"] for one in shell.json("webhook", "list"))
            )
            before, polls = everything(store), len(site.asked["/feed"])
            del hooked[:], chat[:]
            for topic in (broker.topics.annotations, broker.topics.mentions):
                trim(broker, topic, partitions)
            restore_snapshot(store)
            eventually(lambda: hooked and chat)
            eventually(lambda n=polls: len(site.asked["/feed"]) > n + 2)
            (status,) = shell.json("status", "--wait")
            assert (everything(store), status["warnings"]) == (before, [])
            assert hooked[0]["type"] == "reset"
            assert len(chat) == 1, "the chat is told of the reset, and not of all history"

        trim(broker, broker.topics.annotations, range(8))
        shell.run("watch", "remove", "Planes")  # this needs the deleted annotations too
        shell.run("status", "--wait")
        assert [one.entity.id for one in stored_timelines(store)] == ["boeing"]

        for topic in (broker.topics.annotations, broker.topics.articles):
            trim(broker, topic, range(8))
        restore_snapshot(store)
        eventually(lambda: "Send those articles again" in shell.run("status").stdout)


def test_no_edit_of_the_watchlist_is_lost_to_an_outage(shell, store):
    with shell.start("worker", until="runs"):
        ingest(shell, closure(), closure("a2", "Microsoft"))
        store_edit(store, lambda draft: draft.add("Planes", ["Boeing"]))  # Kafka never heard of it
        eventually(lambda: "planes" in [entity.id for entity in known_entities(store)])
        snapshot = take_snapshot(store)
        shell.run("watch", "add", "Software", "--alias", "Microsoft", "--wait")
    restore_snapshot(store, snapshot)
    shell.run("watch", "add", "Tarn")
    restore_snapshot(store)
    shell.run("watch", "add", "Vell")
    with shell.start("worker", until="runs"):
        shell.run("status", "--wait")
    names = [watch.name for watch in read_watchlist(store).watches]
    assert names == ["Planes", "Software", "Tarn", "Vell"]
    assert [one.entity.id for one in stored_timelines(store)] == ["planes", "software"]


def test_a_backup_restores_everything_on_other_servers(shell, store, site, tmp_path):
    hooked, chat = serve_fixture_paths(site)
    shell.env["NEWSLINE_SECRETS_KEY"] = "a long random key"
    with shell.start("up", until="ready"):
        configure(shell, site)
        said = shell.run("backup", file := tmp_path / "backup.jsonl.gz").stderr
        assert "already has articles" in shell.run("restore", file, status=1).stderr
    assert "1 watched name, 1 feed, 2 webhooks and 1 digest" in said
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    header = json.loads(gzip.decompress(file.read_bytes()).splitlines()[0])
    assert list(header["backup"]["configuration"]) == ["encrypted"]

    (home := tmp_path / "new").mkdir()
    kafka, redis = local_kafka(home), local_redis(home)
    new = Shell(home, kafka=kafka.address, redis=redis.address)
    with Supervisor() as supervisor:
        for server in (kafka, redis):
            supervisor.start(server.child)
            server.wait_ready()
        assert "NEWSLINE_SECRETS_KEY is not set" in new.run("restore", file, status=1).stderr
        new.env["NEWSLINE_SECRETS_KEY"] = shell.env["NEWSLINE_SECRETS_KEY"]
        del hooked[:], chat[:]
        with new.start("up", until="ready"), Store(redis.address, "newsline") as restored:
            for _ in range(2):
                new.run("restore", file)
                assert everything(restored) == everything(store)
            eventually(lambda: hooked and chat)
            ingest(new, late := closure("late", "Microsoft"))
            assert "Microsoft" in eventually(lambda: chat[1:])[0]["text"]
            assert newsline.build([late])[0] in stored_timelines(restored)

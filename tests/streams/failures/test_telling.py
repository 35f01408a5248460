"""Faults that Newsline cannot undo must at least be named."""

import os
import signal
import sys
import time
from collections import namedtuple

import pytest

from newsline.broker.administration import delete_before
from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.errors import ServerError, SetupError
from newsline.local import disk
from newsline.local.servers import local_kafka
from newsline.local.supervisor import Child, Supervisor
from newsline.service import up
from newsline.settings import Settings
from newsline.store import durability
from newsline.store.census import delete_keys
from newsline.store.watchlist import read_watchlist
from newsline.watching.changes import store_edit
from newsline.web import deadline
from streams.archive.hand_run import record
from streams.commands import Shell, eventually
from streams.conveyor import stored_timelines
from streams.serving import serving
from streams.stories import closure, write_lines

# As the kernel does to a worker that passes its memory limit.
DYING_WORKER = """
import os, signal
from newsline.cli import main
from newsline_models.annotate.english.annotator import EnglishAnnotator as Annotator
from newsline.processors import annotate
annotate.MAX_DEATHS, works = 1, Annotator.annotate
Annotator.annotate = lambda self, one: (
    os.kill(os.getpid(), signal.SIGKILL) if one.title == "Huge" else works(self, one)
)
main()
"""


@pytest.fixture
def shell(tmp_path, kafka_address, redis_address, namespace):
    return Shell(tmp_path, kafka=kafka_address, redis=redis_address, namespace=namespace)


def test_an_article_that_kills_its_worker_is_set_aside_and_a_trimmed_rebuild_is_reported(
    shell, store, kafka_address, namespace
):
    articles = [closure(title="Huge"), closure(day=5)]  # one id, so one partition
    shell.run("ingest", write_lines(shell.folder / "news.jsonl", articles))
    worker = Child("worker", [sys.executable, "-c", DYING_WORKER, "worker"], shell.env)
    with Supervisor() as supervisor, Broker(kafka_address, namespace) as broker:
        supervisor.start(worker)
        eventually(lambda: supervisor.poll() or not broker.backlog("annotate"))
        (status,) = shell.json("status", "--wait")
        assert "a worker died on it" in status["latest_dead_letters"][0]["reason"]
        assert (status["articles"], status["warnings"]) == (1, [])

        delete_before(broker, broker.topics.annotations, broker.ends(broker.topics.annotations))
        delete_keys(store)
        eventually(lambda: "Timelines are incomplete" in shell.run("status").stdout)


def test_requests_get_503_while_kafka_is_paused(tmp_path, store, monkeypatch):
    kafka, article = local_kafka(tmp_path), {"id": "a", "text": "News."}
    with Supervisor() as supervisor:
        supervisor.start(kafka.child)
        kafka.wait_ready()
        with serving(store, kafka.address) as api:
            monkeypatch.setattr(deadline, "SECONDS", 120)
            assert api.post("/v1/articles", json=article).status_code == 202
            os.kill(supervisor.pid(kafka.child.name), signal.SIGSTOP)
            try:
                monkeypatch.setattr(deadline, "SECONDS", 0.3)
                answers = [
                    api.post("/v1/articles", json=article),
                    api.delete("/v1/articles/a"),
                    api.post("/v1/watchlist", json={"name": "Tarn"}),
                    api.get("/readyz"),
                ]
                assert api.get("/v1/brief").status_code == 200
            finally:
                os.kill(supervisor.pid(kafka.child.name), signal.SIGCONT)
            assert {(one.status_code, one.json()["detail"]) for one in answers} == {
                (503, deadline.LATE)
            }
            monkeypatch.setattr(deadline, "SECONDS", 120)
            eventually(lambda: api.post("/v1/articles", json=article).status_code == 202)


@pytest.mark.parametrize(("free", "words"), [(0, "is full"), (2**29, "is nearly full: 512 MB")])
def test_a_full_disk_is_named(tmp_path, monkeypatch, caplog, free, words):
    def fail(*_):
        raise ServerError("Kafka exited")

    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(free))
    monkeypatch.setattr(up, "_start_servers", fail)
    with (
        pytest.raises(ServerError) as raised,
        up.running_service(Settings(home=tmp_path), "default", 1),
    ):
        pass
    assert words in caplog.text
    assert ("is full" in str(raised.value)) == (free == 0)


def test_a_redis_that_is_too_old_is_refused(store, monkeypatch):
    durability.check_version(store)
    monkeypatch.setattr(durability, "OLDEST_REDIS", (99, 0))
    with pytest.raises(SetupError, match=r"needs 99\.0 or newer"):
        durability.check_version(store)


def test_a_users_later_act_outranks_a_record_from_the_future_or_says_why(
    shell, store, kafka_address, namespace
):
    def ingest(article, status=0):
        path = write_lines(shell.folder / "news.jsonl", [article])
        return shell.run("ingest", path, "--wait", status=status).stderr

    def dates():
        return [event.date for one in stored_timelines(store) for event in one.events]

    ahead = time.time_ns() // 1_000_000 + 50 * 60_000
    with shell.start("worker", until="runs"), Broker(kafka_address, namespace) as broker:
        with Sender(broker) as sender:
            sender.copy(broker.topics.articles, record(b"a1", closure(), ahead))
        shell.run("status", "--wait")
        ingest(closure(day=5))
        assert dates() == ["2025-03-05"]
        shell.run("retract", "a1", "--wait")
        assert dates() == []
        ingest(closure(day=7, updated="2052-01-01"))
        assert "in the future, 2052-01-01" in ingest(closure(day=9), status=1)
        ingest(closure(day=9, updated="2052-01-01"))
        assert dates() == ["2025-03-09"]


def test_no_edit_of_the_watchlist_is_lost_to_an_outage(shell, store):
    with shell.start("worker", until="runs"):
        shell.run("ingest", write_lines(shell.folder / "news.jsonl", [closure()]), "--wait")
        store_edit(store, lambda draft: draft.add("Planes", ["Boeing"]))  # Kafka never heard of it
        eventually(lambda: [one.entity.id for one in stored_timelines(store)] == ["planes"])
        shell.run("status", "--wait")
    delete_keys(store)
    assert "Redis has lost data" in shell.run("watch", "add", "Tarn", status=1).stderr
    with shell.start("worker", until="runs"):
        shell.run("status", "--wait")
        shell.run("watch", "add", "Tarn", "--wait")
    assert [watch.name for watch in read_watchlist(store).watches] == ["Planes", "Tarn"]

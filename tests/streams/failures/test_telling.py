"""Faults that Newsline cannot undo must at least be named."""

import os
import signal
import sys
import time
from collections import namedtuple

import pytest
from kafka.admin import ConfigResource

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.delivery.status import read_status
from newsline.errors import ServerError, SetupError
from newsline.local import disk
from newsline.local.servers import local_kafka
from newsline.local.supervisor import Child, Supervisor
from newsline.processors import stalls
from newsline.service import up
from newsline.settings import Settings
from newsline.store import durability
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
KILL_KAFKA_BEFORE_A_SEND = """
import os, signal
from newsline.broker import sender
send = sender.Sender.send
def twice(self, *arguments):
    send(self, *arguments), self.flush(), os.kill(int(os.environ["KAFKA"]), signal.SIGKILL)
    send(self, *arguments)
sender.Sender.send = twice
"""
IMPATIENT_WORKER = """
from newsline.cli import main
from newsline.processors import stalls
from newsline.store import troubles
stalls.FAILING_SECONDS, troubles.KEPT_SECONDS = 0.1, 5
main()
"""


def test_an_article_that_kills_its_worker_is_set_aside(shell, store, kafka_address, namespace):
    articles = [closure(title="Huge"), closure(day=5)]  # one id, so one partition
    shell.run("ingest", write_lines(shell.folder / "news.jsonl", articles))
    worker = Child("worker", [sys.executable, "-c", DYING_WORKER, "worker"], shell.env)
    with Supervisor() as supervisor, Broker(kafka_address, namespace) as broker:
        supervisor.start(worker)
        eventually(lambda: supervisor.poll() or not broker.backlog("annotate"))
        (status,) = shell.json("status", "--wait")
        assert "a worker died on it" in status["latest_dead_letters"][0]["reason"]
        assert (status["articles"], status["warnings"]) == (1, [])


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


def test_a_stage_that_keeps_failing_makes_the_service_unready(shell, store, broker):
    def limit(size):
        resource = ConfigResource("topic", broker.topics.annotations, {"max.message.bytes": size})
        broker.ask(lambda admin: admin.alter_configs([resource]))
        eventually(lambda: broker.message_limit(broker.topics.annotations) == int(size))

    worker = Child("worker", [sys.executable, "-c", IMPATIENT_WORKER, "worker"], shell.env)
    with Supervisor() as supervisor, serving(store, broker.address) as api:
        supervisor.start(worker)
        eventually(lambda: api.get("/readyz").status_code == 200)
        limit("100")
        shell.run("ingest", write_lines(shell.folder / "news.jsonl", [closure()]))
        eventually(lambda: "Stalled: annotate" in api.get("/readyz").text)
        assert "annotate stage is stalled: Kafka did not accept" in shell.run("status").stdout
        limit("1000000")
        eventually(lambda: api.get("/readyz").status_code == 200)
        assert shell.json("status", "--wait")[0]["articles"] == 1


def test_a_stage_that_stands_still_is_named_only_if_records_are_waiting(broker, store, monkeypatch):
    monkeypatch.setattr(stalls, "STILL_SECONDS", 0.2)
    watch = stalls.StallWatch("annotate", broker, store)
    broker.create_topics()
    for is_waiting in (False, True):
        for _ in range(2):
            time.sleep(0.25)
            watch.check()
        assert read_status(broker, store).stages["annotate"].stalled == is_waiting
        with Sender(broker) as sender:
            sender.send(closure())


@pytest.mark.long
def test_losing_kafka_in_mid_send_gives_no_traceback(tmp_path, redis_address, namespace):
    kafka = local_kafka(tmp_path)
    shell = Shell(tmp_path, kafka=kafka.address, redis=redis_address, namespace=namespace)
    (tmp_path / "sitecustomize.py").write_text(KILL_KAFKA_BEFORE_A_SEND)
    with Supervisor() as supervisor:
        supervisor.start(kafka.child)
        kafka.wait_ready()
        with shell.start("worker", until="runs") as worker:
            shell.run("ingest", write_lines(tmp_path / "a.jsonl", [closure()]), "--wait")
            shell.env |= {"PYTHONPATH": str(tmp_path), "KAFKA": str(supervisor.pid("kafka"))}
            assert "Kafka at" in shell.run("ingest", tmp_path / "a.jsonl", status=1).stderr
            worker.wait_for("Warning")
            assert worker.stop(signal.SIGTERM) == 0
    assert "Traceback" not in worker.stderr


def test_replacing_an_unrelated_article_from_an_earlier_run_is_reported(shell, conveyor):
    def ingest(**fields):
        path = write_lines(shell.folder / "news.jsonl", [{"url": page, **fields}])
        return shell.run("ingest", path).stderr

    page = "https://wire.test/story.php"
    conveyor.feed(closure(page, url=page, title="Boeing shuts mill"))
    assert "unrelated" not in ingest(title="Plant shut", text=closure(day=5).text)
    other = ingest(title="Quillmere names chief", text="Quillmere Bank appointed Ida Marsh.")
    assert "unrelated" in other and "'Boeing shuts mill'" in other

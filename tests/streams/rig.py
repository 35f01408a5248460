"""Kafka, Redis, a worker for each stage, the web server and a subscriber, there to be broken."""

import json
import os
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import msgspec

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.broker.topics import STAGES
from newsline.delivery.status import read_status
from newsline.errors import ServerError, SetupError
from newsline.local.ports import is_listening, usable_port
from newsline.local.servers import local_kafka, local_redis
from newsline.local.supervisor import Child, Supervisor
from newsline.methods import load_method
from newsline.offline import batch
from newsline.store.connection import Store
from newsline_models.link import Watchlist
from streams.commands import eventually
from streams.conveyor import stored_timelines
from streams.stories import Entry, closure, random_history, survivors

NAMESPACE = "rig"
FOLLOWED = "boeing"
IDS = [f"a{number}" for number in range(24)]
POISON = "poison"
# No real text is known to make the annotator raise.
WORKER = f"""
from newsline.cli import main
from newsline_models.annotate.english.annotator import EnglishAnnotator as Annotator
annotate = Annotator.annotate
Annotator.annotate = lambda self, one: 1 / 0 if one.id == {POISON!r} else annotate(self, one)
main()
"""
SUBSCRIBER = f"""
import sys, msgspec, newsline
for timeline in newsline.Client(sys.argv[1]).follow({FOLLOWED!r}):
    print(msgspec.json.encode(timeline).decode(), flush=True)
"""


class Rig:
    def __init__(self, folder, supervisor, annotate):
        self.folder, self.supervisor, self._annotate = folder, supervisor, annotate
        self.kafka, self.redis = local_kafka(folder), local_redis(folder)
        self.env = {"NEWSLINE_KAFKA": self.kafka.address, "NEWSLINE_REDIS": self.redis.address}
        self.env["NEWSLINE_NAMESPACE"] = NAMESPACE
        self.entries = []

    def child(self, name, *arguments):
        return Child(name, [sys.executable, *arguments], self.env, self.folder / f"{name}.log")

    def worker(self, name, stage):
        program = ["-c", WORKER] if stage == "annotate" else ["-m", "newsline"]
        return self.child(name, *program, "worker", "--stage", stage)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def signal(self, name, number):
        os.kill(self.supervisor.pid(name), number)

    def settle(self):
        eventually(lambda: (status := self.status()) and not status.lag)

    def send(self, random, count=12, put=None):
        """Articles, corrections and retractions, and one that is sure to reach the subscriber."""
        entries = random_history(random, count, IDS, start=len(self.entries) + 1)
        last = closure("sure", day=random.randint(1, 28), title=str(len(self.entries)))
        entries.append(Entry("sure", len(self.entries) + count + 1, last))
        (put or self.put)(*entries)
        self.entries += entries

    def put(self, *entries):
        with Sender(self.broker) as sender:
            for entry in entries:
                sender.send(entry.article) if entry.article else sender.retract(entry.id)

    def status(self):
        try:
            return read_status(self.broker, self.store)
        except (ServerError, SetupError):
            return None

    def wait_for_workers(self, count):
        eventually(lambda: all(len(self.broker.workers(s, settled=True)) == count for s in STAGES))

    def assert_converges(self, watches=()):
        self.settle()
        newest = (history[0] for history in batch.histories(survivors(self.entries)))
        expected = load_method().timelines(map(self._annotate, newest), Watchlist(watches))
        assert stored_timelines(self.store) == expected
        (followed,) = (timeline for timeline in expected if timeline.entity.id == FOLLOWED)
        events = json.loads(msgspec.json.encode(followed.events))
        eventually(lambda: self._copy() == events)

    def _copy(self):
        lines = self.log("subscriber").split("\n")[:-1]
        copies = [line for line in lines if line.startswith('{"entity"')]
        return copies and json.loads(copies[-1])["events"]


@contextmanager
def running_rig(folder, annotate, method="default"):
    with ExitStack() as stack:
        supervisor = stack.enter_context(Supervisor(grace=1))
        rig = Rig(folder, supervisor, annotate)
        rig.env["NEWSLINE_METHOD"] = method
        for server in (rig.kafka, rig.redis):
            supervisor.start(server.child)
        for server in (rig.kafka, rig.redis):
            server.wait_ready()
        rig.broker = stack.enter_context(Broker(rig.kafka.address, NAMESPACE))
        rig.store = stack.enter_context(Store(rig.redis.address, NAMESPACE))
        rig.broker.create_topics()
        port = usable_port("127.0.0.1", [0])
        supervisor.start(rig.child("server", "-m", "newsline", "serve", "--port", str(port)))
        for stage in STAGES:
            supervisor.start(rig.worker(stage, stage))
        eventually(lambda: is_listening(port))
        supervisor.start(rig.child("subscriber", "-c", SUBSCRIBER, f"http://127.0.0.1:{port}"))
        stack.enter_context(_restarting(supervisor))
        rig.wait_for_workers(1)
        yield rig


@contextmanager
def _restarting(supervisor):
    done = threading.Event()

    def poll():
        while not done.is_set():
            supervisor.poll()
            time.sleep(0.1)

    thread = threading.Thread(target=poll)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()

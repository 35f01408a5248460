"""A worker: puts its method in charge of the namespace, then runs some or all of the stages."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from newsline.broker.connection import Broker
from newsline.broker.fitting import fitting
from newsline.broker.partitions import read_range, sending, whole
from newsline.broker.topics import Handler, Record, Send, Stage, Topics, client_id_of
from newsline.broker.waiting import wait_until_absorbed
from newsline.configuration.mirror import keep_mirrored
from newsline.methods import annotating
from newsline.processes.garbage import long_lived
from newsline.processors.agents import Work, run_agents
from newsline.processors.annotate import AnnotateStage
from newsline.processors.attach import AttachStage
from newsline.processors.holding import end_hold_once_rebuilt
from newsline.processors.link import LinkStage
from newsline.processors.preparation import prepare_namespace
from newsline.processors.retention import Retention, horizon_day
from newsline.processors.rewinding import Rewinding, nudge
from newsline.processors.stalls import StallWatch
from newsline.processors.upkeep import start_upkeep
from newsline.settings import Addresses, switch
from newsline.store.attempts import attempt
from newsline.store.connection import Store
from newsline.store.expiry import advance_horizon
from newsline.store.recovery import note_missing
from newsline.upgrade.coordinator import coordinate
from newsline.upgrade.reannotation import Reannotation
from newsline.upgrade.recovery import Recovery
from newsline.upgrade.trimming import trim_topics
from newsline.watching.changes import Announcer
from newsline_models.method import Method
from newsline_models.records import Annotation, Article

logger = logging.getLogger(__name__)

# With Python's 5 ms, every turn of the event loop would wait that long for the parsing thread.
SWITCH_SECONDS = 0.0005


Chores = list[Callable[[], object]]


def run_worker(
    addresses: Addresses,
    namespace: str,
    stages: Collection[Stage],
    method: Method,
    retention_days: int | None = None,
) -> None:
    """Runs until SIGINT or SIGTERM. Threads may be left, so the caller must end the process."""
    with ExitStack() as resources:
        worker = _Worker(addresses, namespace, method, resources)
        if "annotate" in stages:
            with long_lived():  # a collection that walks the models holds articles up for 0.3 s
                worker.add_annotate()
        if "link" in stages:
            worker.add_link()
        if "attach" in stages:
            worker.add_attach(retention_days)
        worker.run()


class _Worker:
    """Each stage's handler, and the threads of upkeep that go with it."""

    def __init__(
        self, addresses: Addresses, namespace: str, method: Method, resources: ExitStack
    ) -> None:
        self._kafka = addresses.kafka
        self._topics = Topics(namespace)
        self._method = method
        self._hold = resources.enter_context
        self._store = self._hold(Store(addresses.redis, namespace))
        self._broker = self._own_broker()
        self._guard = prepare_namespace(self._broker, self._store, method)
        letter_limit = self._broker.message_limit(self._topics.dead_letters)
        self._fit = partial(fitting, self._topics, letter_limit)
        self._stages: dict[Stage, Work] = {}
        self._checks: Chores = []
        self._failures: list[Exception] = []
        start_upkeep([self._guard.keep_in_use], self._failures)

    def add_annotate(self) -> None:
        loaded = self._hold(annotating(self._method))
        # One thread parses for the stage and the upgrade: the parser is not thread-safe, and each
        # thread that has parsed keeps a heap of its own.
        thread = ThreadPoolExecutor(1, "parser")

        def annotate(article: Article) -> Annotation:
            return thread.submit(loaded, article).result()

        stage = AnnotateStage(self._topics, annotate, partial(attempt, self._store))
        self._add("annotate", stage)
        broker = self._own_broker()
        again = Reannotation(broker, self._store, self._guard, annotate)
        recovery = Recovery(broker, self._store, replace(stage, upgrade=True))
        start_upkeep([again.run, recovery.run], self._failures)

    def add_link(self) -> None:
        topic, own = self._topics.annotations, self._own_broker()

        def history(partition: int, start: int, end: int) -> Iterator[Record]:
            yield from read_range(own, topic, partition, start, end)
            note_missing(self._store, "link", {partition: own.starts(topic)[partition]})

        self._add_rewinding(
            "link", LinkStage(self._topics, self._store, history, self._method, self._guard)
        )
        broker = self._own_broker()
        chores: Chores = [partial(coordinate, broker, self._store), Announcer(self._store, broker)]
        start_upkeep([*chores, partial(end_hold_once_rebuilt, broker, self._store)], self._failures)
        self._checks.append(partial(keep_mirrored, self._store, self._broker))

    def add_attach(self, retention_days: int | None) -> None:
        stage = AttachStage(self._topics, self._store, self._method.matcher, self._guard)
        self._add_rewinding("attach", stage)
        if retention_days:
            broker = self._own_broker()
            settle = partial(wait_until_absorbed, broker)
            retention = Retention(stage, self._hold(sending(broker)), settle)
            if switch("TRIM_TOPICS"):
                trim = partial(trim_topics, broker, self._store, retention.send)
                retention = replace(retention, after_sweep=trim)
            advance_horizon(self._store, horizon_day(retention_days))  # before any record comes
            start_upkeep([partial(retention.keep, retention_days)], self._failures)

    def run(self) -> None:
        start_upkeep(self._checks, self._failures)
        logger.info("Worker %d runs %s", os.getpid(), ", ".join(self._stages))
        sys.setswitchinterval(SWITCH_SECONDS)
        client_id = client_id_of(os.getpid())
        agents = run_agents(
            self._kafka, self._topics, self._stages, self._fit, client_id, self._failures
        )
        # Not asyncio.run: it would wait for a handler that is stuck on a server.
        asyncio.new_event_loop().run_until_complete(agents)

    def _add(self, stage: Stage, handler: Handler) -> None:
        watch = StallWatch(stage, self._broker, self._store)
        self._stages[stage] = Work(handler, watch.attempted)
        self._checks.append(watch.check)

    def _add_rewinding(self, stage: Stage, handler: Handler) -> None:
        broker, topic = self._own_broker(), self._topics.input_of(stage)
        history, first = partial(read_range, broker, topic), lambda part: broker.starts(topic)[part]
        rewinding = Rewinding(stage, handler, self._topics, self._store, history, first)

        def handle(records: Sequence[Record], send: Send) -> None:
            rewinding([whole(self._broker, record) for record in records], send)

        self._add(stage, handle)
        self._checks.append(partial(nudge, self._broker, self._store, stage))

    def _own_broker(self) -> Broker:
        """Kafka's admin client serves one thread at a time."""
        return self._hold(Broker(self._kafka, self._topics.namespace))

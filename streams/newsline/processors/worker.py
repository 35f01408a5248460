"""A worker: checks that it fits the namespace, then runs some or all of the stages."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial

from newsline.annotator import annotator
from newsline.broker.cluster import Cluster
from newsline.broker.partitions import read_range, sending
from newsline.broker.topics import Handler, Stage, Topics, client_id_of
from newsline.broker.waiting import wait_until_absorbed
from newsline.processors.agents import run_agents
from newsline.processors.annotate import AnnotateStage
from newsline.processors.attach import AttachStage
from newsline.processors.link import LinkStage
from newsline.processors.preparation import prepare_namespace
from newsline.processors.retention import Retention, horizon_day
from newsline.processors.rewinding import Rewinding, nudge
from newsline.processors.upkeep import start_upkeep
from newsline.settings import Addresses
from newsline.store.connection import Store
from newsline.store.expiry import advance_horizon
from newsline.store.namespace import claim
from newsline_models.methods import Method, fingerprint

logger = logging.getLogger(__name__)

# With Python's 5 ms, every turn of the event loop would wait that long for the parsing thread.
SWITCH_SECONDS = 0.0005


def run_worker(
    addresses: Addresses,
    namespace: str,
    stages: Collection[Stage],
    method: Method,
    retention_days: int | None = None,
) -> None:
    """Runs until SIGINT or SIGTERM. Threads may be left, so the caller must end the process."""
    prepare_namespace(addresses, namespace, method)
    topics = Topics(namespace)
    with ExitStack() as resources:
        store = resources.enter_context(Store(addresses.redis, namespace))
        cluster = resources.enter_context(Cluster(addresses.kafka, namespace))
        handlers: dict[Stage, Handler] = {}
        chores: list[Callable[[], object]] = [partial(claim, store, fingerprint(method))]
        for stage in stages:
            history = partial(read_range, cluster, topics.input_of(stage))
            if stage == "annotate":
                handlers[stage] = AnnotateStage(topics, resources.enter_context(annotator(method)))
                continue
            handler: Handler = (
                LinkStage(topics, store, history)
                if stage == "link"
                else AttachStage(topics, store, method)
            )
            handlers[stage] = Rewinding(stage, handler, topics, store, history)
            chores.append(partial(nudge, cluster, store, stage))
        start_upkeep(chores)
        if retention_days and "attach" in stages:
            own = resources.enter_context(Cluster(addresses.kafka, namespace))  # for its own thread
            retention = Retention(
                AttachStage(topics, store, method),
                resources.enter_context(sending(own)),
                partial(wait_until_absorbed, own, lambda *_: None),
            )
            advance_horizon(store, horizon_day(retention_days))  # before any record is attached
            start_upkeep([partial(retention.keep, retention_days)])
        logger.info("Worker %d runs %s", os.getpid(), ", ".join(handlers))
        sys.setswitchinterval(SWITCH_SECONDS)
        # Not asyncio.run: it would wait for a handler that is stuck on a server.
        agents = run_agents(addresses.kafka, topics, handlers, client_id_of(os.getpid()))
        asyncio.new_event_loop().run_until_complete(agents)

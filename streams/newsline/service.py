"""The whole service on one machine: servers (unless they are given), workers and a poller."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from newsline.broker.cluster import Cluster
from newsline.broker.topics import STAGES, client_id_of
from newsline.errors import ServerError
from newsline.feeds.options import Polling
from newsline.home import advertised, locked
from newsline.local.language_model import language_model
from newsline.local.ports import is_listening
from newsline.local.servers import Server, local_kafka, local_redis
from newsline.local.supervisor import Child, Supervisor
from newsline.processors.preparation import prepare_namespace
from newsline.roles import role_child
from newsline.settings import Addresses, Listening, Settings
from newsline.store.connection import Store
from newsline.watching.changes import announce
from newsline_models.methods import Method

logger = logging.getLogger(__name__)

READY_SECONDS = 180.0
POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Service:
    addresses: Addresses
    supervisor: Supervisor

    def keep_running(self) -> None:
        """Restarts whatever dies. Only an exception ends this."""
        while True:
            self.supervisor.poll()
            time.sleep(POLL_SECONDS)


@contextmanager
def running_service(
    settings: Settings,
    method: Method,
    workers: int,
    polling: Polling | None = None,
    listening: Listening | None = None,
    retention_days: int | None = None,
) -> Iterator[Service]:
    """Enters once articles can flow, and leaves no process behind. Polls and serves if told how."""
    with locked(settings.home), Supervisor() as supervisor:
        language_model()  # fetched here, where its progress shows, and once for all workers
        addresses = _start_servers(settings, supervisor)
        prepare_namespace(addresses, settings.namespace, method, warn=False)  # the workers do
        logger.info("Starting %s", "a worker" if workers == 1 else f"{workers} workers")
        names = [f"worker {number}" for number in range(1, workers + 1)]
        arguments = ["worker", "--method", method]
        arguments += ["--retention-days", str(retention_days)] if retention_days else []
        for name in names:
            supervisor.start(role_child(name, arguments, addresses, settings.namespace))
        if listening:
            where = ["--host", listening.host, "--port", str(listening.port)]
            supervisor.start(
                role_child("web server", ["serve", *where], addresses, settings.namespace)
            )
        with (
            Cluster(addresses.kafka, settings.namespace) as cluster,
            Store(addresses.redis, settings.namespace) as store,
        ):
            announce(store, cluster)
            _wait_for_workers(cluster, supervisor, names)
        if listening:
            _wait_for_server(listening, supervisor)
        if polling:  # last, so that its start takes no time from the workers'
            supervisor.start(_poller(addresses, settings.namespace, polling))
        with advertised(settings.home, addresses):
            yield Service(addresses, supervisor)


def _start_servers(settings: Settings, supervisor: Supervisor) -> Addresses:
    kafka = settings.kafka or local_kafka(settings.home)
    redis = settings.redis or local_redis(settings.home)
    own = [server for server in (kafka, redis) if isinstance(server, Server)]
    if own:
        logger.info("Starting %s", " and ".join(server.child.name.title() for server in own))
    for server in own:
        supervisor.start(server.child)
    for server in own:
        server.wait_ready(READY_SECONDS)
    return Addresses(
        kafka=kafka if isinstance(kafka, str) else kafka.address,
        redis=redis if isinstance(redis, str) else redis.address,
    )


def _poller(addresses: Addresses, namespace: str, polling: Polling) -> Child:
    pages = "--fetch-pages" if polling.fetch_pages else "--no-fetch-pages"
    arguments = ["poll", "--poll-interval", str(polling.interval), pages]
    return role_child("poller", arguments, addresses, namespace)


def _wait_for_workers(cluster: Cluster, supervisor: Supervisor, names: Sequence[str]) -> None:
    """A worker joins its groups last, with its models loaded."""
    deadline = time.monotonic() + READY_SECONDS
    while time.monotonic() < deadline:
        supervisor.poll()
        ours = {client_id_of(supervisor.pid(name)) for name in names}
        if all(ours.issubset(cluster.workers(stage, settled=True)) for stage in STAGES):
            return
        time.sleep(POLL_SECONDS)
    raise ServerError(f"The workers did not join Kafka within {READY_SECONDS:g} s.")


def _wait_for_server(listening: Listening, supervisor: Supervisor) -> None:
    deadline = time.monotonic() + READY_SECONDS
    while not is_listening(listening.port, listening.reachable_host):
        supervisor.poll()
        if time.monotonic() > deadline:
            raise ServerError(f"The web server did not start within {READY_SECONDS:g} s.")
        time.sleep(POLL_SECONDS)

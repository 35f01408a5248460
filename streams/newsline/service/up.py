"""The whole service on one machine: servers (unless they are given), workers and a poller."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from newsline.broker.connection import Broker
from newsline.broker.topics import STAGES, client_id_of
from newsline.errors import ServerError
from newsline.feeds.options import Polling
from newsline.local.disk import FULL_BYTES, disk_trouble
from newsline.local.language_model import language_model
from newsline.local.ports import is_listening
from newsline.local.servers import Server, local_kafka, local_redis
from newsline.local.supervisor import Child, Supervisor
from newsline.methods import load_method
from newsline.processes.home import advertised, locked
from newsline.processes.roles import role_child
from newsline.processors.preparation import prepare_namespace
from newsline.settings import Addresses, Listening, Settings
from newsline.store.connection import Store
from newsline.watching.changes import announce
from newsline_models.errors import NewslineError
from newsline_models.method import METHODS

logger = logging.getLogger(__name__)

READY_SECONDS = 180.0
POLL_SECONDS = 0.2
DISK_WARNING_SECONDS = 600.0


@dataclass(frozen=True)
class Service:
    addresses: Addresses
    supervisor: Supervisor
    home: Path

    def keep_running(self) -> None:
        """Restarts any child process that dies. Only an exception ends the loop."""
        next_warning = time.monotonic() + DISK_WARNING_SECONDS * bool(disk_trouble(self.home))
        while True:
            self.supervisor.poll()
            if time.monotonic() >= next_warning and (trouble := disk_trouble(self.home)):
                logger.warning("%s", trouble)
                next_warning = time.monotonic() + DISK_WARNING_SECONDS
            time.sleep(POLL_SECONDS)


@contextmanager
def running_service(
    settings: Settings,
    method: str,
    workers: int,
    polling: Polling | None = None,
    listening: Listening | None = None,
    retention_days: int | None = None,
) -> Iterator[Service]:
    """Starts the service, yields once it can process articles, and stops every process on exit.

    It also runs a poller if `polling` is given, and a web server if `listening` is given.
    """
    loaded = load_method(method)
    with (
        locked(settings.home),
        _blaming_a_full_disk(settings.home),
        Supervisor() as supervisor,
        ExitStack() as notice,
        ExitStack() as connections,
    ):
        if method in METHODS:
            language_model()  # download it once, here, where the user can see the progress
        addresses = _start_servers(settings, supervisor)
        store = connections.enter_context(Store(addresses.redis, settings.namespace))
        broker = connections.enter_context(Broker(addresses.kafka, settings.namespace))
        prepare_namespace(broker, store, loaded, warn=False)  # the workers warn
        # Before the web server starts, so that commands work as soon as it says that it is ready.
        notice.enter_context(advertised(settings.home, addresses))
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
        announce(store, broker)
        _wait_for_workers(broker, supervisor, names)
        connections.close()
        if listening:
            _wait_for_server(listening, supervisor)
        if polling:  # started last, so that it does not slow the workers' start
            supervisor.start(_poller(addresses, settings.namespace, polling))
        yield Service(addresses, supervisor, settings.home)


@contextmanager
def _blaming_a_full_disk(home: Path) -> Iterator[None]:
    """On a full disk, a server cannot even write to its log why it died."""
    if trouble := disk_trouble(home):
        logger.warning("%s", trouble)
    try:
        yield
    except (NewslineError, OSError) as error:
        if trouble := disk_trouble(home, FULL_BYTES):
            raise ServerError(f"{trouble}\n{error}") from error
        raise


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


def _wait_for_workers(broker: Broker, supervisor: Supervisor, names: Sequence[str]) -> None:
    """A worker joins its consumer groups only after loading its models, so it is then ready."""
    deadline = time.monotonic() + READY_SECONDS
    while time.monotonic() < deadline:
        supervisor.poll()
        ours = {client_id_of(supervisor.pid(name)) for name in names}
        if all(ours.issubset(broker.workers(stage, settled=True)) for stage in STAGES):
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

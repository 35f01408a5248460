"""Runs stages as Faust agents, so that no record is acknowledged before its work is done.

Each stage has its own App and consumer group. So it can be scaled alone, and a backlog of unparsed
articles does not delay the updates for articles that are already parsed.
"""

from __future__ import annotations

import asyncio
import logging
import signal
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from typing import Any, NamedTuple

import faust
from aiokafka.errors import KafkaError  # type: ignore[import-untyped, unused-ignore]
from faust.exceptions import ProducerSendError

from newsline.broker.access import Access
from newsline.broker.bootstrap import servers_of
from newsline.broker.parts import Deliver
from newsline.broker.topics import (
    MAX_MESSAGE_BYTES,
    Handler,
    Outgoing,
    Record,
    Send,
    Stage,
    Topics,
)
from newsline.errors import ServerError, cause_of
from newsline.processors.batches import batches
from newsline.processors.consumer import Consumer
from newsline.processors.metering import METER

logger = logging.getLogger(__name__)


BATCH_RECORDS: dict[Stage, int] = {"annotate": 16, "link": 64, "attach": 512}
START_SECONDS = 240.0
STOP_SECONDS = 8.0
WATCH_SECONDS = 0.2
MAX_RETRY_SECONDS = 10.0


class Work(NamedTuple):
    """`attempted` is called after each attempt at a batch, with the error if there was one."""

    handler: Handler
    attempted: Callable[[Exception | None], None]


async def run_agents(
    kafka: str,
    topics: Topics,
    stages: Mapping[Stage, Work],
    fit: Callable[[Deliver], Send],
    client_id: str,
    failures: Sequence[Exception],
) -> None:
    """Runs until SIGINT or SIGTERM. If it raises, the process must exit and be restarted.

    Other threads stop the worker by appending an error to `failures`.
    """
    loop = asyncio.get_running_loop()
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stopping.set)
    with tempfile.TemporaryDirectory(prefix="newsline-faust-") as scratch:
        agents = [
            _Agent(_app(kafka, topics, stage, client_id, scratch), topics, stage, work, fit)
            for stage, work in stages.items()
        ]
        starting = asyncio.gather(*(agent.app.start() for agent in agents))
        deadline = loop.time() + START_SECONDS
        while not starting.done() and not stopping.is_set():
            if loop.time() > deadline:  # Faust can hang on a failed join
                raise ServerError(f"Could not join Kafka at {kafka} in {START_SECONDS:g} s.")
            await _watch(agents, failures)
    if starting.done():
        starting.result()
    while not stopping.is_set():
        await _watch(agents, failures)
    logger.info("Leaving the consumer groups")
    threading.excepthook = _unless_cancelled
    # Leave the groups, so that other workers need not wait for this one's session to time out.
    await asyncio.wait([loop.create_task(a.app.stop()) for a in agents], timeout=STOP_SECONDS)


def _unless_cancelled(failure: threading.ExceptHookArgs) -> None:
    """If Kafka is away, stopping a consumer ends its thread with this exception."""
    if not issubclass(failure.exc_type, asyncio.CancelledError):
        threading.__excepthook__(failure)


async def _watch(agents: Sequence[_Agent], failures: Sequence[Exception]) -> None:
    await asyncio.sleep(WATCH_SECONDS)
    if failures:
        raise failures[0]
    for agent in agents:
        if agent.failure is not None:
            raise agent.failure
        if agent.app.crashed:
            cause = cause_of(agent.app.crash_reason or RuntimeError())
            raise ServerError(f"The {agent.stage} stage lost its Kafka consumer: {cause}")


def _app(kafka: str, topics: Topics, stage: Stage, client_id: str, scratch: str) -> Any:
    app: Any = faust.App(
        topics.group_of(stage),
        # Given them all, aiokafka would wait for a silent one until its request timeout.
        broker=f"kafka://{servers_of(kafka)[0]}",
        broker_credentials=_credentials(Access.from_environment(kafka)),
        broker_client_id=client_id,
        datadir=scratch,  # Faust creates table folders at start-up, even without tables
        web_enabled=False,
        key_serializer="raw",
        value_serializer="raw",
        topic_allow_declare=False,
        topic_disable_leader=True,
        table_standby_replicas=0,  # this also selects the plain round-robin assignor
        stream_buffer_maxsize=2 * BATCH_RECORDS[stage],
        stream_recovery_delay=0.0,
        broker_max_poll_records=BATCH_RECORDS[stage],
        broker_commit_interval=0.25,  # `--wait` watches the commits
        broker_session_timeout=10.0,  # how long a killed worker's partitions wait
        broker_heartbeat_interval=1.0,
        # This must exceed the time for the longest article, or workers would keep taking that
        # article from each other.
        broker_rebalance_timeout=180.0,
        broker_request_timeout=190.0,  # joining a group is one request
        consumer_auto_offset_reset="earliest",
        consumer_max_fetch_size=2**20,  # the broker still delivers a larger record, whole
        producer_acks=-1,
        producer_linger=0.0,  # a batch's output is buffered at once, so waiting would add nothing
        producer_max_batch_size=2**18,
        producer_max_request_size=MAX_MESSAGE_BYTES,
        producer_request_timeout=30.0,
    )
    app.transport.Consumer = Consumer
    return app


def _credentials(access: Access) -> Any:
    if login := access.login:
        return faust.SASLCredentials(
            username=login.username,
            password=login.password,
            mechanism=login.mechanism,
            ssl_context=access.tls,
        )
    return faust.SSLCredentials(access.tls) if access.tls else None


class _Agent:
    """Feeds batches to one handler, off the event loop, and then acknowledges them in order."""

    def __init__(
        self,
        app: Any,
        topics: Topics,
        stage: Stage,
        work: Work,
        fit: Callable[[Deliver], Send],
    ) -> None:
        self.app = app
        self.stage = stage
        self.failure: Exception | None = None
        self._send = fit(self._deliver)
        self._handler, self._attempted = work
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, stage)
        # Without `allow_empty`, Faust would take a retraction's null value for a decoding error.
        app.agent(app.topic(topics.input_of(stage), allow_empty=True), name=stage)(self._consume)

    async def _consume(self, stream: Any) -> None:
        async with aclosing(batches(stream, BATCH_RECORDS[self.stage])) as gathered:
            async for events in gathered:
                try:
                    await self._handle([_record(event.message) for event in events])
                except Exception as error:
                    # If the error escaped, Faust would restart the agent and skip these records.
                    self.failure = error
                    await asyncio.Future()
                for event in events:
                    await stream.ack(event)

    async def _handle(self, records: Sequence[Record]) -> None:
        """Retries the batch until an outage ends. That is safe because handlers are idempotent."""
        pause = 0.5
        while True:
            started = self._loop.time()
            try:
                await self._loop.run_in_executor(self._thread, self._handler, records, self._send)
                self._attempted(None)
                return METER.finished(self.stage, records, self._loop.time() - started)
            except ServerError as error:
                self._attempted(error)
                METER.retried(self.stage)
                logger.warning("%s: %s (trying again in %g s)", self.stage, error, pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, MAX_RETRY_SECONDS)

    def _deliver(self, records: Sequence[Outgoing]) -> list[int]:
        return asyncio.run_coroutine_threadsafe(self._produce(records), self._loop).result()

    async def _produce(self, records: Sequence[Outgoing]) -> list[int]:
        send = self.app.producer.send  # only buffers; the returned future completes on delivery
        try:
            sent = [
                await send(r.topic, r.key, r.value, None, None, list(r.headers)) for r in records
            ]
            return [written.offset for written in await asyncio.gather(*sent)]
        except (KafkaError, ProducerSendError) as error:
            raise ServerError(f"Kafka did not accept a record: {cause_of(error)}") from error


def _record(message: Any) -> Record:
    return Record(
        topic=message.topic,
        partition=message.partition,
        offset=message.offset,
        timestamp=round((message.timestamp or 0) * 1000),
        key=message.key,
        value=message.value,
        headers=tuple((name, value or b"") for name, value in message.headers or ()),
    )

"""Kafka and Redis for the poller's event loop. Calls run in threads and retry during an outage."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Concatenate, ParamSpec, Self, TypeVar

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.errors import ServerError
from newsline.settings import Addresses
from newsline.store.connection import Store
from newsline_models.records import Article

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

FIRST_PAUSE, MAX_PAUSE = 0.25, 5.0


class _CallQueue:
    """Runs the calls to one server. While calls retry during an outage, later ones queue."""

    def __init__(self, server: str, threads: int) -> None:
        self._server = server
        self._slots = asyncio.Semaphore(threads)
        self._is_down = False
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix=server)

    async def call(self, work: Callable[[], Result]) -> Result:
        pause = FIRST_PAUSE
        async with self._slots:
            while True:
                try:
                    result = await asyncio.get_running_loop().run_in_executor(self.threads, work)
                    break
                except ServerError as error:
                    if not self._is_down:
                        logger.warning("The poller waits for %s. %s", self._server, error)
                    self._is_down = True
                await asyncio.sleep(pause)
                pause = min(2 * pause, MAX_PAUSE)
        if self._is_down:
            logger.info("The poller can reach %s again", self._server)
        self._is_down = False
        return result


class Backend:
    def __init__(self, addresses: Addresses, namespace: str) -> None:
        self.store = Store(addresses.redis, namespace)
        self._broker = partial(Broker, addresses.kafka, namespace)
        self._redis, self._kafka = _CallQueue("Redis", 4), _CallQueue("Kafka", 1)
        self._sender: Sender | None = None  # created on first use, so idling costs nothing
        self._connected = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._kafka.threads.submit(self._disconnect)
        for queue in (self._redis, self._kafka):
            queue.threads.shutdown(wait=False)
        self.store.__exit__()

    async def ask(
        self,
        question: Callable[Concatenate[Store, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        return await self._redis.call(partial(question, self.store, *arguments, **options))

    async def send(self, articles: Sequence[Article]) -> None:
        """Returns once Kafka has acknowledged the articles."""
        await self._kafka.call(partial(self._send, articles))

    def _send(self, articles: Sequence[Article]) -> None:
        try:
            if self._sender is None:
                self._sender = Sender(self._connected.enter_context(self._broker()))
                self._connected.callback(self._sender.close)
            for article in articles:
                self._sender.send(article)
            self._sender.flush()
        except ServerError:
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        self._sender = None
        self._connected.close()

"""Kafka and Redis for the poller's event loop. Calls run in threads, and wait out an outage."""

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

FIRST_PAUSE, LAST_PAUSE = 0.25, 5.0


class _Line:
    """Calls to one server. While one call waits for it to come back, the others queue."""

    def __init__(self, server: str, threads: int) -> None:
        self._server = server
        self._turns = asyncio.Semaphore(threads)
        self._away = False
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix=server)

    async def call(self, work: Callable[[], Result]) -> Result:
        pause = FIRST_PAUSE
        async with self._turns:
            while True:
                try:
                    result = await asyncio.get_running_loop().run_in_executor(self.threads, work)
                    break
                except ServerError as error:
                    if not self._away:
                        logger.warning("The poller waits for %s. %s", self._server, error)
                    self._away = True
                await asyncio.sleep(pause)
                pause = min(2 * pause, LAST_PAUSE)
        if self._away:
            logger.info("The poller has %s again", self._server)
        self._away = False
        return result


class Backend:
    def __init__(self, addresses: Addresses, namespace: str) -> None:
        self.store = Store(addresses.redis, namespace)
        self._broker = partial(Broker, addresses.kafka, namespace)
        self._redis, self._kafka = _Line("Redis", 4), _Line("Kafka", 1)
        self._sender: Sender | None = None  # made for the first article, so idling costs nothing
        self._connected = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._kafka.threads.submit(self._disconnect)
        for line in (self._redis, self._kafka):
            line.threads.shutdown(wait=False)
        self.store.__exit__()

    async def ask(
        self,
        question: Callable[Concatenate[Store, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        return await self._redis.call(partial(question, self.store, *arguments, **options))

    async def send(self, articles: Sequence[Article]) -> None:
        """Returns once Kafka has them."""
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

"""The connections that all requests share, and the few answers that are worth keeping a moment."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Request

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.delivery.status import read_status
from newsline.errors import ServerError
from newsline.outbound.guard import Resolver, system_resolver
from newsline.store.connection import Store
from newsline.store.entities import known_entities
from newsline.web.relay import Relay

FRESH_SECONDS = 0.5
TURN_SECONDS = 10  # requests must not pile up behind a Kafka that is away

T = TypeVar("T")


class Backend:
    def __init__(self, store: Store, broker: Broker, resolver: Resolver = system_resolver) -> None:
        self.store = store
        self.resolver = resolver
        self.relay = Relay(store)
        self.entities = _Recent(lambda: known_entities(store))
        self.status = _Recent(lambda: self._asking(lambda: read_status(broker, store)))
        self._broker = broker
        self._sender: Sender | None = None
        self._asking_turn, self._sending_turn = threading.Lock(), threading.Lock()

    def _asking(self, question: Callable[[], T]) -> T:
        with self.broker():
            return question()

    @contextmanager
    def broker(self) -> Iterator[Broker]:
        """Kafka's admin client serves one thread at a time."""
        with _turn(self._asking_turn):
            yield self._broker

    @contextmanager
    def sender(self) -> Iterator[Sender]:
        """Kafka has what was sent when the block ends."""
        with _turn(self._sending_turn):
            sender, self._sender = self._sender, None
            sender = sender or self._asking(lambda: Sender(self._broker))
            try:
                yield sender
                sender.flush()
            except BaseException:
                sender.close()
                raise
            self._sender = sender

    def close(self) -> None:
        if self._sender is not None:
            self._sender.close()


class _Recent(Generic[T]):
    """However many pages are open, the servers are asked about once a moment."""

    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self._lock = threading.Lock()
        self._kept: tuple[float, T] | None = None

    def __call__(self) -> T:
        with _turn(self._lock):
            if self._kept is None or time.monotonic() - self._kept[0] > FRESH_SECONDS:
                self._kept = time.monotonic(), self._read()
            return self._kept[1]


@contextmanager
def _turn(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(timeout=TURN_SECONDS):
        raise ServerError("Kafka or Redis is slow to answer. Try again later.")
    try:
        yield
    finally:
        lock.release()


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Shared = Annotated[Backend, Depends(_backend)]

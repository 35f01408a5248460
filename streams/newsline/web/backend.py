"""The connections that all requests share, and short-lived caches of expensive reads."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Request

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.configuration.mirror import mirror
from newsline.delivery.status import read_status
from newsline.errors import ServerError
from newsline.outbound.guard import Resolver, system_resolver
from newsline.store.connection import Store
from newsline.store.entities import known_entities
from newsline.watching.joins import probable_joins
from newsline.web.relay import Relay
from newsline_models.errors import NewslineError

FRESH_SECONDS = 0.5
JOIN_REST = 30  # suggested joins are kept this many times as long as they took to find
MIRROR_SECONDS = 2
LOCK_SECONDS = 10  # a timeout, so that requests do not pile up while Kafka is down

T = TypeVar("T")


class Backend:
    def __init__(self, store: Store, broker: Broker, resolver: Resolver = system_resolver) -> None:
        self.store = store
        self.resolver = resolver
        self.relay = Relay(store)
        self.entities = _Cached(lambda: known_entities(store))
        self.joins = _Cached(lambda: probable_joins(self.entities()), rest=JOIN_REST)
        self.status = _Cached(lambda: self._with_broker(lambda: read_status(broker, store)))
        self._broker = broker
        self._sender: Sender | None = None
        self._broker_lock, self._sender_lock = threading.Lock(), threading.Lock()

    def _with_broker(self, request: Callable[[], T]) -> T:
        with self.broker():
            return request()

    @contextmanager
    def broker(self) -> Iterator[Broker]:
        """Locks the broker, because Kafka's admin client serves one thread at a time."""
        with _locked(self._broker_lock):
            yield self._broker

    @contextmanager
    def configuring(self) -> Iterator[Store]:
        """For a change of feeds, webhooks or digests, which must work while Kafka is away."""
        self._mirror()
        yield self.store
        self._mirror()

    def _mirror(self) -> None:
        def run() -> None:
            with suppress(NewslineError), self.broker() as broker:  # a worker will do it then
                mirror(self.store, broker)

        thread = threading.Thread(target=run, name="mirror", daemon=True)
        thread.start()
        thread.join(MIRROR_SECONDS)

    @contextmanager
    def sender(self) -> Iterator[Sender]:
        """When the block ends, Kafka has acknowledged everything that was sent in it."""
        with _locked(self._sender_lock):
            sender, self._sender = self._sender, None
            sender = sender or self._with_broker(lambda: Sender(self._broker))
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


class _Cached(Generic[T]):
    """Caches a read for FRESH_SECONDS, so that more open pages do not mean more server load.

    With `rest`, a slow read is kept longer: that many times as long as it took.
    """

    def __init__(self, read: Callable[[], T], *, rest: float = 0) -> None:
        self._read = read
        self._rest = rest
        self._lock = threading.Lock()
        self._kept: tuple[float, T] | None = None

    def __call__(self) -> T:
        with _locked(self._lock):
            if self._kept is None or time.monotonic() > self._kept[0]:
                start, value = time.monotonic(), self._read()
                seconds = max(FRESH_SECONDS, self._rest * (time.monotonic() - start))
                self._kept = start + seconds, value
            return self._kept[1]


@contextmanager
def _locked(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(timeout=LOCK_SECONDS):
        raise ServerError("Kafka or Redis is slow to answer. Try again later.")
    try:
        yield
    finally:
        lock.release()


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Shared = Annotated[Backend, Depends(_backend)]

"""The connections, caches and index that all requests share."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.configuration.mirror import mirror
from newsline.delivery.lookup import IndexedStore
from newsline.delivery.status import read_status
from newsline.outbound.guard import Resolver, system_resolver
from newsline.store.connection import Store
from newsline.web.apart import Apart
from newsline.web.caching import Cached, locked
from newsline.web.live_index import LiveIndex
from newsline.web.relay import Relay
from newsline.web.suggested_joins import SuggestedJoins
from newsline_models.errors import NewslineError

MIRROR_SECONDS = 2

T = TypeVar("T")


class Backend:
    def __init__(self, store: Store, broker: Broker, resolver: Resolver = system_resolver) -> None:
        self._apart = Apart()
        self._live_index = LiveIndex(store, self._apart)
        self.index = Cached(self._live_index.current)
        self.store = IndexedStore(store, self.index)
        self.resolver = resolver
        self.relay = Relay(store)
        self.joins = SuggestedJoins(self.index, self._apart)
        self.status = Cached(lambda: self._with_broker(lambda: read_status(broker, store)))
        self._broker = broker
        self._sender: Sender | None = None
        self._broker_lock, self._sender_lock = threading.Lock(), threading.Lock()

    def _with_broker(self, request: Callable[[], T]) -> T:
        with self.broker():
            return request()

    @contextmanager
    def broker(self) -> Iterator[Broker]:
        """Locks the broker, because Kafka's admin client serves one thread at a time."""
        with locked(self._broker_lock):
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
        with locked(self._sender_lock):
            sender, self._sender = self._sender, None
            sender = sender or self._with_broker(lambda: Sender(self._broker))
            try:
                yield sender
                sender.flush()
            except BaseException:
                sender.close()
                raise
            self._sender = sender

    def start(self) -> None:
        self.relay.start()
        self._live_index.start()

    def close(self) -> None:
        self.relay.close()
        self._live_index.close()
        self._apart.close()
        self.store.__exit__()
        if self._sender is not None:
            self._sender.close()


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Shared = Annotated[Backend, Depends(_backend)]

"""Runs a separate task for each webhook with pending updates, so that none blocks another."""

from __future__ import annotations

import asyncio
import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from newsline.errors import ServerError
from newsline.outbound.client import MAX_CONNECTIONS, Client
from newsline.outbound.guard import Resolver, system_resolver
from newsline.store import webhooks
from newsline.store.connection import Store
from newsline.webhooks.delivery import Delivery

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
LEASE_SECONDS = 20.0  # longer than a request, in case the lease cannot be renewed
OUTAGE_SECONDS = 1.0
FAULT_SECONDS = 60.0
GRACE_SECONDS = 1.0  # for requests under way when the server stops
STOP_SECONDS = 3.0


@contextmanager
def dispatching(store: Store, resolver: Resolver = system_resolver) -> Iterator[None]:
    """Delivers in a thread with its own event loop while the block runs."""
    stop = threading.Event()
    dispatcher = _Dispatcher(store, resolver, stop)
    thread = threading.Thread(
        target=lambda: asyncio.run(dispatcher.run()), name="webhooks", daemon=True
    )
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(STOP_SECONDS)


class _Dispatcher:
    def __init__(self, store: Store, resolver: Resolver, stop: threading.Event) -> None:
        self._store = store
        # No extra limit per host: unrelated webhooks may share one, such as Slack's, and each
        # webhook sends only one request at a time.
        self._client = Client(resolver, per_host=MAX_CONNECTIONS)
        self._stop = stop
        self._token = secrets.token_hex(8)
        self._deliveries: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        async with self._client:
            is_down = False
            while not self._stop.is_set():
                try:
                    await self._renew_and_start()
                    is_down = False
                except ServerError as error:
                    if not is_down:
                        logger.warning("Webhooks are waiting. %s", error)
                    is_down = True
                await asyncio.sleep(OUTAGE_SECONDS if is_down else LOOK_SECONDS)
            await self._release_leases()

    async def _renew_and_start(self) -> None:
        held = await asyncio.to_thread(webhooks.hold, self._store, self._token, LEASE_SECONDS)
        for id_, delivery in list(self._deliveries.items()):
            if delivery.done() or id_ not in held:
                delivery.cancel()
                del self._deliveries[id_]
        for id_ in held - self._deliveries.keys():
            self._deliveries[id_] = asyncio.create_task(self._deliver(id_))

    async def _deliver(self, id_: str) -> None:
        store, token = self._store, self._token
        try:
            if lease := await asyncio.to_thread(webhooks.open_lease, store, id_, token):
                await Delivery(store, self._client, lease).run(self._stop.is_set)
        except ServerError as error:
            # Pause, because a full Redis still grants the lease but cannot save progress, so every
            # retry would send the same update again.
            logger.warning("Webhook %s is waiting. %s", id_, error)
            await asyncio.sleep(5 * OUTAGE_SECONDS)
        except Exception as error:
            # Log only the type: an unexpected exception's message may contain the secret URL.
            logger.error("Webhook %s hit a fault in Newsline: %s", id_, type(error).__name__)
            with suppress(ServerError):
                await asyncio.to_thread(webhooks.give_back, store, id_, token, FAULT_SECONDS)

    async def _release_leases(self) -> None:
        """Releases the leases on shutdown, so that the next server need not wait for expiry."""
        if self._deliveries:
            await asyncio.wait(self._deliveries.values(), timeout=GRACE_SECONDS)
        for delivery in self._deliveries.values():
            delivery.cancel()
        with suppress(ServerError):
            for id_ in self._deliveries:
                await asyncio.to_thread(webhooks.give_back, self._store, id_, self._token)

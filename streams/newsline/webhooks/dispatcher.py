"""Gives each webhook that has work a task of its own, so that none waits for another."""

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
LEASE_SECONDS = 20.0  # outlasts a request, even if it cannot be renewed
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
        # Unrelated webhooks share a host such as Slack's, and each has one request at a time.
        self._client = Client(resolver, per_host=MAX_CONNECTIONS)
        self._stop = stop
        self._token = secrets.token_hex(8)
        self._turns: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        async with self._client:
            away = False
            while not self._stop.is_set():
                try:
                    await self._look()
                    away = False
                except ServerError as error:
                    if not away:
                        logger.warning("Webhooks are waiting. %s", error)
                    away = True
                await asyncio.sleep(OUTAGE_SECONDS if away else LOOK_SECONDS)
            await self._hand_over()

    async def _look(self) -> None:
        held = await asyncio.to_thread(webhooks.hold, self._store, self._token, LEASE_SECONDS)
        for id_, turn in list(self._turns.items()):
            if turn.done() or id_ not in held:
                turn.cancel()
                del self._turns[id_]
        for id_ in held - self._turns.keys():
            self._turns[id_] = asyncio.create_task(self._take_turn(id_))

    async def _take_turn(self, id_: str) -> None:
        store, token = self._store, self._token
        try:
            if lease := await asyncio.to_thread(webhooks.open_lease, store, id_, token):
                await Delivery(store, self._client, lease).run(self._stop.is_set)
        except ServerError as error:
            # A Redis that is full still grants the lease, and each new turn would send a repeat.
            logger.warning("Webhook %s is waiting. %s", id_, error)
            await asyncio.sleep(5 * OUTAGE_SECONDS)
        except Exception as error:
            # By its kind alone: a message that nobody foresaw may quote the address.
            logger.error("Webhook %s met a fault in Newsline: %s", id_, type(error).__name__)
            with suppress(ServerError):
                await asyncio.to_thread(webhooks.give_back, store, id_, token, FAULT_SECONDS)

    async def _hand_over(self) -> None:
        """Spares the next server the wait for the leases to end."""
        if self._turns:
            await asyncio.wait(self._turns.values(), timeout=GRACE_SECONDS)
        for turn in self._turns.values():
            turn.cancel()
        with suppress(ServerError):
            for id_ in self._turns:
                await asyncio.to_thread(webhooks.give_back, self._store, id_, self._token)

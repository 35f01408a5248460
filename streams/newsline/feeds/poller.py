"""Polls the feeds that are due, each in a task of its own and under a lease."""

from __future__ import annotations

import asyncio
import logging
import math
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.request import getproxies

from newsline.errors import ServerError
from newsline.feeds.backend import Backend
from newsline.feeds.options import Polling
from newsline.feeds.pages import Pages
from newsline.feeds.visit import Visit
from newsline.outbound.client import Client
from newsline.settings import Addresses
from newsline.store import feeds
from newsline.store.feeds import Lease
from newsline.store.namespace import stored_fingerprint

logger = logging.getLogger(__name__)

LEASE_SECONDS = 30.0
IDLE_SECONDS, BUSY_SECONDS = 0.5, 0.05
# A poller limits how many recently started polls it runs, which leaves work for other pollers. A
# poll stops counting after RECENT_SECONDS, so that slow feeds cannot use up the limit.
MAX_RECENT_POLLS, RECENT_SECONDS = 32, 1.0
MAX_POLLS = 2000
# The thread switch interval. At Python's default of 5 ms, each iteration of the event loop would
# wait that long for a parsing thread.
SWITCH_SECONDS = 0.0005
GIVE_BACK_SECONDS = 3.0


@dataclass(frozen=True)
class _Poll:
    lease: Lease
    task: asyncio.Task[None]
    started: float


class Poller:
    def __init__(
        self, backend: Backend, client: Client, polling: Polling, lease: float = LEASE_SECONDS
    ) -> None:
        self._backend = backend
        self._client = client
        self._pages = Pages(client)
        self._polling = polling
        self._lease_seconds = lease
        self._polls: list[_Poll] = []
        self._renewed = time.monotonic()
        self._marked = -math.inf

    async def run(self) -> None:
        """Polls until cancelled. Any feeds that were being polled are then due again at once."""
        await self._backend.ask(stored_fingerprint)  # raises for an unknown storage format
        # An earlier poller may have had a longer interval.
        working = [feed.id for feed in await self._backend.ask(feeds.health) if not feed.failures]
        await self._backend.ask(feeds.hasten, working, self._polling.interval)
        try:
            while True:
                await self._mark()
                await self._renew()
                await self._start_due()
                await asyncio.sleep(BUSY_SECONDS if self._recent_polls() else IDLE_SECONDS)
        finally:
            await self._give_back()

    async def _mark(self) -> None:
        if time.monotonic() - self._marked > feeds.POLLER_SECONDS / 3:
            self._marked = time.monotonic()
            await self._backend.ask(feeds.mark_polling)

    def _recent_polls(self) -> int:
        since = time.monotonic() - RECENT_SECONDS
        return sum(poll.started > since and not poll.task.done() for poll in self._polls)

    async def _start_due(self) -> None:
        for poll in self._polls:
            if poll.task.done() and not poll.task.cancelled():
                poll.task.result()  # a visit raises only if Newsline has a bug
        self._polls = [poll for poll in self._polls if not poll.task.done()]
        room = min(MAX_RECENT_POLLS - self._recent_polls(), MAX_POLLS - len(self._polls))
        if room > 0:
            for lease in await self._backend.ask(feeds.claim, room, self._lease_seconds):
                visit = Visit(lease, self._backend, self._client, self._pages, self._polling)
                self._polls.append(_Poll(lease, asyncio.create_task(visit.run()), time.monotonic()))

    async def _renew(self) -> None:
        if time.monotonic() - self._renewed < self._lease_seconds / 3:
            return
        self._renewed, leases = time.monotonic(), [poll.lease for poll in self._polls]
        held = await self._backend.ask(feeds.renew, leases, self._lease_seconds)
        for poll, still in zip(self._polls, held, strict=True):
            if not still:
                poll.task.cancel()

    async def _give_back(self) -> None:
        for poll in self._polls:
            poll.task.cancel()
        await asyncio.gather(*(poll.task for poll in self._polls), return_exceptions=True)
        leases = [poll.lease for poll in self._polls]
        with suppress(ServerError, TimeoutError):  # the leases then simply expire
            async with asyncio.timeout(GIVE_BACK_SECONDS):
                await asyncio.to_thread(feeds.give_back, self._backend.store, leases)


def run_poller(addresses: Addresses, namespace: str, polling: Polling) -> None:
    """Runs until SIGINT or SIGTERM. Threads may remain, so the caller must end the process."""
    sys.setswitchinterval(SWITCH_SECONDS)
    # Not asyncio.run: it would wait for a thread that is stuck on a server.
    with suppress(asyncio.CancelledError):
        asyncio.new_event_loop().run_until_complete(_serve(addresses, namespace, polling))


async def _serve(addresses: Addresses, namespace: str, polling: Polling) -> None:
    with Backend(addresses, namespace) as backend:
        async with Client() as client:
            running = asyncio.create_task(Poller(backend, client, polling).run())
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) is not signal.SIG_IGN:
                    asyncio.get_running_loop().add_signal_handler(number, running.cancel)
            logger.info("Polling feeds every %g s", polling.interval)
            if getproxies().keys() & {"http", "https", "all"}:
                logger.warning("A proxy is set, but feeds and pages are fetched directly")
            await running

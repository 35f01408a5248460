"""One poll of one feed, from the request to scheduling the next poll."""

from __future__ import annotations

import hashlib
import logging
import random
import time

from httpx import URL
from msgspec.structs import replace

from newsline.errors import cause_of
from newsline.feeds.backend import Backend
from newsline.feeds.discovery import ACCEPT, FEED_LIMITS, Found, find_feed
from newsline.feeds.intake import MAX_NOTE_CHARACTERS, Intake
from newsline.feeds.options import Polling
from newsline.feeds.pages import Pages
from newsline.feeds.parsing import parse_feed
from newsline.outbound.client import Client
from newsline.outbound.errors import Unavailable
from newsline.outbound.response import Response
from newsline.outbound.urls import anonymous, followed, shown, web_url
from newsline.sources.feed import CUT_OFF
from newsline.store import feeds
from newsline.store.feed_items import LeaseLost
from newsline.store.feeds import Lease, timestamp
from newsline_models.errors import NewslineError

logger = logging.getLogger(__name__)

NOT_MODIFIED = 304
MAX_BACK_OFF = 3600.0
JITTER = 0.1  # spreads feeds that were added together
# After this many failures a moved feed goes back to its original address, in case the move was a
# mistake.
FAILURES_BEFORE_FALLBACK = 3
MAX_VALIDATOR_CHARACTERS = 1000


def wait_after(failures: int, interval: float) -> float:
    doubled = interval * 2.0 ** min(max(failures - 1, 0), 30)
    return min(doubled, max(MAX_BACK_OFF, interval)) * random.uniform(1 - JITTER, 1)


class Visit:
    def __init__(
        self, lease: Lease, backend: Backend, client: Client, pages: Pages, polling: Polling
    ) -> None:
        self._lease = lease
        self._backend = backend
        self._client = client
        self._pages = pages if polling.fetch_pages else None
        self._interval = polling.interval
        self._state = lease.state

    async def run(self) -> None:
        pause = 0.0
        try:
            await self._poll()
        except LeaseLost:
            return
        except Exception as error:  # an error in one feed must not stop the others
            self._note_failure(str(error) if isinstance(error, NewslineError) else cause_of(error))
            pause = error.retry_after if isinstance(error, Unavailable) else 0.0
        else:
            self._note_success()
        wait = max(wait_after(self._state.failures, self._interval), pause)
        await self._backend.ask(feeds.finish, self._lease, self._state, wait)

    async def _poll(self) -> None:
        url, state, host = self._url(), self._state, self._lease.feed.trusted_host
        asked = {"If-None-Match": state.etag, "If-Modified-Since": state.last_modified}
        conditions = {name: value for name, value in asked.items() if value}
        response = await self._client.get(
            url, FEED_LIMITS, trusted_host=host, headers=ACCEPT | conditions
        )
        if response.status == NOT_MODIFIED and conditions:
            return self._note_move(response.moved_to)
        if response.content and _digest(response) == state.digest:
            self._note_validators(response)
            return self._note_move(response.moved_to)
        if state.last_success and not self._fell_back():
            response.require_success()
            found = Found(url, response, await parse_feed(response))
        else:  # an imported or unchecked address may be a site rather than a feed
            found = await find_feed(self._client, url, response, host)
        self._note_move(found.response.moved_to or (found.url if found.url != url else None))
        return await self._take(found)

    async def _take(self, found: Found) -> None:
        # Clear the validators until Kafka has every item, so that a retry is not "not modified".
        title = found.feed.title[:MAX_NOTE_CHARACTERS] or None
        state = replace(self._state, title=title, etag=None, last_modified=None, digest=None)
        host = None if found.response.public else self._lease.feed.trusted_host
        intake = Intake(
            self._backend, self._lease, state, self._pages, host, found.response.url.host
        )
        try:
            await intake.take(found.feed.items)
        finally:
            self._state = intake.state
        if found.feed.is_cut:
            raise Unavailable(CUT_OFF)
        if not intake.unfinished:
            self._note_validators(found.response)

    def _url(self) -> URL:
        added, moved = web_url(self._lease.feed.address), self._state.location
        return followed(added, moved) if moved else added

    def _fell_back(self) -> bool:
        return self._state.failures >= FAILURES_BEFORE_FALLBACK and bool(self._state.moved_to)

    def _note_move(self, url: URL | None) -> None:
        if url:
            # Stored without the password, so that a password given later applies there too.
            location = str(anonymous(url))
            self._state = replace(self._state, location=location, moved_to=shown(url))
        elif not self._state.location:
            self._state = replace(self._state, moved_to=None)

    def _note_validators(self, response: Response) -> None:
        modified, served = response.time_in("last-modified"), response.time_in("date")
        # Last-Modified is in whole seconds, so the feed could change again within that second.
        settled = modified is not None and modified + 1 <= (served or time.time())
        self._state = replace(
            self._state,
            etag=_validator(response, "etag"),
            last_modified=_validator(response, "last-modified") if settled else None,
            digest=_digest(response),
        )

    def _note_success(self) -> None:
        if self._state.failures:
            logger.info("The feed %s works again", self._lease.feed.url)
        self._state = replace(self._state, last_success=timestamp(time.time()), failures=0)

    def _note_failure(self, reason: str) -> None:
        state, reason = self._state, reason[:MAX_NOTE_CHARACTERS]
        if not state.failures or reason != state.last_error:
            logger.warning("The feed %s failed: %s", self._lease.feed.url, reason)
        failures = state.failures + 1
        self._state = replace(
            state,
            last_error=reason,
            last_error_at=timestamp(time.time()),
            failures=failures,
            location=state.location if failures < FAILURES_BEFORE_FALLBACK else None,
        )


def _digest(response: Response) -> str:
    return hashlib.blake2b(response.content, digest_size=12).hexdigest()


def _validator(response: Response, name: str) -> str | None:
    value: str = response.headers.get(name, "")
    sendable = value.isascii() and value.isprintable() and len(value) <= MAX_VALIDATOR_CHARACTERS
    return value if value and sendable else None

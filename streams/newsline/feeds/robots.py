"""Obeys robots.txt (RFC 9309), and the pauses that a site asks for."""

from __future__ import annotations

import asyncio
import re
import time
from dataclasses import dataclass, field

from httpx import URL
from protego import Protego

from newsline.outbound.client import AGENT, Client, Limits
from newsline.outbound.errors import FetchError, Unavailable
from newsline.outbound.urls import anonymous, origin

ROBOTS_LIMITS = Limits(seconds=10, size=500 * 2**10, truncate=True)
RULES_SECONDS = 3600.0
FAILURE_SECONDS = 60.0
MAX_CRAWL_DELAY = 30.0
MAX_SITES = 2000
# With the spellings that Protego accepts. The group is the product token.
AGENT_LINE = re.compile(r"\s*user[- ]?agent(?:\s*:|\s)\s*(\*(?![\w-])|\*?[\w-]*)", re.IGNORECASE)


@dataclass
class _Site:
    """Times are monotonic. While there is a `failure`, no page may be fetched."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    rules: Protego | None = None
    failure: FetchError | None = None
    expires: float = 0.0
    next_visit: float = 0.0


class Robots:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._sites: dict[tuple[str, bool], _Site] = {}  # the least recently used first

    async def admit(self, url: URL, trusted_host: str | None) -> None:
        """Returns when the page may be fetched, and raises if it may not."""
        site = self._site(url, trusted_host)
        async with site.lock:
            if time.monotonic() >= site.expires:
                await self._read(site, url, trusted_host)
            if site.failure:
                raise type(site.failure)(str(site.failure))
            if site.rules is None:
                return
            if not await asyncio.to_thread(site.rules.can_fetch, str(anonymous(url)), AGENT):
                raise FetchError("robots.txt forbids it")
            await asyncio.sleep(site.next_visit - time.monotonic())
            delay = min(site.rules.crawl_delay(AGENT) or 0, MAX_CRAWL_DELAY)
            site.next_visit = time.monotonic() + delay

    def pause(self, url: URL, trusted_host: str | None, seconds: float) -> None:
        site = self._site(url, trusted_host)
        site.failure = Unavailable(f"{url.host} has asked for a pause")
        site.expires = time.monotonic() + seconds

    def _site(self, url: URL, trusted_host: str | None) -> _Site:
        # One feed may trust a host that the guard refuses for another, so cache both cases.
        key = (origin(url), url.host == trusted_host)
        site = self._sites[key] = self._sites.pop(key, _Site())
        if len(self._sites) > MAX_SITES:
            del self._sites[next(iter(self._sites))]
        return site

    async def _read(self, site: _Site, page: URL, trusted_host: str | None) -> None:
        site.rules, site.failure, seconds = None, None, RULES_SECONDS
        url = URL(f"{origin(page)}/robots.txt")
        try:
            response = await self._client.get(url, ROBOTS_LIMITS, trusted_host=trusted_host)
            # A missing robots.txt allows everything. A server error forbids everything for now.
            if response.status >= 500 or response.status == 429:
                response.require_success()
        except Unavailable as error:
            site.failure = Unavailable(f"robots.txt cannot be read: {error}")
            seconds = max(FAILURE_SECONDS, error.retry_after)
        except FetchError as error:
            site.failure, seconds = FetchError(str(error)), FAILURE_SECONDS
        else:
            text = response.content.decode("utf-8-sig", errors="replace")
            site.rules = await asyncio.to_thread(_rules, text) if text else None
        site.expires = time.monotonic() + seconds


def _rules(text: str) -> Protego:
    return Protego.parse("\n".join(map(_with_whole_token, text.splitlines())))


def _with_whole_token(line: str) -> str:
    """Protego lets "News" stand for Newsline, but RFC 9309 compares the whole product token."""
    if not (match := AGENT_LINE.match(line)):
        return line
    token = match[1].lower().lstrip("*") or match[1]
    return f"User-agent: {token if token in ('*', AGENT.lower()) else 'another'}"

"""Finds the feed for an address: the address itself, or a feed that its site offers."""

from __future__ import annotations

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from httpx import URL
from lxml import etree, html  # type: ignore[import-untyped, unused-ignore]

from newsline.feeds.parsing import parse_feed
from newsline.outbound.client import Client, Limits
from newsline.outbound.errors import FetchError
from newsline.outbound.response import Response
from newsline.outbound.urls import followed
from newsline.sources.feed import Feed
from newsline_models.errors import InputError

FEED_LIMITS = Limits(seconds=30, size=16 * 2**20)
GUESS_LIMITS = replace(FEED_LIMITS, seconds=10)
FEED_TYPES = ("application/atom+xml", "application/rss+xml", "application/feed+json")
GENERIC_TYPES = ("application/rdf+xml", "application/xml", "text/xml", "application/json")
ACCEPT = {"Accept": ", ".join([*FEED_TYPES, "application/xml;q=0.9", "*/*;q=0.8"])}
USUAL_PATHS = ("feed", "rss", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json")
MAX_LINKS_TRIED = 5
COMMENTS = re.compile(r"\bcomments\b", re.IGNORECASE)


@dataclass(frozen=True)
class Found:
    url: URL  # as requested, before any redirect
    response: Response
    feed: Feed


async def find_feed(client: Client, url: URL, first: Response, trusted_host: str | None) -> Found:
    """`first` is the response from `url`."""
    try:
        first.require_success()
        return Found(url, first, await parse_feed(first))
    except InputError as error:
        reason = str(error)
    except FetchError as error:
        # Some sites block programs from their front page, but not from their feed.
        if first.status not in (403, 404) or url.raw_path != b"/":
            raise
        reason = str(error)
    if first.public:
        trusted_host = None
    for candidate in await asyncio.to_thread(_candidates, first):
        with suppress(FetchError, InputError):
            response = await client.get(
                candidate, GUESS_LIMITS, trusted_host=trusted_host, headers=ACCEPT
            )
            response.require_success()
            return Found(candidate, response, await parse_feed(response))
    raise FetchError(f"no feed was found there, in its links or at the usual paths ({reason})")


def _candidates(page: Response) -> list[URL]:
    base, links = _linked_feeds(page)
    folder = page.url.raw_path.decode().partition("?")[0].rstrip("/")
    if "." in folder.rpartition("/")[2]:  # a file, such as index.html
        folder = folder.rpartition("/")[0]
    guesses = [f"{start}/{path}" for start in (folder, "") for path in USUAL_PATHS]
    urls = []
    for source, link in [*((base, link) for link in links), *((page.url, g) for g in guesses)]:
        with suppress(FetchError):
            urls.append(followed(source, link))
    return [url for url in dict.fromkeys(urls) if url != page.url]


def _linked_feeds(page: Response) -> tuple[URL, list[str]]:
    """Returns the page's base URL and its `<link rel="alternate">` feeds, the likeliest first."""
    try:
        tree = html.document_fromstring(page.content, html.HTMLParser())
    except (etree.LxmlError, ValueError):
        return page.url, []
    base = page.url
    with suppress(FetchError):
        base = followed(base, tree.xpath("string(//base/@href)"))
    ranked = []
    for link in tree.xpath("//link[@href]"):
        kind, href = link.get("type", "").partition(";")[0].strip().lower(), link.get("href")
        if (
            "alternate" in link.get("rel", "").lower().split()
            and kind in FEED_TYPES + GENERIC_TYPES
        ):
            comments = bool(COMMENTS.search(f"{link.get('title', '')} {href}"))
            ranked.append(((comments, kind in GENERIC_TYPES), href))
    ranked.sort(key=lambda one: one[0])
    return base, [href for _, href in ranked[:MAX_LINKS_TRIED]]

"""Adds, lists and removes feeds.

The functions block, and raise InputError for anything that the user must fix. A `trusted` address
comes from the operator and may be private. Any other address must pass the guard
(`outbound/guard.py`), when it is added and at every poll.
"""

from __future__ import annotations

import asyncio
import hashlib
import re
from dataclasses import dataclass, replace

from httpx import URL

from newsline.feeds.discovery import ACCEPT, FEED_LIMITS, Found, find_feed
from newsline.feeds.opml import read_opml
from newsline.outbound.client import Client
from newsline.outbound.errors import FetchError, NoConnection, Unavailable
from newsline.outbound.guard import Resolver, system_resolver
from newsline.outbound.urls import anonymous, shown, web_url
from newsline.store import feeds
from newsline.store.connection import Store
from newsline.store.feed_items import remove_feed as erase
from newsline.store.feeds import FeedEntry, FeedHealth
from newsline_models.errors import InputError

# Shorter than for a poll, because a user is waiting.
CHECK_LIMITS = replace(FEED_LIMITS, seconds=10)
FEED_SCHEME = re.compile(r"^feed:(//)?", re.IGNORECASE)
SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:/|(data|javascript|mailto):", re.IGNORECASE)
MAX_TITLE_CHARACTERS = 200


@dataclass(frozen=True, kw_only=True)
class Added:
    """`warning` says why the feed could not be checked. `new_login` is true if a feed that was
    already there has been given another user name or password.
    """

    id: str
    url: str
    title: str | None
    new: bool
    warning: str | None = None
    new_login: bool = False


@dataclass(frozen=True, kw_only=True)
class Imported:
    added: int
    known: int
    refused: list[InputError]


def add_feed(
    store: Store,
    address: str,
    *,
    trusted: bool,
    check: bool = True,
    resolver: Resolver = system_resolver,
) -> Added:
    """Adds the feed at `address`, or the feed that the site at `address` offers.

    If the feed exists already, it takes the credentials in this address and is polled at once. Only
    a `trusted` address can also take them away.
    """
    urls, warning = _candidate_urls(address), None
    host = urls[0].host if trusted else None
    entry = _entry(urls[0], host)
    try:
        if check:
            typed, found = asyncio.run(_discover(urls, host, resolver))
            entry = _entry(found.url, host, found.feed.title, site=typed)
    except FetchError as error:
        # A feed whose server is down is still added, unless the scheme would be a guess.
        if not isinstance(error, Unavailable) or len(urls) > 1:
            raise InputError(f"Cannot add {shown(address.strip())}: {error}") from error
        warning = str(error)
    old = next((known for known in feeds.entries(store) if known.id == entry.id), entry)
    is_replaced = trusted or bool(web_url(entry.address).userinfo)
    (new,) = feeds.add(store, [entry], replace=is_replaced)
    return Added(
        id=entry.id,
        url=entry.url,
        title=entry.title,
        new=new,
        warning=warning,
        new_login=is_replaced and old.address != entry.address,
    )


def import_feeds(store: Store, opml: bytes, *, trusted: bool) -> Imported:
    """Adds the feeds in an OPML file without fetching them. The first poll checks each one."""
    entries, refused = {}, []
    for outline in read_opml(opml):
        try:
            url = _candidate_urls(outline.address)[0]
        except InputError as error:
            refused.append(InputError(f"line {outline.line}, {shown(outline.title)!r}: {error}"))
        else:
            entry = _entry(url, url.host if trusted else None, outline.title)
            entries[entry.id] = entry
    added = sum(feeds.add(store, entries.values(), replace=False))
    return Imported(added=added, known=len(entries) - added, refused=refused)


def list_feeds(store: Store) -> list[FeedHealth]:
    return feeds.health(store)


def remove_feed(store: Store, name: str) -> FeedHealth:
    """Removes a feed, given its id or its address as typed or listed. Its articles stay."""
    known, name = {feed.id: feed for feed in feeds.health(store)}, name.strip()
    matches = {name} & known.keys()
    if not matches:
        urls = _candidate_urls(name)
        matches = {_id(url) for url in urls} & known.keys()
        listed = {shown(url) for url in urls}
        matches = matches or {
            entry.id
            for entry in feeds.entries(store)
            if entry.id in known and listed & {entry.url, entry.site, known[entry.id].moved_to}
        }
    if not matches:
        raise InputError(f"No feed is {shown(name)!r}. `newsline feed list` shows them.")
    if len(matches) > 1:
        raise InputError(
            f"Several feeds match. Give one of these ids: {', '.join(sorted(matches))}"
        )
    feed = known[matches.pop()]
    erase(store, feed.id)
    return feed


def _candidate_urls(address: str) -> list[URL]:
    """Without a scheme, tries https and then http. With a password, it tries only https."""
    address = FEED_SCHEME.sub("", address.strip())
    if not address:
        raise InputError("it has no address")
    try:
        if SCHEME.match(address):
            return [web_url(address)]
        secure, plain = (web_url(f"{s}://{address.removeprefix('//')}") for s in ("https", "http"))
    except FetchError as error:
        raise InputError(str(error)) from error
    return [secure] if secure.userinfo else [secure, plain]


async def _discover(urls: list[URL], host: str | None, resolver: Resolver) -> tuple[URL, Found]:
    async with Client(resolver) as client:
        for url in urls:
            try:
                response = await client.get(url, CHECK_LIMITS, trusted_host=host, headers=ACCEPT)
                break
            except Unavailable as error:
                # A plain HTTP server may answer a TLS handshake with silence, as it waits for a
                # line to end. So with an explicit port, try http after a timeout as well.
                if url is urls[-1] or not (isinstance(error, NoConnection) or url.port):
                    raise
        return url, await find_feed(client, url, response, host)


def _id(url: URL) -> str:
    return hashlib.blake2b(str(anonymous(url)).encode(), digest_size=6).hexdigest()


def _entry(url: URL, host: str | None, title: str = "", site: URL | None = None) -> FeedEntry:
    return FeedEntry(
        id=_id(url),
        address=str(url),
        url=shown(url),
        site=shown(site) if site and site != url else None,
        # Feed readers use the address as the title of an untitled feed, so hide its secrets.
        title=(shown(title) if "://" in title else title)[:MAX_TITLE_CHARACTERS] or None,
        trusted_host=host,
    )

"""The feeds, their health, and the leases by which pollers share them."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct, json

from newsline.store.connection import Argument, Store

POLLER_SECONDS = 15  # a poller that has been silent for this long counts as gone

FeedCondition = Literal["healthy", "waiting", "failing", "refused", "unattended"]


class FeedEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the user added. Only `address` holds credentials."""

    id: str
    address: str
    url: str
    site: str | None = None  # the address that the user typed, if the feed was discovered from it
    title: str | None = None
    trusted_host: str | None = None


class FeedState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What polling has found. Only the holder of the lease writes it."""

    title: str | None = None
    location: str | None = None  # the URL after a move; `moved_to` is its display form
    moved_to: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    digest: str | None = None  # of the body, for servers without ETag or Last-Modified
    last_success: str | None = None
    last_error: str | None = None
    last_error_at: str | None = None
    failures: int = 0
    sent: int = 0
    teasers: int = 0
    last_page_error: str | None = None
    refused: int = 0
    last_refusal: str | None = None
    all_refused: bool = False  # of the items that the feed last had


class FeedHealth(Struct, frozen=True, kw_only=True):
    """A feed as users see it. It is `unattended` if no poller is running."""

    id: str
    state: FeedCondition
    url: str
    title: str | None
    moved_to: str | None
    last_success: str | None
    last_error: str | None
    last_error_at: str | None
    failures: int
    next_poll: str | None
    sent: int
    teasers: int
    last_page_error: str | None
    refused: int
    last_refusal: str | None


@dataclass(frozen=True)
class Lease:
    feed: FeedEntry
    state: FeedState
    token: str


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def add(store: Store, entries: Iterable[FeedEntry], *, replace: bool) -> list[bool]:
    """Returns whether each feed is new. Feeds that are added or replaced are due at once."""
    calls = [("add", entry.id, json.encode(entry), int(replace)) for entry in entries]
    return [bool(new) for new in _schedule(store, calls)]


def entries(store: Store) -> list[FeedEntry]:
    return [json.decode(entry, type=FeedEntry) for entry in store.call("HVALS", store.keys.feeds)]


def health(store: Store) -> list[FeedHealth]:
    """Returns every feed's health, sorted by URL."""
    keys, found = store.keys, sorted(entries(store), key=lambda entry: entry.url)
    if not found:
        return []
    ids = [entry.id for entry in found]
    has_poller, *replies = store.transact(
        [
            ("EXISTS", keys.polling),
            ("HMGET", keys.feed_states, *ids),
            ("ZMSCORE", keys.feeds_due, *ids),
            ("HMGET", keys.feed_leases, *ids),
        ]
    )
    return [
        _health(entry, _state(state), None if leased else timestamp(float(due) / 1000), has_poller)
        for entry, state, due, leased in zip(found, *replies, strict=True)
        if due is not None  # None if the feed was removed between the two reads
    ]


def mark_polling(store: Store) -> None:
    store.call("SET", store.keys.polling, 1, "EX", POLLER_SECONDS)


def hasten(store: Store, feeds: Iterable[str], seconds: float) -> None:
    """Brings each feed's next poll forward to at most `seconds` from now."""
    _schedule(store, [("hasten", feed, _milliseconds(seconds)) for feed in feeds])


def claim(store: Store, count: int, seconds: float) -> list[Lease]:
    """Leases up to `count` feeds that are due. A dead poller's are due when its leases expire."""
    token = secrets.token_hex(8)
    (claimed,) = _schedule(store, [("claim", token, count, _milliseconds(seconds))])
    return [Lease(json.decode(feed, type=FeedEntry), _state(at), token) for feed, at in claimed]


def renew(store: Store, leases: Sequence[Lease], seconds: float) -> list[bool]:
    """Extends the leases. Returns False for each feed that was removed or taken over."""
    calls = [("renew", lease.feed.id, lease.token, _milliseconds(seconds)) for lease in leases]
    return [bool(held) for held in _schedule(store, calls)]


def finish(store: Store, lease: Lease, state: FeedState, wait: float) -> None:
    call = ("release", lease.feed.id, lease.token, _milliseconds(wait), json.encode(state))
    _schedule(store, [call])


def give_back(store: Store, leases: Iterable[Lease]) -> None:
    _schedule(store, [("release", lease.feed.id, lease.token, 0) for lease in leases])


def schedule_keys(store: Store) -> list[str]:
    keys = store.keys
    return [keys.feeds, keys.feed_states, keys.feeds_due, keys.feed_leases]


def _schedule(store: Store, calls: Sequence[Sequence[Argument]]) -> list[Any]:
    keys = [*schedule_keys(store), store.keys.rebuilding]
    return store.run_script("feed_schedule.lua", [(keys, call) for call in calls])


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def _state(stored: bytes | None) -> FeedState:
    return json.decode(stored, type=FeedState) if stored else FeedState()


def _condition(state: FeedState) -> FeedCondition:
    if state.failures:
        return "failing"
    if state.all_refused or (state.refused and not state.sent):
        return "refused"
    return "healthy" if state.last_success else "waiting"


def _health(
    entry: FeedEntry, state: FeedState, next_poll: str | None, has_poller: bool
) -> FeedHealth:
    return FeedHealth(
        id=entry.id,
        state=_condition(state) if has_poller else "unattended",
        url=entry.url,
        title=state.title or entry.title,
        moved_to=state.moved_to,
        last_success=state.last_success,
        last_error=state.last_error,
        last_error_at=state.last_error_at,
        failures=state.failures,
        next_poll=next_poll,
        sent=state.sent,
        teasers=state.teasers,
        last_page_error=state.last_page_error,
        refused=state.refused,
        last_refusal=state.last_refusal,
    )

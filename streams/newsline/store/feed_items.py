"""What each feed has shown, and what was last sent under each article id.

Sending is announced before and confirmed after. So a poller that dies in between leaves the item
unseen, even if the feed goes back to the version before.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.store.connection import Argument, Store
from newsline.store.feeds import FeedState, Lease, schedule_keys
from newsline_models.errors import NewslineError

ABSENT_ITEMS_KEPT = 2000  # for each feed, besides those that it shows; an article mostly takes two


class LeaseLost(NewslineError):
    """The feed was removed, or another poller has taken it over."""


class Sent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    feed: str
    digest: str
    length: int  # of the text
    published: str | None = None
    updated: str | None = None  # as sent
    stated: str | None = None  # `updated` as the feed had it
    partial: bool = False
    confirmed: bool = False


@dataclass(frozen=True)
class History:
    """`linked` is whether the timelines know the id, be it from a file or a forgotten item."""

    sent: Sent | None = None
    linked: bool = False
    stored: bytes = b""


def sight(store: Store, lease: Lease, items: Sequence[str]) -> None:
    """Notes what the feed shows now, and forgets what it has not shown for longest."""
    _step(store, lease, "sight", [ABSENT_ITEMS_KEPT, *items])


def recall(store: Store, feed: str, items: Sequence[str]) -> dict[str, str]:
    """The digests of those that the feed has shown before; empty for one that was not confirmed."""
    digests = store.call("HMGET", store.keys.feed_items(feed), *items) if items else ()
    return {item: d.decode() for item, d in zip(items, digests, strict=True) if d is not None}


def histories(store: Store, articles: Collection[str]) -> dict[str, History]:
    keys = store.keys
    records, *linked = store.transact(
        [
            ("HMGET", keys.feed_articles, *articles),
            *(("HEXISTS", keys.articles, article) for article in articles),
        ]
    )
    return {
        article: History(record and json.decode(record, type=Sent), bool(known), record or b"")
        for article, record, known in zip(articles, records, linked, strict=True)
    }


def announce(
    store: Store,
    lease: Lease,
    state: FeedState,
    read: Mapping[str, History],
    sending: Mapping[str, Sent],
) -> bool:
    """False, with nothing written, if another feed has sent one of them since it was `read`."""
    arguments: list[Argument] = [json.encode(state)]
    for article, sent in sending.items():
        arguments += [article, read[article].stored, json.encode(sent)]
    return _step(store, lease, "announce", arguments)


def confirm(
    store: Store,
    lease: Lease,
    state: FeedState,
    digests: Mapping[str, str],
    sending: Mapping[str, Sent],
) -> None:
    """Makes the items count as seen: those that Kafka has, and those that needed no sending."""
    arguments: list[Argument] = [json.encode(state)]
    for article, digest in digests.items():
        sent = sending.get(article)
        records = map(json.encode, (sent, replace(sent, confirmed=True))) if sent else (b"", b"")
        arguments += [article, digest, *records]
    _step(store, lease, "confirm", arguments)


def remove_feed(store: Store, feed: str) -> None:
    _run(store, feed, ["remove", feed, ""])


def _step(store: Store, lease: Lease, name: str, arguments: Iterable[Argument]) -> bool:
    outcome = _run(store, lease.feed.id, [name, lease.feed.id, lease.token, *arguments])
    if outcome < 0:
        raise LeaseLost(lease.feed.url)
    return bool(outcome)


def _run(store: Store, feed: str, arguments: Sequence[Argument]) -> int:
    keys = store.keys
    own = [keys.feed_articles, keys.feed_items(feed), keys.feed_item_ages(feed)]
    (outcome,) = store.run_script("feed_items.lua", [([*schedule_keys(store), *own], arguments)])
    return int(outcome)

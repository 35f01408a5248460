"""Records the items that each feed has listed, and what was last sent under each article id.

A poller calls `announce` before it sends an item to Kafka, and `confirm` afterwards. If it dies in
between, the item counts as unseen and is sent at the next poll, even if the feed has gone back to
the previous version by then.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.formats.revisions import Registers
from newsline.store.articles import article_state_from
from newsline.store.connection import Argument, Store
from newsline.store.feeds import FeedState, Lease, schedule_keys
from newsline_models.errors import NewslineError

# Per feed, in addition to its current items. Most articles use three (see feeds/renames.py).
ABSENT_ITEMS_KEPT = 3000


class LeaseLost(NewslineError):
    """The feed was removed, or another poller has taken it over."""


class Sent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    feed: str
    digest: str
    length: int  # of the text
    published: str | None = None
    updated: str | None = None  # as sent
    stated: str | None = None  # `updated` as the feed stated it
    partial: bool = False
    confirmed: bool = False
    foreign: bool = False  # the feed is not served from the article's own site


@dataclass(frozen=True)
class History:
    """What is known of an article id.

    The link stage may have `registers` without there being a `sent` record, if the article came
    from a file or the record was forgotten. `stored` is the record's JSON as read.
    """

    sent: Sent | None = None
    registers: Registers | None = None
    stored: bytes = b""

    @property
    def retracted(self) -> bool:
        return self.registers is not None and not self.registers.visible


def sight(store: Store, lease: Lease, items: Sequence[str]) -> None:
    """Records the feed's current items, and forgets the oldest absent ones above the limit."""
    _step(store, lease, "sight", [ABSENT_ITEMS_KEPT, *items])


def recall(store: Store, feed: str, items: Sequence[str]) -> dict[str, str]:
    """Returns the digests of the items that the feed has listed before; "" if unconfirmed."""
    digests = store.call("HMGET", store.keys.feed_items(feed), *items) if items else ()
    return {item: d.decode() for item, d in zip(items, digests, strict=True) if d is not None}


def histories(store: Store, articles: Collection[str]) -> dict[str, History]:
    records = store.call("HMGET", store.keys.feed_articles, *articles)
    linked = store.read_fields(lambda shard: shard.articles, articles)
    return {
        article: History(
            record and json.decode(record, type=Sent),
            article_state_from(article, linked[article]).registers if linked[article] else None,
            record or b"",
        )
        for article, record in zip(articles, records, strict=True)
    }


def announce(
    store: Store,
    lease: Lease,
    state: FeedState,
    read: Mapping[str, History],
    sending: Mapping[str, Sent],
) -> bool:
    """Records what is about to be sent.

    Returns False and writes nothing if another feed has sent one of the articles since `read` was
    fetched.
    """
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
    """Marks items as seen: those that Kafka has accepted, and those that needed no sending."""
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

"""Decides what an item that is new or changed in its feed means for the article of that id."""

from __future__ import annotations

import hashlib
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from newsline.store.feed_items import History, Sent
from newsline_models.records import Article, instant

# A text near the length that marks a teaser may cross it by a small edit.
NEARLY_WHOLE = 0.8


def digest(*content: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(content), digest_size=10).hexdigest()


def item_digest(item: Article) -> str:
    """A teaser's `updated` may be the only sign that its page was edited."""
    return digest(_content_digest(item), item.partial, item.partial and item.updated)


def is_echo(item: Article, history: History, feed: str, *, first_sight: bool) -> bool:
    """Whether another feed has sent the article, and this one brings nothing newer or fuller."""
    sent = history.sent
    if sent is None or sent.feed == feed or not sent.confirmed:
        return False
    if sent.partial and not item.partial:
        return False
    if item.updated and sent.stated and instant(item.updated) != instant(sent.stated):
        return instant(item.updated) < instant(sent.stated)
    return first_sight


def is_downgrade(article: Article, history: History, feed: str) -> bool:
    sent = history.sent
    if not article.partial or sent is None or sent.partial:
        return False
    if sent.feed == feed and not sent.confirmed:  # the full text may never have reached Kafka
        return False
    return len(article.text) < NEARLY_WHOLE * sent.length


def revision(
    article: Article, history: History, feed: str, now: float
) -> tuple[Article, Sent] | None:
    """What to send and to note, or None if subscribers have that already, or better."""
    before = history.sent
    if before and before.published and article.published in (None, article.updated):
        # The reader falls back on `updated`, but an edit must not move the story's "yesterday".
        article = replace(article, published=before.published)
    content = _content_digest(article)
    same = before and before.confirmed and before.digest == content
    if same or is_downgrade(article, history, feed):
        return None
    updated = _rank(article, history, now)
    sent = Sent(
        feed=feed,
        digest=content,
        length=len(article.text),
        published=article.published,
        updated=updated,
        stated=article.updated,
        partial=article.partial,
    )
    return replace(article, updated=updated), sent


def _content_digest(article: Article) -> str:
    """Not the source, which is the feed's title and may hold the time or an unread count."""
    return digest(article.title, article.text, article.url, article.published)


def _rank(article: Article, history: History, now: float) -> str | None:
    """An `updated` that outranks all before it. The feed's may stand still, vanish or go back."""
    first = not history.sent and not history.linked
    if first and (article.updated is None or instant(article.updated) <= now):
        return article.updated
    if history.sent and history.sent.updated:
        now = max(now, instant(history.sent.updated) + 0.001)
    return datetime.fromtimestamp(now, UTC).isoformat(timespec="microseconds")

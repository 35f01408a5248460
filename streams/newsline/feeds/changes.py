"""Decides whether a new or changed feed item is sent as a revision of its article."""

from __future__ import annotations

import hashlib
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from newsline.formats.revisions import has_content_of
from newsline.store.feed_items import History, Sent
from newsline_models.records import Article, instant

# A teaser is a downgrade only below this share of the full text's length. A text near the teaser
# length limit can cross that limit through a small edit.
MIN_LENGTH_SHARE = 0.8


def digest(*content: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(content), digest_size=10).hexdigest()


def item_digest(item: Article) -> str:
    """Includes `updated` for a teaser, as that may be the only sign that its page was edited."""
    return digest(_content_digest(item), item.partial, item.partial and item.updated)


def is_echo(item: Article, history: History, feed: str, *, first_sight: bool) -> bool:
    """Whether another feed has sent the article, and this item is neither newer nor fuller."""
    sent = history.sent
    if sent is None or sent.feed == feed or not sent.confirmed:
        return False
    if sent.partial and not item.partial:
        return False
    if item.updated and sent.stated and instant(item.updated) != instant(sent.stated):
        return instant(item.updated) < instant(sent.stated)
    return first_sight


def is_claim(item: Article, history: History, feed: str) -> bool:
    """Whether the item would change an article that came from another feed, or from a file."""
    if (sent := history.sent) is None:
        return bool(history.registers and not has_content_of(history.registers.revision, item))
    return sent.feed != feed and sent.digest != _content_digest(item)


def is_downgrade(article: Article, history: History, feed: str) -> bool:
    sent = history.sent
    if not article.partial or sent is None or sent.partial:
        return False
    if sent.feed == feed and not sent.confirmed:  # the full text may never have reached Kafka
        return False
    return len(article.text) < MIN_LENGTH_SHARE * sent.length


def revision(
    article: Article, history: History, feed: str, now: float
) -> tuple[Article, Sent] | None:
    """Returns the article to send and the record to store.

    Returns None if the same content, or a fuller text, has been sent already.
    """
    before = history.sent
    if before and before.published and article.published in (None, article.updated):
        # The feed reader uses `updated` when `published` is missing. Keep the earlier date, or an
        # edit would change which day "yesterday" means in the story.
        article = replace(article, published=before.published)
    content = _content_digest(article)
    same = before and before.confirmed and before.digest == content
    if same or is_downgrade(article, history, feed):
        return None
    updated = _next_updated(article, history, now)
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
    """Omits `source`: it is the feed's title, which may contain the time or an unread count."""
    return digest(article.title, article.text, article.url, article.published)


def _next_updated(article: Article, history: History, now: float) -> str | None:
    """Returns an `updated` later than any sent before. The feed's may stall, vanish or go back."""
    first = not history.sent and not history.registers
    if first and (article.updated is None or instant(article.updated) <= now):
        return article.updated
    if history.sent and history.sent.updated:
        now = max(now, instant(history.sent.updated) + 0.001)
    return datetime.fromtimestamp(now, UTC).isoformat(timespec="microseconds")

"""Reads articles from RSS, Atom and JSON Feed. Nothing here uses the network or the clock."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from urllib.parse import urljoin

from newsline.sources.aggregators import WEB_ADDRESS, host_of, unwrapped_items
from newsline.sources.dialect import Dialect
from newsline.sources.feed_formats import Channel, Item, read_channel
from newsline.sources.markup import plain_line, plain_text
from newsline.sources.record import article_from_fields, digest
from newsline.sources.shared_ids import SPLIT, with_own_ids
from newsline.sources.teasers import without_marks
from newsline.sources.times import day_in_address
from newsline_models.errors import InputError
from newsline_models.records import Article

# RSS has one element for both teasers and whole texts, so only the length tells them apart.
TEASER_CHARACTERS = 1000
MAX_GUID_CHARACTERS = 1000
CUT_OFF = "the feed is cut off before its end, so only its whole items were read"


@dataclass(frozen=True)
class Feed:
    """`warnings` reports dates left out and shared ids. A feed that `is_cut` lacks its end."""

    title: str
    items: list[Article | InputError]
    warnings: tuple[str, ...] = ()
    is_cut: bool = False


def read_feed(
    content: bytes,
    url: str | None = None,
    content_type: str | None = None,
    *,
    dialect: Dialect | None = None,
) -> Feed:
    """`url` resolves relative links. Ids never depend on it, so a saved copy gets the same ids."""
    channel = read_channel(content, content_type)
    dialect = (dialect or Dialect()).unmapped()
    links = Counter(item.link for item in channel.items)
    items: list[Article | InputError] = []
    restored = unwrapped_items(channel.items)
    for number, item in enumerate(channel.items, start=1):
        own_link = links[item.link] == 1 and item.link != channel.link
        name = _id(channel, item.guid or (item.link if own_link else "") or _fingerprint(item))
        try:
            fields = _fields(channel, restored[number - 1], url or channel.link)
            items.append(article_from_fields(fields, name, dialect, strict_times=False))
        except InputError as error:
            items.append(InputError(f"item {number}: {error}"))
    _separate_shared_ids(items, dialect)
    return Feed(plain_line(channel.title), items, tuple(dialect.remarks.lines()), channel.is_cut)


def _separate_shared_ids(items: list[Article | InputError], dialect: Dialect) -> None:
    groups: dict[str, dict[int, Article]] = defaultdict(dict)
    for index, item in enumerate(items):
        if isinstance(item, Article):
            groups[item.id][index] = item
    for id_, group in groups.items():
        for index, item in zip(group, with_own_ids(list(group.values())), strict=True):
            items[index] = item
            if item.id != id_:
                dialect.remarks.add(SPLIT, repr(id_[:100]))


def _fields(channel: Channel, item: Item, base: str) -> dict[str, object]:
    content = plain_text(item.content)
    text, cut = without_marks(content or plain_text(item.summary))
    return {
        "title": plain_line(item.title),
        "text": text,
        "url": _absolute(item.link, base),
        "source": plain_line(item.source or channel.title) or host_of(channel.link),
        "published": item.published or item.updated or day_in_address(item.link),
        # No fallback to `published`: an edit that moved that back would lose to the first copy.
        "updated": item.updated,
        "partial": cut or (not content and len(text) < TEASER_CHARACTERS),
    }


def _id(channel: Channel, guid: str) -> str:
    """A guid that is a URL on the feed's own site is the id. Others get a per-feed prefix."""
    site = host_of(channel.link)
    if len(guid) > MAX_GUID_CHARACTERS:
        guid = digest(guid)
    if site and host_of(guid) == site:
        return guid
    return f"{site or 'feed'}:{digest(channel.link, channel.id or channel.title)[:10]}:{guid}"


def is_own_site(article_id: str, feed_host: str) -> bool:
    """Whether a feed from this host belongs to the site that the article's id names."""
    site = (host_of(article_id) or article_id).partition(":")[0]
    return "." in site and f".{feed_host.lower()}".endswith(f".{site}")


def _fingerprint(item: Item) -> str:
    """Uses the title rather than the text if it can, so that a corrected text is a revision."""
    title = plain_line(item.title)
    return digest(title or plain_text(item.content or item.summary), plain_line(item.published))


def _absolute(link: str, base: str) -> str | None:
    try:
        address = urljoin(base, link) if link else ""
    except ValueError:
        return None
    return address if WEB_ADDRESS.match(address) else None

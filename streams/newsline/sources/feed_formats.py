"""Parses RSS, Atom and JSON Feed into one structure, leaving the values as published."""

from __future__ import annotations

import html
import io
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from newsline.sources.record import clean_id
from newsline_models.errors import InputError

NOT_A_FEED = "it is not an RSS, Atom or JSON feed"
JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")
# feedparser drops external and nested entities, but would expand a long one without limit.
LONG_ENTITY = re.compile(rb'<!ENTITY\s+\w+\s+"[^"]{200}')
# It also reads "R&D" as "R&D;", and may mistake a picture's caption for the text.
BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
CAPTION_TAG = re.compile(rb"(</?media:)description\b")
CDATA = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)
FEED_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|rdf)\s*>", re.IGNORECASE)
ITEM_END = re.compile(rb"</(?:\w+:)?(?:item|entry)\s*>", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    """`title`, `content` and `summary` are HTML."""

    guid: str
    link: str
    title: str
    content: str
    summary: str
    published: str
    updated: str
    source: str = ""


@dataclass(frozen=True)
class Channel:
    """`link` is the address of the site, not of the feed.

    If the document `is_cut` short, `items` has only those that are whole.
    """

    id: str
    link: str
    title: str
    items: list[Item]
    is_cut: bool = False


def read_channel(content: bytes, content_type: str | None) -> Channel:
    return _json_feed(content) if JSON_START.match(content) else _xml_feed(content, content_type)


def _xml_feed(content: bytes, content_type: str | None) -> Channel:
    import feedparser

    if LONG_ENTITY.search(content.replace(b"\0", b"")):
        raise InputError("it declares a long XML entity, which could fill the memory")
    # Without a charset in the header, the document's own declaration counts.
    charset = content_type and "charset" in content_type.lower()
    try:
        parsed = feedparser.parse(
            io.BytesIO(_repaired(content)),  # feedparser would treat a string or bytes as a path
            response_headers={"content-type": content_type if charset else "application/xml"},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
    except Exception as error:  # its lenient parser fails in many ways on what is not XML
        raise InputError(f"{NOT_A_FEED}: {error}") from error
    if not parsed.get("version") and not parsed.entries:
        raise InputError(NOT_A_FEED)
    if parsed.bozo and not parsed.entries and not _text(parsed.feed, "title"):
        raise InputError(f"the feed is broken: {parsed.bozo_exception}")
    items = [_xml_item(entry) for entry in parsed.entries]
    # The lenient parser closes what is open, and half an item would pass for a correction.
    markup = CDATA.sub(b"", content.replace(b"\0", b""))
    if is_cut := bool(parsed.bozo) and not FEED_END.search(markup):
        items = items[: len(ITEM_END.findall(markup))]
    feed = parsed.feed
    return Channel(_text(feed, "id"), _text(feed, "link"), _text(feed, "title"), items, is_cut)


def _repaired(content: bytes) -> bytes:
    if b"\0" in content[:4]:  # UTF-16, whose bytes these patterns would break
        return content
    content = CAPTION_TAG.sub(rb"\1caption", content.lstrip())
    return BARE_AMPERSAND.sub(lambda match: match[1] or b"&amp;", content)


def _xml_item(entry: Any) -> Item:
    stated = dict(entry)  # feedparser's own lookup falls back from `updated` to `published`
    link, guid = _text(stated, "feedburner_origlink") or _text(stated, "link"), _text(stated, "id")
    contents = [_text(one, "value") for one in stated.get("content", ())]
    return Item(
        guid=guid,
        # If an item has no link, feedparser uses the guid as one, even if it is not a URL.
        link="" if link == guid and "/" not in link else link,
        title=_text(stated, "title"),
        content=max(contents, key=len, default=""),
        summary=_text(stated, "summary"),
        published=_text(stated, "published") or _text(stated, "created"),
        updated=_text(stated, "updated"),
        source=_text(stated.get("source"), "title") or _text(stated, "news_source"),  # Bing's
    )


def _json_feed(content: bytes) -> Channel:
    try:
        feed = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{NOT_A_FEED}: {error}") from error
    if not isinstance(feed.get("items"), list) or "jsonfeed.org" not in _text(feed, "version"):
        raise InputError(f"{NOT_A_FEED}: JSON Feed needs `version` and `items`")
    items = [_json_item(item) for item in feed["items"]]
    return Channel(
        _text(feed, "feed_url"), _text(feed, "home_page_url"), _text(feed, "title"), items
    )


def _json_item(item: object) -> Item:
    return Item(
        guid=_text(item, "id"),
        link=_text(item, "url") or _text(item, "external_url"),
        title=_text(item, "title"),
        content=html.escape(_text(item, "content_text")) or _text(item, "content_html"),
        summary=html.escape(_text(item, "summary")),
        published=_text(item, "date_published"),
        updated=_text(item, "date_modified"),
    )


def _text(holder: object, key: str) -> str:
    value = holder.get(key) if isinstance(holder, Mapping) else None
    return clean_id(str(value)) if isinstance(value, str | int) else ""

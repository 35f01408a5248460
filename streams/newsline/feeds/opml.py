"""Reads the list of feeds that a feed reader exports."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from lxml import etree  # type: ignore[import-untyped, unused-ignore]

from newsline_models.errors import InputError

MAX_OPML_BYTES = 16 * 2**20
# Exports often leave the & in a URL unescaped, and a lenient parser would drop what follows it.
BARE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
FEED_OUTLINES = ("rss", "atom")


@dataclass(frozen=True)
class Outline:
    """`address` is empty if the entry is marked as a feed but has no URL."""

    line: int
    title: str
    address: str


def read_opml(content: bytes) -> list[Outline]:
    """Returns the feed entries, including those inside folders."""
    if len(content) > MAX_OPML_BYTES:
        raise InputError(f"it is larger than {MAX_OPML_BYTES // 2**20} MB")
    outlines = []
    for element in _parse(content).iter(etree.Element):
        if _name(element.tag) != "outline":
            continue
        fields = {_name(name): value.strip() for name, value in element.items()}
        is_feed = fields.get("type", "").lower() in FEED_OUTLINES and not len(element)
        address = fields.get("xmlurl") or (fields.get("url") or fields.get("htmlurl", "")) * is_feed
        if address or is_feed or ("xmlurl" in fields and not len(element)):
            title = fields.get("title") or fields.get("text", "")
            outlines.append(Outline(element.sourceline, title, address))
    return outlines


def _parse(content: bytes) -> Any:
    if content.startswith(UTF16_MARKS):
        content = DECLARATION.sub("", content.decode("utf-16", errors="replace")).encode()
    # This also turns every XML entity reference into plain text, so none is expanded.
    content = BARE_AMPERSAND.sub(b"&amp;", content.removeprefix(b"\xef\xbb\xbf").lstrip())
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.LxmlError:
        root = None
    if root is None or _name(root.tag) != "opml":
        raise InputError("it is not OPML. Export the subscriptions from your feed reader")
    return root


def _name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()

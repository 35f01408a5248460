"""Undoes what aggregators, such as Google News, do to the items that they pass on."""

from __future__ import annotations

import base64
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from newsline.sources.feed_formats import Item
from newsline.sources.fields import fold
from newsline.sources.headlines import last_part, without_publisher
from newsline.sources.markup import plain_line

WEB_ADDRESS = re.compile("https?://", re.IGNORECASE)
TARGET_PARAMETERS = frozenset({"url", "u", "q", "target", "dest", "destination", "to"})
# Some of Google News's links end in a protobuf message, in base64, that holds the address.
ENCODED_TARGET = re.compile(r"/articles/(CBM[\w-]+)$", re.ASCII)
ADDRESS_IN_BYTES = re.compile(rb"https?://[!-~]+")
MAX_WRAPPINGS = 3
NAME_WORD = r"(?:[A-Z0-9][\w.&'’!-]*|[\w-]+(?:\.[a-z]{2,})+)"
PUBLISHER = re.compile(rf"{NAME_WORD}(?: (?:{NAME_WORD}|of|the|and|&)){{0,5}}(?<!\.\.\.)")
LINK = r"<a\b[^<>]*>(?P<headline>(?:[^<]|</?(?:b|em|i|strong)>){1,400})</a>"
LISTED_LINK = re.compile(
    rf"<li\b[^<>]*>\s*(?:<(?:b|strong)>)?{LINK}(?P<rest>(?:[^<]|<(?!/?li\b)){{0,300}})</li>",
    re.IGNORECASE,
)
CREDITED_LINK = re.compile(
    rf"{LINK}(?:\s|&nbsp;){{0,9}}(?:<font\b[^<>]*>(?P<publisher>[^<]{{1,100}})</font>)?",
    re.IGNORECASE,
)
MIN_HEADLINE_WORDS = 3


def unwrapped_items(items: Sequence[Item]) -> list[Item]:
    """Gives each item its publisher's address and name, and its headline and text alone."""
    targets = [unwrapped(item.link) for item in items]
    tails = [_tail(item) for item, to in zip(items, targets, strict=True) if to != item.link]
    # One headline may end in " - Report". If most end in some name, the aggregator has added it.
    is_usual = 2 * sum(map(bool, tails)) > len(tails)
    return [_restored(item, to, is_usual) for item, to in zip(items, targets, strict=True)]


def _restored(item: Item, target: str, is_tail_usual: bool) -> Item:
    title = plain_line(item.title)
    source = item.source or _credited(item.summary or item.content, title)
    if not source and target != item.link:
        tail, site = _tail(item), host_of(target)
        is_name = is_tail_usual and not any(map(str.isdigit, tail.split()[1:-1]))
        source = tail if tail and (is_name or _resembles(tail, site)) else site
    headline = without_publisher(title, plain_line(source))
    content, summary = (_without_headlines(one, headline) for one in (item.content, item.summary))
    return replace(item, link=target, source=source, content=content, summary=summary)


def unwrapped(link: str) -> str:
    """Returns the address that a redirecting link carries, or else the link."""
    with suppress(ValueError):
        for _ in range(MAX_WRAPPINGS):
            parts = urlsplit(link)
            values = (value for name, value in parse_qsl(parts.query) if name in TARGET_PARAMETERS)
            carried = (one for one in (*values, _decoded(parts.path)) if host_of(one))
            link = next((one for one in carried if host_of(one) != host_of(link)), link)
    return link


def _decoded(path: str) -> str:
    encoded = ENCODED_TARGET.search(path)
    found = encoded and ADDRESS_IN_BYTES.search(base64.urlsafe_b64decode(f"{encoded[1]}=="))
    return found[0].decode() if found else ""


def host_of(address: str) -> str:
    with suppress(ValueError):
        if WEB_ADDRESS.match(address):
            return urlsplit(address).netloc.lower().removeprefix("www.")
    return ""


def _tail(item: Item) -> str:
    _, tail = last_part(plain_line(item.title))
    return tail if len(tail) < 100 and PUBLISHER.fullmatch(tail) else ""


def _resembles(name: str, site: str) -> bool:
    labels = [fold(label) for label in site.split(".")[:-1] if len(label) > 2]
    initials = "".join(word[0] for word in name.removeprefix("The ").lower().split())
    return any(label in fold(name) or fold(name) in label or label == initials for label in labels)


def _credited(markup: str, title: str) -> str:
    """Returns the publisher that the description names after the linked headline."""
    link = CREDITED_LINK.search(markup, 0, 4000)
    publisher = plain_line(link["publisher"] or "") if link else ""
    return publisher if without_publisher(title, publisher) != title else ""


def _without_headlines(markup: str, own: str) -> str:
    """Drops the item's own linked headline, and lists of links to other stories."""

    def is_headline(entry: re.Match[str]) -> bool:
        headline, rest = plain_line(entry["headline"]), plain_line(entry["rest"]).strip("-–—|(), ")
        is_alone = not rest or "<font" in entry["rest"] or bool(PUBLISHER.fullmatch(rest))
        return is_alone and (headline == own or len(headline.split()) >= MIN_HEADLINE_WORDS)

    markup = LISTED_LINK.sub(lambda entry: "" if is_headline(entry) else entry[0], markup)
    first = CREDITED_LINK.match(markup.lstrip())
    if first and plain_line(first["headline"]) == own:
        rest = markup.lstrip()[first.end() :]
        return rest if first["publisher"] or not plain_line(rest) else markup
    return markup

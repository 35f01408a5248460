"""Reads an article's metadata from a page's schema.org data, meta tags and visible text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain
from typing import Any
from urllib.parse import urljoin, urlsplit

from newsline.sources.markup import plain_line, plain_text
from newsline.sources.times import DateOrder, day_in_address, is_plausible, read_time
from newsline_models.errors import InputError

ARTICLE_TYPE = re.compile("Article|Posting|Report")
PUBLISHED_TAGS = (
    *("article:published_time", "og:article:published_time", "datepublished", "parsely-pub-date"),
    *("pubdate", "publishdate", "publish-date", "dc.date.issued", "dcterms.issued", "dc.date"),
    "date",
)
UPDATED_TAGS = ("article:modified_time", "datemodified", "og:updated_time")
# Parts to ignore when looking for a visible date: they show today's date or another article's.
NOT_THE_DATE = "//script | //style | //nav | //aside | //body/footer | //body/header[not(.//h1)]"
WRITTEN_DAY = re.compile(
    r"\b(?:\d\d?(?:st|nd|rd|th)? [A-Z][a-z]{2,8}\.?,? \d{4}"
    r"|[A-Z][a-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}"
    r"|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})\b"
)
BYLINE_CHARACTERS = 100
AFTER_HEADLINE = "(//h1)[1]/following::text()[normalize-space()][position() < 40]"
SEPARATOR = " [|–—-] "


@dataclass(frozen=True)
class PageFacts:
    """The times are unparsed, as the page wrote them."""

    title: str
    url: str
    source: str
    published: str
    updated: str
    body: str


def page_facts(tree: Any, url: str | None, order: DateOrder | None) -> PageFacts:
    story, meta = _linked_data(tree), _meta_tags(tree)
    canonical = [*tree.xpath("//link[@rel='canonical']/@href"), meta.get("og:url", "")]
    address = _address(canonical, url or "")
    stated = [_string(story, "datePublished"), *(meta.get(tag, "") for tag in PUBLISHED_TAGS)]
    updated = [_string(story, "dateModified"), *(meta.get(tag, "") for tag in UPDATED_TAGS)]
    source = plain_line(meta.get("og:site_name") or _string(story.get("publisher"), "name"))
    return PageFacts(
        title=_title(tree, _string(story, "headline"), meta.get("og:title", ""), source),
        url=address,
        source=source or urlsplit(address).netloc.removeprefix("www."),
        published=_best_time(chain(stated, _shown_days(tree, address)), order),
        updated=_best_time(updated, order),
        body=plain_text(_string(story, "articleBody")),
    )


def _title(tree: Any, headline: str, shared: str, site: str) -> str:
    """Chooses the title. The <h1> alone is not enough: on many sites it is the site's name."""
    headings = [" ".join(one.text_content().split()) for one in tree.iter("h1")]
    stated = map(plain_line, (shared, headline, tree.findtext(".//title") or ""))
    title = next((one for one in stated if one and one != site), "")
    title = re.sub(f"{SEPARATOR}{re.escape(site)}$", "", title)
    if title and title in (*headings, plain_line(headline)):
        return title
    # In "Heading | Something", the other part is the name of the site or its section.
    parts = re.split(SEPARATOR, title)
    heading = max((one for one in headings if one in parts), key=len, default="")
    if heading and heading == max(parts, key=len):
        return heading
    return title or next(iter(headings), "")


def _address(canonical: Iterable[str], url: str) -> str:
    for link in (*canonical, url):
        with suppress(ValueError):
            parts = urlsplit(address := urljoin(url, link.strip()))
            # Some sites name their home page as the canonical form of every article.
            is_page = parts.path.strip("/") or parts.query or link == url
            if link.strip() and parts.scheme in ("http", "https") and is_page:
                return address
    return ""


def _best_time(candidates: Iterable[str], order: DateOrder | None) -> str:
    """Returns the first valid time, or else the first candidate, so that its error is reported."""
    first = ""
    for one in filter(str.strip, candidates):
        first = first or one
        with suppress(InputError):
            if is_plausible(read_time(one, order)):
                return one
    return first


def _shown_days(tree: Any, address: str) -> Iterator[str]:
    """Yields dates from the byline and URL. Dates in sentences belong to events, not the page."""
    page = deepcopy(tree)
    for element in page.xpath(NOT_THE_DATE):
        element.drop_tree()
    yield from page.xpath("(//article//time/@datetime | //h1/following::time/@datetime)[1]")
    pieces = page.xpath(AFTER_HEADLINE)
    marked = page.xpath("//body//*[contains(@class, 'date') or contains(@class, 'byline')]/text()")
    for piece in (*pieces, *marked):
        line = " ".join(piece.split())
        is_prose = len(line) > BYLINE_CHARACTERS or (line.endswith(".") and not line.endswith("m."))
        if not is_prose and "©" not in line and (day := WRITTEN_DAY.search(line)):
            yield day[0]
            break
    yield day_in_address(address)


def _meta_tags(tree: Any) -> dict[str, str]:
    tags: dict[str, str] = {}
    for tag in tree.xpath("//meta[@content] | //*[@itemprop][@datetime or @content]"):
        for key in filter(None, map(tag.get, ("property", "name", "itemprop"))):
            tags.setdefault(key.lower(), tag.get("content") or tag.get("datetime") or "")
    return tags


def _linked_data(tree: Any) -> dict[str, object]:
    nodes: list[dict[str, object]] = []
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            nodes += _nodes(json.loads(script, strict=False))
    articles = (node for node in nodes if ARTICLE_TYPE.search(str(node.get("@type"))))
    return next(articles, None) or next((node for node in nodes if "datePublished" in node), {})


def _nodes(data: object) -> Iterator[dict[str, object]]:
    if isinstance(data, list):
        for one in data:
            yield from _nodes(one)
    elif isinstance(data, dict):
        yield data
        yield from _nodes([data.get("@graph"), data.get("mainEntity")])


def _string(node: object, key: str) -> str:
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, str) else ""

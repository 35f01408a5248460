"""Reads an article's metadata from a page's schema.org data, meta tags and visible text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any
from urllib.parse import urljoin, urlsplit

from newsline.sources.markup import plain_line, plain_text
from newsline.sources.pages.address import page_address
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
NOT_THE_DATE = ("script", "style", "nav", "aside")
PAGE_FRAME = "/html/body/*[self::footer or self::header[not(.//h1)]]"
WRITTEN_DAY = re.compile(
    r"\b(?:\d\d?(?:st|nd|rd|th)? [A-Z][a-z]{2,8}\.?,? \d{4}"
    r"|[A-Z][a-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}"
    r"|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})\b"
)
BYLINE_CHARACTERS = 100
AFTER_HEADLINE = "(//h1)[1]/following::text()[normalize-space()][position() < 40]"
SEPARATOR = " [|–—-] "
LIST_TYPE = re.compile("CollectionPage|SearchResultsPage|ProfilePage")
NEXT_PAGE = re.compile(r"(?:\.html?)?(?:[/_-]|/page/|[?&](?:page|p|pg)=)2(?:/|\.html?)?")


@dataclass(frozen=True)
class PageFacts:
    """The times are unparsed, as the page wrote them."""

    title: str
    url: str
    source: str
    published: str
    updated: str
    body: str
    word_count: int  # 0 if the page does not say
    updates: list[dict[str, object]]  # a live blog's posts
    is_article: bool  # the metadata describes one story
    is_collection: bool
    is_live: bool
    is_locked: bool
    has_next_page: bool


def page_facts(tree: Any, url: str | None, order: DateOrder | None) -> PageFacts:
    nodes, meta = _linked_data(tree), _meta_tags(tree)
    articles = [node for node in nodes if ARTICLE_TYPE.search(str(node.get("@type")))]
    story = next(iter(articles), None) or next((one for one in nodes if "datePublished" in one), {})
    canonical = [*tree.xpath("//link[@rel='canonical']/@href"), meta.get("og:url", "")]
    address = page_address(canonical, url or "")
    stated = [string(story, "datePublished"), *(meta.get(tag, "") for tag in PUBLISHED_TAGS)]
    updated = [string(story, "dateModified"), *(meta.get(tag, "") for tag in UPDATED_TAGS)]
    source = plain_line(meta.get("og:site_name") or string(story.get("publisher"), "name"))
    # A page may describe its story twice, and the stories that it links to as well.
    own = [story, *(one for one in articles if one.get("headline") == story.get("headline"))]
    types = " ".join([*(str(one.get("@type")) for one in nodes), *tree.xpath("//@itemtype")])
    is_single = len(own) > len(articles) > 0 or "article:published_time" in meta
    count = str(story.get("wordCount"))
    return PageFacts(
        title=_title(tree, string(story, "headline"), meta.get("og:title", ""), source),
        url=address,
        source=source or urlsplit(address).netloc.removeprefix("www."),
        published=_best_time(chain(stated, _shown_days(tree, address)), order),
        updated=_best_time(updated, order),
        body=max(*map(body_of, own), body_of({"articleBody": meta.get("articlebody")}), key=len),
        word_count=int(count) if count.isdecimal() and len(count) < 7 else 0,
        updates=[one for node in articles for one in _nodes(node.get("liveBlogUpdate"))],
        is_article=is_single,
        is_collection=bool(LIST_TYPE.search(types)),
        is_live="LiveBlogPosting" in types,
        is_locked=_is_locked(own, meta),
        has_next_page=_has_next_page(tree, address),
    )


def body_of(node: dict[str, object]) -> str:
    body = node.get("articleBody") or node.get("text")
    parts = [one for one in (body if isinstance(body, list) else [body]) if isinstance(one, str)]
    text = "\n".join(parts)
    # A line break after a sentence ends a paragraph. Elsewhere it only wraps the line.
    return plain_text(re.sub(r"(?<=[.!?”\"]) ?\r?\n", "\n\n", text))


def string(node: object, key: str) -> str:
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, str) else ""


def _is_locked(nodes: list[dict[str, object]], meta: dict[str, str]) -> bool:
    parts = [part for node in nodes for part in _nodes([node, node.get("hasPart")])]
    flags = [meta.get("isaccessibleforfree"), *(one.get("isAccessibleForFree") for one in parts)]
    is_paid = any(str(flag).lower().endswith("false") for flag in flags)
    return is_paid or meta.get("article:content_tier") == "locked"


def _has_next_page(tree: Any, address: str) -> bool:
    """Blogs also use rel="next" for the next story, so the link must be this page's second."""
    stem = re.sub(r"/$|\.html?$", "", address)
    for link in tree.xpath("//*[@rel='next']/@href"):
        with suppress(ValueError):
            target = urljoin(address, link)
            rest = target.removeprefix(stem).replace("/?", "?")
            if stem and target.startswith(stem) and NEXT_PAGE.fullmatch(rest):
                return True
    return False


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
    from lxml import etree  # type: ignore[import-untyped, unused-ignore]

    page = deepcopy(tree)
    etree.strip_elements(page, *NOT_THE_DATE, with_tail=False)
    for element in page.xpath(PAGE_FRAME):
        element.clear(keep_tail=True)
    yield from islice(_shown_times(page), 1)
    pieces = page.xpath(AFTER_HEADLINE)
    marked = page.xpath("//body//*[contains(@class, 'date') or contains(@class, 'byline')]/text()")
    for piece in (*pieces, *marked):
        if piece.is_text and piece.getparent().tag == "time" and _is_in_sentence(piece.getparent()):
            continue
        line = " ".join(piece.split())
        is_prose = len(line) > BYLINE_CHARACTERS or (line.endswith(".") and not line.endswith("m."))
        if not is_prose and "©" not in line and (day := WRITTEN_DAY.search(line)):
            yield day[0]
            break
    yield day_in_address(address)


def _shown_times(page: Any) -> Iterator[str]:
    is_below_headline = False
    for element in page.iter("h1", "time"):
        is_below_headline |= element.tag == "h1"
        is_placed = is_below_headline or next(element.iterancestors("article"), None) is not None
        if is_placed and element.get("datetime") and not _is_in_sentence(element):
            yield element.get("datetime")


def _is_in_sentence(time: Any) -> bool:
    after = (time.tail or "").strip()
    return len(after.split()) > 4 and after.endswith(".") and not after.endswith("m.")


def _meta_tags(tree: Any) -> dict[str, str]:
    tags: dict[str, str] = {}
    for tag in tree.xpath("//*[@content or @datetime][self::meta or @itemprop]"):
        for key in filter(None, map(tag.get, ("property", "name", "itemprop"))):
            tags.setdefault(key.lower(), tag.get("content") or tag.get("datetime") or "")
    return tags


def _linked_data(tree: Any) -> list[dict[str, object]]:
    nodes: list[dict[str, object]] = []
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            nodes += _nodes(json.loads(script, strict=False))
    return nodes


def _nodes(data: object) -> Iterator[dict[str, object]]:
    if isinstance(data, list):
        for one in data:
            yield from _nodes(one)
    elif isinstance(data, dict):
        yield data
        yield from _nodes([data.get("@graph"), data.get("mainEntity")])

"""Extracts the article from a web page. Nothing here uses the network."""

from __future__ import annotations

import re
from typing import Any

from newsline.sources.dialect import Dialect
from newsline.sources.page_facts import WRITTEN_DAY, page_facts
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError
from newsline_models.records import MAX_ARTICLE_CHARACTERS, Article

MAX_PAGE_BYTES = 16 * 2**20
MIN_WORDS = 8  # "Page not found" and "Please enable JavaScript" are not articles
PROSE_CHARACTERS = 60
NO_ARTICLE = "the page holds no article"
# lxml refuses an XML declaration in a string. It parses control characters, but then fails when it
# moves text that contains them.
NOT_FOR_LXML = re.compile(
    r"^\s*<\?xml[^>]*>|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#0*(?:[12]?\d|3[01]|6553[45])(?!\d);?"
    r"|&#[xX]0*(?:1?[\da-fA-F]|[fF]{3}[eEfF])(?![\da-fA-F]);?"
)
# Well above the article limit, as a page holds more than its story. Larger pages extract slowly.
MAX_PAGE_CHARACTERS = 5 * MAX_ARTICLE_CHARACTERS
COMMENT_SECTION = re.compile(
    r"(?:(?<![a-z])(?:comment|disqus)|Comment)(?:s|box|list|section)?(?![a-z])"
)
NOT_THE_STORY = "//nav | //aside | //figcaption | //script | //style | //template"
# A side bar that was never closed swallows the rest of the page.
AROUND_THE_STORY = "(//aside | //nav)[.//h1 or .//main or .//article[count(.//p) > 4]]"
STORY_PARTS = "descendant-or-self::*[self::h1 or self::main or @itemprop='articleBody']"


def page_articles(
    content: bytes,
    url: str | None = None,
    content_type: str | None = None,
    *,
    dialect: Dialect | None = None,
    default_id: str = "",
) -> list[Article]:
    return [read_page(content, url, content_type, dialect=dialect, default_id=default_id)]


def read_page(
    content: bytes,
    url: str | None = None,
    content_type: str | None = None,
    *,
    dialect: Dialect | None = None,
    default_id: str = "",
) -> Article:
    """The id is the page's canonical address, else `url`, else `default_id`."""
    if len(content) > MAX_PAGE_BYTES:
        raise InputError(f"the page is over the limit of {MAX_PAGE_BYTES // 2**20} MB")
    tree = _parse(content, content_type)
    dialect = (dialect or Dialect()).unmapped()
    facts = page_facts(tree, url, dialect.date_order)
    text = _story(tree, facts.title) or facts.body
    if len(text.split()) < MIN_WORDS and text.isascii():
        raise InputError(NO_ARTICLE)
    fields = {
        "title": facts.title,
        "text": text,
        "url": facts.url,
        "source": facts.source,
        "published": facts.published,
        "updated": facts.updated,
    }
    return article_from_fields(fields, facts.url or default_id, dialect, strict_times=False)


def _parse(content: bytes, content_type: str | None) -> Any:
    from lxml import etree, html  # type: ignore[import-untyped, unused-ignore]
    from w3lib.encoding import html_to_unicode

    _, markup = html_to_unicode(content_type, content)
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, collect_ids=False)
    try:
        tree = html.document_fromstring(NOT_FOR_LXML.sub(" ", markup), parser)
    except (etree.LxmlError, ValueError) as error:
        raise InputError(NO_ARTICLE) from error
    for unclosed in tree.xpath(AROUND_THE_STORY):
        unclosed.tag = "div"
    return tree


def _story(tree: Any, title: str) -> str:
    import trafilatura

    for element in [*tree.xpath(NOT_THE_STORY), *_comment_sections(tree)]:
        if element.getparent() is not None:
            element.drop_tree()
    if (length := int(tree.xpath("string-length(normalize-space(.))"))) > MAX_PAGE_CHARACTERS:
        raise InputError(
            f"the page has {length:,} characters, and the limit is {MAX_ARTICLE_CHARACTERS:,}"
        )
    extracted = trafilatura.extract(tree, include_comments=False) or ""
    # On a short page trafilatura gives the text twice.
    paragraphs = dict.fromkeys(" ".join(line.split()) for line in extracted.splitlines())
    return "\n\n".join(
        one for one in paragraphs if one and one != title and not WRITTEN_DAY.fullmatch(one)
    )


def _comment_sections(tree: Any) -> list[Any]:
    """Finds readers' comments, but skips a "comment" (opinion) element that holds the story."""
    sections, after_prose = [], False  # comments follow the story
    for element in tree.iter("*"):
        names = f"{element.get('class')} {element.get('id')}"
        if after_prose and COMMENT_SECTION.search(names) and not element.xpath(STORY_PARTS):
            sections.append(element)
        elif not after_prose and element.tag == "p":
            after_prose = len(element.text_content()) > PROSE_CHARACTERS
    return sections

"""Extracts the article from a web page. Nothing here uses the network."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from newsline.sources.dialect import Dialect
from newsline.sources.pages.boxes import Boxes
from newsline.sources.pages.captions import captions
from newsline.sources.pages.cards import Cards
from newsline.sources.pages.cuts import TEASER_CHARACTERS, is_cut, is_withheld
from newsline.sources.pages.facts import PageFacts, body_of, page_facts
from newsline.sources.pages.indexes import is_index
from newsline.sources.pages.lines import Layout, Line, phrases, share_in
from newsline.sources.pages.posts import Post, find_posts
from newsline.sources.pages.story import Paragraph, extract_story, fuller_body
from newsline.sources.pages.walls import GATE, find_walls, wall_instead, wall_of
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError
from newsline_models.records import MAX_ARTICLE_CHARACTERS, Article

MAX_PAGE_BYTES = 16 * 2**20
MIN_WORDS = 8  # "Page not found" and "Please enable JavaScript" are not articles
PROSE_CHARACTERS = 60
NO_ARTICLE = "the page holds no article"
INDEX = "the page is a list of stories, not an article; give the stories' own pages, or a feed"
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
NOT_THE_STORY = ("nav", "aside", "script", "style", "template", "title")
# A side bar that was never closed swallows the rest of the page.
AROUND_THE_STORY = "//*[self::aside or self::nav][.//h1 or .//main or .//article[count(.//p) > 4]]"
STORY_PARTS = "descendant-or-self::*[self::h1 or self::main or @itemprop='articleBody']"


@dataclass(frozen=True)
class Page:
    """A live blog has `posts`, by their keys, and a `story` only if it has an introduction."""

    story: Article | None
    posts: dict[str, Article]


def page_articles(
    content: bytes,
    url: str | None = None,
    content_type: str | None = None,
    *,
    dialect: Dialect | None = None,
    default_id: str = "",
) -> list[Article]:
    """Returns the page's story, or each post of a live blog."""
    page = read_parts(content, url, content_type, dialect=dialect, default_id=default_id)
    return [*filter(None, [page.story]), *page.posts.values()]


def read_page(
    content: bytes,
    url: str | None = None,
    content_type: str | None = None,
    *,
    dialect: Dialect | None = None,
    default_id: str = "",
) -> Article:
    """Returns one article. It can have only one date, so a live blog gives its latest post."""
    page = read_parts(content, url, content_type, dialect=dialect, default_id=default_id)
    if page.story and not page.posts:
        return page.story
    return replace(max(page.posts.values(), key=lambda post: post.published or ""), partial=True)


def read_parts(
    content: bytes,
    url: str | None = None,
    content_type: str | None = None,
    *,
    dialect: Dialect | None = None,
    default_id: str = "",
) -> Page:
    """The story's id is the page's canonical address, else `url`, else `default_id`."""
    if len(content) > MAX_PAGE_BYTES:
        raise InputError(f"the page is over the limit of {MAX_PAGE_BYTES // 2**20} MB")
    tree = _parse(content, content_type)
    dialect = (dialect or Dialect()).unmapped()
    facts = page_facts(tree, url, dialect.date_order)
    name = facts.url or default_id
    has_gate_aside = _has_gate_aside(tree)
    _prune(tree, facts)
    layout = Layout(tree, facts.title)
    walls = find_walls(layout, is_article=facts.is_article)
    unwanted = walls.lines | set(captions(layout))
    cards = Cards(layout, facts, unwanted)
    pointers = set(cards.pointers())
    posts, posted = find_posts(layout, facts, dialect.date_order, unwanted | pointers)
    if not posts and is_index(cards) and not (facts.is_article and facts.body):
        raise InputError(INDEX)
    unwanted |= set(Boxes(cards).lines())
    story = extract_story(tree, layout, facts.title, unwanted | posted, pointers)
    if posts:
        return _live_blog(posts, story, facts, name, dialect)
    text = "\n\n".join(one.text for one in story)
    if wall := wall_instead(facts.title, text, walls, is_article=facts.is_article):
        story, text = [], ""
    if body := fuller_body(story, facts.body, unwanted | pointers):
        text, partial = body, is_cut(body, facts)
    else:
        partial = is_cut(text, facts) or is_withheld(story, layout, facts, walls)
        partial |= has_gate_aside and len(text) < TEASER_CHARACTERS
    if len(text.split()) < MIN_WORDS and text.isascii():
        raise InputError(f"{NO_ARTICLE}, only {wall}" if wall else NO_ARTICLE)
    if facts.is_live and facts.updated[:10] not in ("", facts.published[:10]):
        # Its posts are of several days, and nothing says which is of which.
        return _live_blog([Post(facts.title, text, "", key="posts")], [], facts, name, dialect)
    return Page(_article(facts, name, dialect, text=text, partial=partial), {})


def _live_blog(
    posts: list[Post], around: list[Paragraph], facts: PageFacts, name: str, dialect: Dialect
) -> Page:
    articles, refusals = {}, []
    for post in posts:
        own = {key: getattr(post, key) for key in ("title", "text", "published", "updated")}
        if facts.url and post.anchor:
            own["url"] = f"{facts.url.partition('#')[0]}#{post.anchor[:200]}"
        try:
            articles[post.key] = _article(facts, f"{name}#{post.key}", dialect, **own)
        except InputError as error:  # a post in another language must not cost the others
            refusals.append(error)
    if not articles:
        raise refusals[0]
    for refusal in refusals:
        dialect.remarks.add("been left out of a live blog", str(refusal))
    known = phrases(" ".join(post.text for post in posts))
    lines: list[Line] = [one.line for one in around if one.line and one.line.is_prose]
    text = "\n\n".join(one.text for one in lines if share_in(one.text, known) < 0.5)
    if len(text.split()) < MIN_WORDS:
        return Page(None, articles)
    # The introduction is rewritten as the days go by, so the blog's first day may not be its own.
    published = facts.published if len({post.published[:10] for post in posts}) == 1 else ""
    return Page(_article(facts, name, dialect, text=text, published=published), articles)


def _article(facts: PageFacts, name: str, dialect: Dialect, **own: object) -> Article:
    fields = {
        "title": facts.title,
        "url": facts.url,
        "source": facts.source,
        "published": facts.published,
        "updated": facts.updated,
    }
    return article_from_fields(fields | own, name, dialect, strict_times=False)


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


def _has_gate_aside(tree: Any) -> bool:
    asides = tree.xpath("//aside[ancestor::article][not(ancestor::aside)]")
    return any(wall_of(" ".join(" ".join(one.itertext()).split())) is GATE for one in asides)


def _prune(tree: Any, facts: PageFacts) -> None:
    from lxml import etree

    for section in _comment_sections(tree):
        if section.tag not in ("html", "body"):
            section.tag = "aside"
    etree.strip_elements(tree, *NOT_THE_STORY, with_tail=False)
    length = int(tree.xpath("string-length(normalize-space(.))"))
    length = max(length, len(facts.body), sum(len(body_of(one)) for one in facts.updates))
    if length > MAX_PAGE_CHARACTERS:
        raise InputError(
            f"the page has {length:,} characters, and the limit is {MAX_ARTICLE_CHARACTERS:,}"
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

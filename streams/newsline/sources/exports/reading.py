"""Reads the articles that Nexis and Factiva export, many to a file."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from newsline.sources.dialect import Dialect
from newsline.sources.exports.factiva import factiva_clippings
from newsline.sources.exports.lines import Clipping, logical_lines
from newsline.sources.exports.nexis import nexis_clippings
from newsline.sources.markup import plain_text
from newsline.sources.opening import Reading
from newsline.sources.record import article_from_fields, digest
from newsline.sources.times import read_time
from newsline_models.errors import InputError

# Most texts and pages have none of these, and so are not parsed at all.
TEXT_HINT = re.compile(r"\d\s+words?\b|(?i:load-date:|end of document|\d\s+documents?\b)|\bPD\b")
PAGE_HINT = re.compile(rb"articleParagraph|\benHeadline|\bDocument \w{4,30}\d|(?i:load-date:)")
HEADLINES = "//*[@id='hd' or contains(@class, 'enHeadline')]"
NOT_EXPORTED = "//head | //script | //style"
NOT_WORDS = re.compile(r"[\W_]+")


def export_articles(
    text: str, name: str, dialect: Dialect, headlines: Collection[str] = ()
) -> list[Reading]:
    """Returns nothing if the text is not an export."""
    if not TEXT_HINT.search(text):
        return []
    lines = logical_lines(text)
    clippings = nexis_clippings(lines) or factiva_clippings(lines, headlines)
    return [_article(one, f"{name}, document {n}", dialect) for n, one in enumerate(clippings, 1)]


def page_export_articles(content: bytes, name: str, dialect: Dialect) -> list[Reading]:
    """Returns nothing if the HTML is not an export."""
    from lxml import etree, html  # type: ignore[import-untyped, unused-ignore]
    from w3lib.encoding import html_to_unicode

    markup = html_to_unicode(None, content)[1].encode(errors="replace")
    if not PAGE_HINT.search(markup):
        return []
    try:
        tree = html.document_fromstring(markup, html.HTMLParser(encoding="utf-8"))
        for unwanted in tree.xpath(NOT_EXPORTED):
            unwanted.drop_tree()
    except (etree.LxmlError, ValueError):
        return []
    for cell in tree.iter("td", "th"):
        cell.tag = "div"  # a field's code and its value are cells
    headlines = {" ".join(one.text_content().split()) for one in tree.xpath(HEADLINES)}
    text = plain_text(" ".join(html.tostring(tree, encoding="unicode").split()))
    return export_articles(text, name, dialect, headlines)


def _article(clipping: Clipping, where: str, dialect: Dialect) -> Reading:
    title, source = " ".join(clipping.title.split()), " ".join(clipping.source.split())
    text = "\n\n".join(filter(None, (" ".join(one.split()) for one in clipping.paragraphs)))
    try:
        day = read_time(clipping.day, dialect.date_order)
    except InputError:
        day = clipping.day
    # Only letters and digits count, as formats differ in line breaks, hyphens and quotes.
    identity = digest(*(_letters(one) for one in (title, source, day, text)))
    fields = {"title": title, "text": text, "source": source, "published": day}
    try:
        return article_from_fields(fields, identity, dialect.unmapped(), strict_times=False)
    except InputError as error:
        return InputError(f"{where}: {error}")


def _letters(text: str) -> str:
    return NOT_WORDS.sub("", unicodedata.normalize("NFKC", text)).casefold()

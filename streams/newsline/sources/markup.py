"""The HTML inside feed items and JSON fields, to plain text."""

from __future__ import annotations

import html
import re
from html.parser import HTMLParser

BLOCKS = frozenset(
    {"address", "article", "blockquote", "br", "dd", "div", "dl", "dt", "footer", "header", "hr"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "pre", "section", "table", "tr", "ul"}
)
CELLS = frozenset({"td", "th"})
NOT_PROSE = frozenset({"figcaption", "iframe", "noscript", "script", "style", "svg", "template"})
# Only real tags, as a headline may well hold "<TICKER>" or "a < b".
TAG = re.compile(
    rf"</?(?:{'|'.join(sorted(BLOCKS | NOT_PROSE))}|a|b|cite|em|font|i|img|span|strong|su[bp]|u)"
    r"(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
ENTITY = re.compile(r"&#?\w{1,32};")
PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")


def plain_text(markup: str) -> str:
    """Paragraphs, with an empty line between them."""
    if TAG.search(markup):
        reader = _Prose()
        reader.feed(markup.replace("<![", "<!-["))  # html.parser raises on unknown sections
        reader.close()
        markup = "".join(reader.parts)
    else:
        markup = _unescape(markup)
    # Twice, since many publishers escape what was escaped already.
    paragraphs = (" ".join(one.split()) for one in PARAGRAPH_BREAK.split(_unescape(markup)))
    return "\n\n".join(filter(None, paragraphs))


def plain_line(markup: str) -> str:
    return " ".join(TAG.sub("", plain_text(markup)).split())


def _unescape(text: str) -> str:
    """Only with the semicolon: html.unescape alone finds a sign in "R&regional"."""
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


class _Prose(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden_by: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in NOT_PROSE:
            self._hidden_by = self._hidden_by or tag
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self.parts.append(data)

    def _separate(self, tag: str) -> None:
        if tag in BLOCKS or tag in CELLS:
            self.parts.append("\n\n" if tag in BLOCKS else " ")

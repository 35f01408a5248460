"""Converts the HTML inside feed items and JSON fields to plain text."""

from __future__ import annotations

import html
import re

BLOCKS = frozenset(
    {"address", "article", "blockquote", "br", "dd", "div", "dl", "dt", "footer", "header", "hr"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "pre", "section", "table", "tr", "ul"}
)
CELLS = frozenset({"td", "th"})
NOT_PROSE = frozenset({"figcaption", "iframe", "noscript", "script", "style", "svg", "template"})
# Matches only known tags, because a headline may contain "<TICKER>" or "a < b".
TAG = re.compile(
    rf"</?(?:{'|'.join(sorted(BLOCKS | NOT_PROSE))}|a|b|cite|em|font|i|img|span|strong|su[bp]|u)"
    r"(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
TICKER = re.compile(r"<([A-Z0-9.^][A-Z0-9a-z]{0,7}\.[A-Z]{1,3}|[A-Z]{1,5})>")
ESCAPED_TICKER = re.compile(f"&lt;{TICKER.pattern[1:-1]}&gt;")
END_TAG = re.compile(r"</(\w{1,5})>")
UNCLOSED_TAGS = frozenset({"BR", "DD", "DT", "HR", "LI", "P", "TD", "TR"})
ENTITY = re.compile(r"&#?\w{1,32};")
PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")


def plain_text(markup: str) -> str:
    """Returns the paragraphs, separated by empty lines."""
    markup = _with_tickers_escaped(markup)
    markup = _prose(markup) if TAG.search(markup) else _unescape(markup)
    # Unescape a second time, because many publishers escape their text twice.
    paragraphs = (" ".join(one.split()) for one in PARAGRAPH_BREAK.split(_unescape(markup)))
    return "\n\n".join(filter(None, paragraphs))


def plain_line(markup: str) -> str:
    escaped = _with_tickers_escaped(plain_text(markup))
    return " ".join(ESCAPED_TICKER.sub(r"<\1>", TAG.sub("", escaped)).split())


def _with_tickers_escaped(markup: str) -> str:
    """<F> and <B> are tickers unless they are closed. A parser would drop them as tags."""
    kept = UNCLOSED_TAGS.union(END_TAG.findall(markup))
    return TICKER.sub(lambda one: one[0] if one[1] in kept else f"&lt;{one[1]}&gt;", markup)


def _unescape(text: str) -> str:
    """Requires the semicolon: `html.unescape` alone would find &reg in "R&regional"."""
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _prose(markup: str) -> str:
    # html.parser takes quadratic time on tags that never close.
    from lxml import etree  # type: ignore[import-untyped, unused-ignore]

    parser = etree.HTMLParser(target=_Prose(), encoding="utf-8", huge_tree=True)
    return str(etree.fromstring(f"<body>{markup}".encode(errors="replace"), parser))


class _Prose:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._hidden_by: str | None = None

    def start(self, tag: str, attrs: object) -> None:
        if tag in NOT_PROSE:
            self._hidden_by = self._hidden_by or tag
        self._separate(tag)

    def end(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        self._separate(tag)

    def data(self, data: str) -> None:
        if not self._hidden_by:
            self.parts.append(data)

    def close(self) -> str:
        return "".join(self.parts)

    def _separate(self, tag: str) -> None:
        if tag in BLOCKS or tag in CELLS:
            self.parts.append("\n\n" if tag in BLOCKS else " ")

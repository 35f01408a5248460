"""Cuts a field into the blocks that are parsed, in the form that the parser was trained on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")
LINE = re.compile(r"\S[^\n]*")
PIECE = re.compile(r"[^\s\u200b\ufeff]{1,200}")
# "LONDON, March 7 (Reuters) -" is no part of the first sentence.
DATELINE = re.compile(
    r"\s*(?:[A-Z]{3}[\w.,'’/ -]{0,60}?|[A-Z][\w.,'’/ -]{0,60}?(?=\()|(?=\())"
    r"(?:\([\w/ .-]{2,30}\) ?(?:--?|[—–_:])|\s(?:--?|[—–_])(?=\s)|—|--)"
)
# Text that was split into tokens has spaces here, and the parser reads spacing as a feature.
CLOSING = re.compile(r"[,.;:!?%)\]]+|['’]s|n['’]t")
OPENING = {"(", "[", "$", "£", "€"}
CLITICS = {"s", "re", "ve", "ll", "d", "m", "t"}
# A product's code, such as "XR-9" or "900-200ER", parses far better as one token than as three.
DESIGNATION = re.compile(r"(?:[A-Z]{1,3}-?\d{1,4}[A-Z]?|\d{3}(?=-))(?:-(?:\d|\d{3})[A-Z]{0,3})?s?")
SENTENCE_END = (".", "!", "?", '"', "”", "’", ":")
# Bounds the parser's memory and the depth of trees where a text has no paragraph breaks.
MAX_CHARACTERS = 3000


@dataclass(slots=True)
class Block:
    """A paragraph with plain spacing, and the offset in its field of each character."""

    text: str
    offsets: list[int]
    is_dateline: bool = False


def blocks_of(source: str, *, may_have_dateline: bool) -> Iterator[Block]:
    start = 0
    if may_have_dateline and (dateline := DATELINE.match(source)):
        start = dateline.end()
        for block in _normalised(source, 0, start):
            yield Block(block.text, block.offsets, is_dateline=True)
    for paragraph in (LINE if _has_line_paragraphs(source) else PARAGRAPH).finditer(source, start):
        yield from _normalised(source, *paragraph.span())


def _has_line_paragraphs(source: str) -> bool:
    """Whether line breaks end paragraphs, rather than wrap them."""
    lines = [line.rstrip() for line in LINE.findall(source)]
    wrapped = any(line[0].islower() and line.split()[0].islower() for line in lines[1:])
    return not wrapped and 2 * sum(line.endswith(SENTENCE_END) for line in lines) >= len(lines)


def _normalised(source: str, start: int, end: int) -> Iterator[Block]:
    parts: list[str] = []
    offsets: list[int] = []
    before, in_quote, holds_on = "", False, False
    for match in PIECE.finditer(source, start, end):
        piece = match.group()
        closes = piece == '"' and in_quote
        is_clitic = before in {"'", "’"} and piece in CLITICS
        if parts and not (
            holds_on or closes or is_clitic or piece == "'" or CLOSING.fullmatch(piece)
        ):
            parts.append(" ")
            offsets.append(match.start() - 1)
        parts.append(piece)
        offsets.extend(range(*match.span()))
        holds_on = piece in OPENING or (piece == '"' and not in_quote)
        before, in_quote = piece, in_quote != (piece.count('"') % 2 == 1)
        ends_sentence = piece.endswith(".") and not piece[0].isupper()
        if len(offsets) > MAX_CHARACTERS * (0.5 if ends_sentence else 1):
            yield Block("".join(parts), offsets)
            parts, offsets = [], []
    if parts:
        yield Block("".join(parts), offsets)

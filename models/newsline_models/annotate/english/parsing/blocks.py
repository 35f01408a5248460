"""Splits a title or text into blocks to parse, spaced like the parser's training data."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")
LINE = re.compile(r"\S[^\n]*")
PIECE = re.compile(r"[^\s\u200b\ufeff]{1,200}")
# A dateline such as "LONDON, March 7 (Reuters) -" is not part of the first sentence.
DATELINE = re.compile(
    r"\s*(?:[A-Z]{3}[\w.,'’/ -]{0,60}?|[A-Z][\w.,'’/ -]{0,60}?(?=\()|(?=\())"
    r"(?:\([\w/ .-]{2,30}\) ?(?:--?|[—–_:])|\s(?:--?|[—–_])(?=\s)|—|--)"
    r"|\s*[A-Z]{4,20}(?: [A-Z]{2,20}){0,2}(?:, [A-Z][\w. ]{2,20})?:(?= [A-Z])"
)
# A dateline that follows a byline or a few bullet points must start with a place in capitals.
CAPITALS = re.compile(r"[A-Z]{3}[A-Z .'-]{0,30}(?:[,(—–]|- )")
OPENING_PARAGRAPHS = 6
# An editor's flag such as "UPDATE 2-" is not part of the headline.
FLAG = re.compile(
    r"\s*(?:(?:UPDATE|WRAPUP) ?\d{0,2}|BRIEF|CORRECTED|EXCLUSIVE|REFILE|RPT|URGENT) ?[-:–—]"
    r"|\s*(?i:analysis|breaking(?: news)?|exclusive|factbox|just in|live|update|video|watch):"
)
# Bylines, credits and links to other stories report no events.
BOILERPLATE = re.compile(
    r"By(?: (?:[A-Z][\w'’-]{0,20},?|[A-Z]\.|and|de|van)){2,9}\s*$"
    r"|\(?(?:Additional r|R)eporting by |\(?(?:Editing|Writing) by "
    r"|(?i:also read|image|photo|read (?:also|more|next)|related|see also):"
    r"|(?:©|Copyright \d{4})"
)
MAX_BOILERPLATE_CHARACTERS = 250
# Pre-tokenised text has spaces around these marks. The spaces are removed, because the parser uses
# spacing as a feature.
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
    """A paragraph with normalised spacing. `offsets` has each character's offset in the field.

    `is_dateline` is also true of other text outside the story: a byline, a credit or a headline's
    flag.
    """

    text: str
    offsets: list[int]
    is_dateline: bool = False


def blocks_of(source: str, *, may_have_dateline: bool) -> Iterator[Block]:
    """Pass `may_have_dateline=False` for a title, which may start with a flag instead."""
    opening = (DATELINE if may_have_dateline else FLAG).match(source)
    start = opening.end() if opening else 0
    yield from _non_story_blocks(source, 0, start)
    expects_dateline = may_have_dateline and not opening
    paragraphs = (LINE if _has_line_paragraphs(source) else PARAGRAPH).finditer(source, start)
    for number, paragraph in enumerate(paragraphs):
        start, end = paragraph.span()
        if may_have_dateline and _is_boilerplate(paragraph.group()):
            yield from _non_story_blocks(source, start, end)
            continue
        may_open = (
            expects_dateline and number < OPENING_PARAGRAPHS and CAPITALS.match(source, start)
        )
        if may_open and (dateline := DATELINE.match(source, start, end)):
            yield from _non_story_blocks(source, start, dateline.end())
            start, expects_dateline = dateline.end(), False
        yield from _normalised(source, start, end)


def _is_boilerplate(paragraph: str) -> bool:
    return len(paragraph) <= MAX_BOILERPLATE_CHARACTERS and bool(BOILERPLATE.match(paragraph))


def _non_story_blocks(source: str, start: int, end: int) -> Iterator[Block]:
    for block in _normalised(source, start, end):
        yield Block(block.text, block.offsets, is_dateline=True)


def _has_line_paragraphs(source: str) -> bool:
    """Whether line breaks end paragraphs, rather than wrap them."""
    lines = [line.rstrip() for line in LINE.findall(source)]
    wrapped = any(line[0].islower() and line.split()[0].islower() for line in lines[1:])
    return not wrapped and 2 * sum(line.endswith(SENTENCE_END) for line in lines) >= len(lines)


def _normalised(source: str, start: int, end: int) -> Iterator[Block]:
    parts: list[str] = []
    offsets: list[int] = []
    before, in_quote, joins_next = "", False, False
    for match in PIECE.finditer(source, start, end):
        piece = match.group()
        closes = piece == '"' and in_quote
        is_clitic = before in {"'", "’"} and piece in CLITICS
        if parts and not (
            joins_next or closes or is_clitic or piece == "'" or CLOSING.fullmatch(piece)
        ):
            parts.append(" ")
            offsets.append(match.start() - 1)
        parts.append(piece)
        offsets.extend(range(*match.span()))
        joins_next = piece in OPENING or (piece == '"' and not in_quote)
        before, in_quote = piece, in_quote != (piece.count('"') % 2 == 1)
        ends_sentence = piece.endswith(".") and not piece[0].isupper()
        if len(offsets) > MAX_CHARACTERS * (0.5 if ends_sentence else 1):
            yield Block("".join(parts), offsets)
            parts, offsets = [], []
    if parts:
        yield Block("".join(parts), offsets)

"""Splits a title or text into blocks to parse, spaced like the parser's training data."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from newsline_models.annotate.english.parsing.non_story import is_non_story, marked_ranges

PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")
LINE = re.compile(r"\S[^\n]*")
PIECE = re.compile(r"\S{1,200}")
# Soft hyphens, zero-width marks and direction marks.
INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Where the space between two sentences was lost, as in "2 percent.Futures fell".
RUN_TOGETHER = re.compile(r"(?<=[a-z]{2}[a-z%]\.)(?=[A-Z][a-z]+$|“)|(?<=[.?!]”)(?=[“A-Z])")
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
# Pre-tokenised text has spaces around these marks. The spaces are removed, because the parser uses
# spacing as a feature.
CLOSING = re.compile(r"[,.;:!?%)\]]+|['’]s|n['’]t")
OPENING = {"(", "[", "$", "£", "€"}
CLITICS = {"s", "re", "ve", "ll", "d", "m", "t"}
# A product's code, such as "XR-9" or "900-200ER", parses far better as one token than as three.
DESIGNATION = re.compile(r"(?:[A-Z]{1,3}-?\d{1,4}[A-Z]?|\d{3}(?=-))(?:-(?:\d|\d{3})[A-Z]{0,3})?s?")
SENTENCE_END = (".", "!", "?", '"', "”", "’", ":")
MAX_WRAPPED_CHARACTERS = 200  # a longer line is a paragraph
# Bounds the parser's memory and the depth of trees where a text has no paragraph breaks.
MAX_CHARACTERS = 3000
# A paragraph in which this finds nothing, with a space added at each end, needs no change.
UNTIDY = re.compile(
    r"""[^\S ]| (?:[ ,.;:!?%)\]]|(?:["'’(\[$£€]|['’]s|n['’]t) |\S{200})"""
    rf"|{INVISIBLE.pattern}|\.[A-Z][a-z]|\.“|”[“A-Z]"
)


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
    ranges = [paragraph.span() for paragraph in paragraphs]
    parts = marked_ranges(source, ranges) if may_have_dateline else ((r, True) for r in ranges)
    for number, ((start, end), is_story) in enumerate(parts):
        if not is_story:
            yield from _non_story_blocks(source, start, end)
            continue
        may_open = (
            expects_dateline and number < OPENING_PARAGRAPHS and CAPITALS.match(source, start)
        )
        if may_open and (dateline := DATELINE.match(source, start, end)):
            yield from _non_story_blocks(source, start, dateline.end())
            start, expects_dateline = dateline.end(), False
        yield from _normalised(source, start, end)


def title_blocks(title: str, headline: str) -> Iterator[Block]:
    """`headline` is the title up to its publisher's name, in the case that it is parsed in."""
    yield from blocks_of(headline, may_have_dateline=False)
    yield from _non_story_blocks(title, len(headline), len(title))


def _non_story_blocks(source: str, start: int, end: int) -> Iterator[Block]:
    for block in _normalised(source, start, end):
        yield Block(block.text, block.offsets, is_dateline=True)


def _has_line_paragraphs(source: str) -> bool:
    """Whether line breaks end paragraphs, rather than wrap them."""
    lines = [line.rstrip() for line in LINE.findall(source)]
    if 2 * sum(len(line) for line in lines if len(line) > MAX_WRAPPED_CHARACTERS) > len(source):
        return True
    if any(line[0].islower() and line.split()[0].islower() for line in lines[1:]):
        return False
    return 2 * sum(one.endswith(SENTENCE_END) or is_non_story(one) for one in lines) >= len(lines)


def _pieces(source: str, start: int, end: int) -> Iterator[tuple[str, Sequence[int]]]:
    """Yields each run of visible characters, with their offsets."""
    for match in PIECE.finditer(source, start, end):
        piece = match.group()
        offsets: Sequence[int] = range(*match.span())
        if not piece.isalpha():
            if INVISIBLE.search(piece):
                offsets = [at for at in offsets if not INVISIBLE.match(source, at)]
                piece = INVISIBLE.sub("", piece)
            if join := RUN_TOGETHER.search(piece):
                yield piece[: join.start()], offsets[: join.start()]
                piece, offsets = piece[join.start() :], offsets[join.start() :]
        if piece:
            yield piece, offsets


def _normalised(source: str, start: int, end: int) -> Iterator[Block]:
    if 0 < end - start < MAX_CHARACTERS / 2 and not UNTIDY.search(f" {source[start:end]} "):
        yield Block(source[start:end], list(range(start, end)))
        return
    parts: list[str] = []
    offsets: list[int] = []
    before, in_quote, joins_next = "", False, False
    for piece, own_offsets in _pieces(source, start, end):
        closes = piece == '"' and in_quote
        is_clitic = before in {"'", "’"} and piece in CLITICS
        if parts and not (
            joins_next or closes or is_clitic or piece == "'" or CLOSING.fullmatch(piece)
        ):
            parts.append(" ")
            offsets.append(own_offsets[0] - 1)
        parts.append(piece)
        offsets.extend(own_offsets)
        joins_next = piece in OPENING or (piece == '"' and not in_quote)
        before, in_quote = piece, in_quote != (piece.count('"') % 2 == 1)
        ends_sentence = piece.endswith(".") and not piece[0].isupper()
        if len(offsets) > MAX_CHARACTERS * (0.5 if ends_sentence else 1):
            yield Block("".join(parts), offsets)
            parts, offsets = [], []
    if parts:
        yield Block("".join(parts), offsets)

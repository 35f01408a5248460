"""Rewrites the parts of a block that would mislead the parser, while keeping their offsets.

Tickers are hidden. A long legal form, a long job title and a name that does not look like one are
each replaced by one word that the parser knows well.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from newsline_models.annotate.english.parsing.blocks import Block
from newsline_models.annotate.english.parsing.document import Mask
from newsline_models.annotate.english.parsing.job_titles import long_titles, titles_with_employer
from newsline_models.annotate.english.parsing.odd_names import OddNames
from newsline_models.annotate.english.parsing.tickers import find_tickers
from newsline_models.lexicon.legal_forms import LEGAL_TAIL
from newsline_models.lexicon.names import LEGAL_SUFFIXES
from newsline_models.models import Models

PLAIN_NAME = "Toshiba"
AFTER_NAME = re.compile(rf"\b[A-Z\d][\w&'’.-]{{0,40}},? ({LEGAL_TAIL})")
# The parser reads these well. Two bare capitals, as in "Volvo AB", may also be a model or a word.
SIMPLE_FORM = re.compile(
    rf"(?i:{'|'.join(sorted(LEGAL_SUFFIXES))}|(?:&|and) (?:co|company))\.?|[A-Z]{{2}}"
)

Edit = tuple[int, int, str, Mask]  # start, end, replacement and what is replaced


@dataclass(slots=True)
class MaskedBlock:
    """The block to parse, and what was taken out of it.

    `replaced` has the original text by its offset in the field. `tickers` has the hidden tickers by
    the offset at which the word before them ends.
    """

    block: Block
    replaced: dict[int, tuple[str, Mask]] = field(default_factory=dict)
    tickers: dict[int, tuple[str, ...]] = field(default_factory=dict)


def mask(blocks: Sequence[Block], models: Models) -> list[MaskedBlock]:
    """Masks all the blocks of one article."""
    masked = [MaskedBlock(block) for block in blocks]
    story = [one for one in masked if not one.block.is_dateline]
    for one in story:
        _hide_tickers(one, models)
    names = OddNames("\n".join(one.block.text for one in story), models)
    for one in story:
        text = one.block.text
        edits: list[Edit] = [(start, end, PLAIN_NAME, "name") for start, end in names.find(text)]
        edits += _legal_forms(text)
        edits += [(*where, title, "job title") for where, title in long_titles(text, models)]
        for match in titles_with_employer(text, models):
            edits += [(*match.span(1), match[2], "job title"), (*match.span(3), PLAIN_NAME, "name")]
        _apply(one, edits)
    return masked


def _hide_tickers(masked: MaskedBlock, models: Models) -> None:
    edits: list[Edit] = []
    owner_end = hidden_end = -1
    for start, end, symbols in find_tickers(masked.block.text, models):
        if start != hidden_end:
            owner_end = masked.block.offsets[start - 1] + 1
        masked.tickers[owner_end] = masked.tickers.get(owner_end, ()) + symbols
        edits.append((start, end, "", ""))
        hidden_end = end
    _apply(masked, edits)


def _legal_forms(text: str) -> Iterator[Edit]:
    for match in AFTER_NAME.finditer(text):
        if not SIMPLE_FORM.fullmatch(match[1]):
            yield (*match.span(1), "Inc." if match[1].endswith(".") else "Plc", "legal form")


def _apply(masked: MaskedBlock, edits: Sequence[Edit]) -> None:
    """Of two edits that overlap, the one that starts first is made."""
    if not edits:
        return
    text, old = masked.block.text, masked.block.offsets
    parts: list[str] = []
    offsets: list[int] = []
    done = 0
    for start, end, replacement, kind in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start < done:
            continue
        parts += [text[done:start], replacement]
        offsets += old[done:start]
        if replacement:
            offsets += [old[start]] * (len(replacement) - 1) + [old[end - 1]]
            masked.replaced[old[start]] = text[start:end], kind
        done = end
    if done:
        masked.block = Block("".join(parts) + text[done:], offsets + old[done:])

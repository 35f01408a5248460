"""Normalises text so that one pattern matches it however it was spaced or tokenised.

"Sept. 17-19, 2024" and "Sept . 17 - 19 , 2024" both become "sept 17-19 , 2024". The result is a
series of lower-case atoms (words, numbers and punctuation marks), separated by one space, or by one
hyphen where the text has one.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter

from newsline_models.annotate.english.parsing.blocks import INVISIBLE
from newsline_models.annotate.english.parsing.document import Document, Word

ATOM = re.compile(
    r"""(?P<dotted>[ap]\ ?\.\ ?m\b(?:\ ?\.)?
        |(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|thurs?|fri)\ ?\.
        |[0-9]{1,2}\ :\ [0-9]{2}\b
        |[0-9]{1,2}:\ [0-9]{2}(?=\ ?[ap]\.?m\b)
        |o\ ?['’]\ ?clock
        |['’]\ ?s\b)
    |[0-9]{1,2}(?=,(?:19|20)[0-9]{2}\b)
    |[0-9]+(?:[.,:/][0-9]+)*(?:(?:st|nd|rd|th|s)\b)?
    |[^\W0-9_]+(?:[\xad\u200b-\u200d\u2060\ufeff]+[^\W0-9_]+)*
    |--+
    |\S""",
    re.VERBOSE | re.IGNORECASE,
)
RESPELLING = str.maketrans({"’": "'", "‘": "'", ".": None, " ": None})
APOSTROPHES = frozenset("’‘")
START = attrgetter("start")
HYPHENS = frozenset("-‐‑–−")


@dataclass(slots=True)
class Atoms:
    """Normalised text. The atoms start at `positions` in it, and at `offsets` in the article."""

    text: str
    positions: list[int]
    offsets: list[int]
    words: list[Word]

    def word_at(self, position: int) -> Word:
        offset = self.offsets[bisect_right(self.positions, position) - 1]
        return self.words[bisect_right(self.words, offset, key=START) - 1]


def respell(document: Document, words: list[Word]) -> Atoms:
    source = document.source(words[0].sentence.field)
    pieces, positions, offsets = [], [], []
    length, separator = 0, " "
    for match in ATOM.finditer(source, words[0].start, words[-1].end):
        atom = match[0].lower() if match[0].isascii() else INVISIBLE.sub("", match[0]).lower()
        if not atom:
            continue
        if atom in HYPHENS:
            separator = "-"
            continue
        if match.lastgroup or atom in APOSTROPHES:
            atom = atom.translate(RESPELLING)
        pieces.append(separator + atom)
        positions.append(length + 1)
        offsets.append(match.start())
        length, separator = length + len(atom) + 1, " "
    return Atoms("".join(pieces), positions, offsets, words)

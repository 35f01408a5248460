"""Joins printed lines, and tells a word that was split from one that has a hyphen."""

from __future__ import annotations

import re
from itertools import pairwise

WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
BROKEN_WORD = re.compile(r"(?:^|[\s\"“‘'(])([^\W\d]+)[-\u2010]$")
OPEN_END = re.compile(r"[^\s-][-\u2010\xad—]$")
# Pieces that are not words, so that a hyphen beside them was put there by the typesetter.
FIRST_SYLLABLE = re.compile(
    r"a[bcdfnpr]|com|con|de|dis|em|en|im|in|ob|pur|re|su[bcp]|un|.*[^aeioun][iu]|.*fac"
)
LAST_SYLLABLES = re.compile(
    r"[^aeiouy]{0,2}(?:ing|ed|ers?|ors?|ions?|ments?|ly|ies|ity|ives?|al|ous|ness|[ae]nces?|ures?)"
)
COMPOUND_STARTS = frozenset(
    {"all", "anti", "co", "cross", "far", "full", "half", "high", "long", "low", "mid", "non"}
    | {"self", "semi", "short", "so", "state", "well", "year", "one", "two", "three", "four"}
    | {"five", "six", "seven", "eight", "nine", "first", "second", "third", "fourth", "vice"}
)
COMPOUND_ENDS = frozenset(
    {"backed", "based", "day", "free", "known", "led", "listed", "long", "making", "month", "old"}
    | {"owned", "profit", "quarter", "related", "run", "scale", "term", "time", "up", "year"}
)


def joined(paragraphs: list[list[str]]) -> list[str]:
    """Takes each paragraph's lines. The document's other words serve as the dictionary."""
    words = {word.lower() for lines in paragraphs for word in WORD.findall(" ".join(lines))}
    breaks = [pair for lines in paragraphs for pair in pairwise(lines)]
    verdicts = {pair: _is_split(*pair, words) for pair in breaks if OPEN_END.search(pair[0][-2:])}
    # Most programs never split words, and then a doubtful hyphen is the author's.
    splits_words = 3 * sum(verdict is True for verdict in verdicts.values()) >= len(verdicts)

    def ended(line: str, following: str) -> str:
        if (line, following) not in verdicts:
            return f"{line} "
        verdict = verdicts[line, following]
        return line[:-1] if (splits_words if verdict is None else verdict) else line

    return [
        "".join([*(ended(*pair) for pair in pairwise(lines)), lines[-1]]).replace("\xad", "")
        for lines in paragraphs
    ]


def _is_split(line: str, following: str, words: set[str]) -> bool | None:
    """None means that nothing tells."""
    broken, rest = BROKEN_WORD.search(line[-60:]), WORD.match(following)
    if not broken or not rest or not rest[0][0].islower():
        return False
    start, end = broken[1].lower(), rest[0].lower()
    if f"{start}-{end}" in words:
        return False
    if start + end in words:
        return True
    if start in COMPOUND_STARTS or end in COMPOUND_ENDS or "-" in end:
        return False
    return bool(FIRST_SYLLABLE.fullmatch(start) or LAST_SYLLABLES.fullmatch(end)) or None

"""The language of text filters: words, "quoted phrases", OR, and -exclusions.

The web page has the same rules in `textfilter.js`.
"""

from __future__ import annotations

import re
import unicodedata

from newsline_models.errors import InputError

MAX_CHARACTERS = 2000
# A minus before a figure, as in -5%, is part of the word. A phrase may lack its closing quote.
TOKEN = re.compile(r'([-–—](?=[^\s\d.$€£-]))?(?:["“”„]([^"“”]*)["“”]?|(\S+))')
MARKS = re.compile("[\u0300-\u036f]")
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
EITHER, BOTH, WITHOUT = "OR", "AND", "NOT"


class TextFilter:
    """Every term must match, except that OR joins the terms on either side of it."""

    def __init__(self, query: str) -> None:
        if len(query) > MAX_CHARACTERS:
            raise InputError(f"A text filter may have at most {MAX_CHARACTERS:,} characters.")
        self._groups: list[list[tuple[re.Pattern[str], bool]]] = []
        tokens = TOKEN.findall(query.replace(" | ", f" {EITHER} "))
        words = [word for *_, word in tokens]
        if EITHER in words and any(word.startswith("(") for word in words):
            raise InputError(
                "A text filter takes no brackets: OR joins the words or phrases beside it."
            )
        is_alternative = is_excluded = False
        for number, (minus, phrase, word) in enumerate(tokens):
            is_operator = not minus and number < len(tokens) - 1
            if is_operator and word == WITHOUT:
                is_excluded = True
            elif is_operator and word in (EITHER, BOTH) and self._groups:
                is_alternative = word == EITHER
            elif word or phrase.strip():
                is_excluded = is_excluded or bool(minus)
                if not is_alternative:
                    self._groups.append([])
                self._groups[-1].append((_pattern(phrase, word, is_excluded), is_excluded))
                is_alternative = is_excluded = False

    def __bool__(self) -> bool:
        return bool(self._groups)

    def matches(self, text: str) -> bool:
        text = _folded(text)
        return all(
            any(bool(pattern.search(text)) != is_excluded for pattern, is_excluded in group)
            for group in self._groups
        )


def _pattern(phrase: str, word: str, is_excluded: bool) -> re.Pattern[str]:
    """A word matches anywhere, but an excluded one only at a word's start: -ai spares "said"."""
    body = r"\s+".join(map(re.escape, _folded(phrase or word.rstrip("*") or word).split()))
    return re.compile(r"(?<!\w)" * bool(phrase or is_excluded) + body + r"(?!\w)" * bool(phrase))


def _folded(text: str) -> str:
    plain = MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return THOUSANDS.sub("", plain).replace("’", "'")

"""The words that a summary quotes, before they are written out."""

from __future__ import annotations

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from newsline_models.annotate.english.parsing.document import INDEX, Word, cached_per_word

MAX_CHARACTERS = 200
DASHES = frozenset({"-", "--", "---", "–", "—", "_"})
SEPARATORS = DASHES | {",", ";", ":"}
CONTENT = re.compile(r"[^\W_]|[$£€¥%&#@+]")
QUOTATION_MARKS = frozenset({'"', "“", "”", "'", "‘", "’", "`", "``", "''"})


@dataclass(frozen=True)
class Excerpt:
    """Some words of one sentence, or of the headline.

    `added` holds the text to insert in square brackets after a word. Omitted words that are in
    `cut` are shown as "…", and the others leave no trace.
    """

    words: frozenset[Word]
    added: Mapping[Word, str] = field(default_factory=dict, hash=False)
    cut: frozenset[Word] = frozenset()

    def without(self, words: Set[Word], *, marked: bool = False) -> Excerpt:
        if not words:
            return self
        cut = self.cut.union(filter(is_content, self.words & words)) if marked else self.cut
        return Excerpt(self.words - words, self.added, cut)

    def in_order(self) -> list[Word]:
        return sorted(self.words, key=INDEX)


def is_content(word: Word) -> bool:
    """Whether the word is more than punctuation."""
    return word.text.isalnum() or CONTENT.search(word.text) is not None


@cached_per_word
def span_of(head: Word) -> list[Word]:
    """Returns the stretch of the sentence that the word heads, without punctuation at its ends."""
    below = [word for word in head.subtree() if is_content(word)] or [head]
    return between(below[0], below[-1])


def between(first: Word, last: Word) -> list[Word]:
    """Returns the words of a sentence from `first` to `last`, inclusive."""
    words = first.sentence.words
    return words[first.index - words[0].index : last.index - words[0].index + 1]


def mark_before(word: Word) -> str:
    """Returns the punctuation before the word, if any, passing over quotation marks."""
    before = word.neighbour(-1)
    while before is not None and before.text in QUOTATION_MARKS:
        before = before.neighbour(-1)
    if before is None or (before.text == "-" and before.end == word.start):
        return ""
    return "" if is_content(before) else before.text


def mark_after(word: Word) -> str | None:
    """Returns the punctuation after the word, "" if there is none, or None at the end."""
    after = word.neighbour(1)
    while after is not None and after.text in QUOTATION_MARKS:
        after = after.neighbour(1)
    if after is None:
        return None
    is_hyphen = after.text == "-" and after.start == word.end
    return "" if is_content(after) or is_hyphen else after.text


def is_set_off(head: Word) -> bool:
    """Whether a comma, dash or bracket comes before the phrase that the word heads."""
    mark = mark_before(span_of(head)[0])
    return mark in SEPARATORS or mark == "("

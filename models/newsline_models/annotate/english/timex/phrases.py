"""A stretch of text that fits a rule of the grammar, before it has a value."""

from __future__ import annotations

from dataclasses import dataclass

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.timex.grammar import Rule


@dataclass(slots=True)
class Phrase:
    """`text` is respelt; `before` and `after` are its nearest atoms, with "" at the edges."""

    rule: Rule
    slots: dict[str, str]
    words: list[Word]
    text: str
    before: list[str]
    after: list[str]

    @property
    def first(self) -> Word:
        return self.words[0]

    @property
    def last(self) -> Word:
        return self.words[-1]

    @property
    def head(self) -> Word:
        """The last word that depends on one outside the phrase."""
        outward = (word for word in reversed(self.words) if not self.holds(word.head))
        return next((word for word in outward if word.dep != "punct"), self.last)

    def holds(self, word: Word | None) -> bool:
        return word is not None and self.first.index <= word.index <= self.last.index

    def neighbour(self, step: int) -> Word | None:
        """The word so many places after the phrase, or before it, within its sentence."""
        edge = self.last if step > 0 else self.first
        words = edge.sentence.words
        place = edge.index + step - words[0].index
        return words[place] if 0 <= place < len(words) else None

    def slot(self, *names: str) -> str | None:
        """The first of these slots that is filled."""
        return next((self.slots[name] for name in names if name in self.slots), None)

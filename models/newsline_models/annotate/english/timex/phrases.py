"""A span of text that matches a grammar rule but has not been given a value yet."""

from __future__ import annotations

from dataclasses import dataclass

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.timex.grammar import Rule


@dataclass(slots=True)
class Phrase:
    """`text` is normalised. `before` and `after` are the nearby atoms, padded with ""."""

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
        """The phrase's last word whose head is outside the phrase."""
        outward = (word for word in reversed(self.words) if not self.holds(word.head))
        return next((word for word in outward if word.dep != "punct"), self.last)

    def holds(self, word: Word | None) -> bool:
        return word is not None and self.first.index <= word.index <= self.last.index

    def neighbour(self, step: int) -> Word | None:
        """Returns the word `step` positions after the phrase, within its sentence.

        A negative `step` counts back from the start of the phrase.
        """
        edge = self.last if step > 0 else self.first
        words = edge.sentence.words
        position = edge.index + step - words[0].index
        return words[position] if 0 <= position < len(words) else None

    def slot(self, *names: str) -> str | None:
        """Returns the text of the first of these slots that is filled."""
        return next((self.slots[name] for name in names if name in self.slots), None)

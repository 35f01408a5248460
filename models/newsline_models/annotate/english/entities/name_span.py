"""One place where an article names something."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.name_table import KnownName
from newsline_models.lexicon.names import LEGAL_SUFFIXES, name_words


@dataclass(eq=False)
class NameSpan:
    """A name in the text. `titles` are the words, such as "chairman", cut off its front.

    `text` lacks a legal form of several words, which `written` keeps. `known` is the name's row in
    the table of well-known names. `is_given` is true of a name that the user's own rules found.
    """

    words: list[Word]
    text: str
    written: str
    titles: list[Word]
    known: KnownName | None = None
    is_given: bool = False

    @cached_property
    def head(self) -> Word:
        """The word that ties the name to its sentence."""
        outer = [word for word in self.words if word.head not in self.words]
        return min(reversed(outer), key=lambda word: sum(1 for _ in word.ancestors()))

    @cached_property
    def key(self) -> tuple[str, ...]:
        """The words that all spellings of the name share."""
        words, last = name_words(self.text), self.words[-1]
        if last.mask == "legal form" and self.text.endswith(last.text):
            return name_words(self.text.removesuffix(last.text)) or words
        return words

    @property
    def has_legal_form(self) -> bool:
        last = self.words[-1]
        return len(self.words) > 1 and last.lower.rstrip(".") in LEGAL_SUFFIXES

    @property
    def tickers(self) -> tuple[str, ...]:
        after = self.words[-1].neighbour(1)
        return self.words[-1].tickers or (after.tickers if after and after.tag == "POS" else ())

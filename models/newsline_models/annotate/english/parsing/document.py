"""A parsed article as plain objects, which rules walk many times faster than spaCy's tokens."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.models import Models
from newsline_models.records import Field

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Word:
    """A token. `index` counts through the document; `start` and `end` are offsets in its field.

    `label` is the named-entity label, if any, and `opens_name` marks a name's first word.
    `text` is as it was parsed, which in a headline may differ in case from the article.
    """

    index: int
    text: str
    lower: str
    lemma: str
    tag: str
    dep: str
    label: str
    opens_name: bool
    start: int
    end: int
    sentence: Sentence = field(repr=False)
    lexicon: Lexicon = field(repr=False)
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)
    is_verb: bool = field(init=False, repr=False)
    is_noun: bool = field(init=False, repr=False)
    known: dict[object, Any] = field(default_factory=dict, repr=False)  # see `remembered`

    def __post_init__(self) -> None:
        self.retag(self.tag)

    def retag(self, tag: str) -> None:
        self.tag, self.is_verb, self.is_noun = tag, tag.startswith("VB"), tag.startswith("NN")

    def attach(self, head: Word | None, dep: str) -> None:
        """Moves this word, with all below it, to another head."""
        if self.head is not None:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head is not None:
            insort(head.children, self, key=lambda word: word.index)

    def neighbour(self, distance: int) -> Word | None:
        """The word so many places further on in the same sentence."""
        words = self.sentence.words
        place = self.index - words[0].index + distance
        return words[place] if 0 <= place < len(words) else None

    def child(self, *deps: str) -> Word | None:
        """The first child in one of the given relations."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def children_by(self, *deps: str) -> list[Word]:
        return [child for child in self.children if child.dep in deps]

    def conjuncts(self) -> list[Word]:
        """The words that follow this one in a list joined by "and" or "or"."""
        words = self.children_by("conj")
        for word in words:
            words.extend(word.children_by("conj"))
        return words

    def ancestors(self) -> Iterator[Word]:
        word = self.head
        while word is not None:
            yield word
            word = word.head

    def subtree(self) -> list[Word]:
        """This word and all below it, in the order of the text."""
        words = [self]
        for word in words:
            words.extend(word.children)
        return sorted(words, key=lambda word: word.index)


@dataclass(slots=True, eq=False)
class Sentence:
    """A sentence of the title or the text. `paragraph` counts through the document."""

    index: int
    field: Field
    paragraph: int
    words: list[Word]
    is_dateline: bool = False


@dataclass(frozen=True)
class GivenName:
    """A name that the user's own rules found, which no rule of ours may split or drop."""

    words: list[Word]
    name: str


@dataclass(slots=True, eq=False)
class Document:
    """The title's sentences, then the text's. `context` has the parser's vector for each word."""

    title: str
    text: str
    sentences: list[Sentence]
    words: list[Word]
    context: NDArray[np.float32]
    models: Models
    given_names: list[GivenName] = field(default_factory=list)

    def source(self, field: Field) -> str:
        return self.title if field == "title" else self.text

    def quote(self, first: Word, last: Word) -> str:
        """The article's own characters from one word to another."""
        return self.source(first.sentence.field)[first.start : last.end]


def remembered(find: Callable[[Word], T]) -> Callable[[Word], T]:
    """For what many rules ask of a word once its tree is final. It is freed with the word."""

    @wraps(find)
    def recall(word: Word) -> T:
        if find not in word.known:
            word.known[find] = find(word)
        answer: T = word.known[find]
        return answer

    return recall

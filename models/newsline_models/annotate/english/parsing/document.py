"""A parsed article as plain objects, which are many times faster to walk than spaCy's tokens."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import wraps
from operator import attrgetter
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.models import Models
from newsline_models.records import Field

T = TypeVar("T")
INDEX = attrgetter("index")
Mask = Literal["", "name", "legal form", "job title"]


@dataclass(slots=True, eq=False)
class Word:
    """A token. `index` is its position in the document; `start` and `end` are field offsets.

    `label` is the named-entity label, if any, and `opens_name` marks a name's first word. `text` is
    the spelling that was parsed. In a headline, its case may differ from the article's.

    `mask` is set if the parser saw a plainer word instead of `text`, which may then have spaces.
    For a legal form or a job title, `lower` and `lemma` are the plainer word's: "plc" for
    "GmbH & Co. KG". `tickers` are those that follow the word and were hidden from the parser.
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
    mask: Mask = ""
    tickers: tuple[str, ...] = ()
    is_verb: bool = field(init=False, repr=False)
    is_noun: bool = field(init=False, repr=False)
    cache: dict[object, Any] = field(default_factory=dict, repr=False)  # see `cached_per_word`

    def __post_init__(self) -> None:
        self.is_verb, self.is_noun = self.tag[:2] == "VB", self.tag[:2] == "NN"

    def retag(self, tag: str) -> None:
        self.tag = tag
        self.__post_init__()

    def attach(self, head: Word | None, dep: str) -> None:
        """Moves this word and its subtree to another head."""
        if self.head is not None:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head is not None:
            insort(head.children, self, key=INDEX)

    def neighbour(self, distance: int) -> Word | None:
        """Returns the word `distance` positions later (earlier if negative) in the sentence."""
        words = self.sentence.words
        position = self.index - words[0].index + distance
        return words[position] if 0 <= position < len(words) else None

    def child(self, *deps: str) -> Word | None:
        """Returns the first child that has one of the given dependency labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def children_by(self, *deps: str) -> list[Word]:
        found = []
        for child in self.children:  # twice as fast as a comprehension, for so few children
            if child.dep in deps:
                found.append(child)
        return found

    def conjuncts(self) -> list[Word]:
        """Returns the words that follow this one in a list joined by "and" or "or"."""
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
        """Returns this word and all its descendants, in text order."""
        words = [self]
        for word in words:
            words.extend(word.children)
        return sorted(words, key=INDEX)


@dataclass(slots=True, eq=False)
class Sentence:
    """A sentence of the title or the text. `paragraph` is numbered across the whole document."""

    index: int
    field: Field
    paragraph: int
    words: list[Word]
    is_dateline: bool = False


@dataclass(frozen=True)
class GivenName:
    """A name found by the user's own spaCy rules. The annotator never splits or drops it."""

    words: list[Word]
    name: str


@dataclass(slots=True, eq=False)
class Document:
    """A parsed article, title first. `context` holds the parser's vector for each word."""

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
        """Returns the article's original text from `first` to `last`, inclusive."""
        return self.source(first.sentence.field)[first.start : last.end]


def cached_per_word(find: Callable[[Word], T]) -> Callable[[Word], T]:
    """Caches a function's result on the word. Call the function only once the tree is final."""

    @wraps(find)
    def cached(word: Word) -> T:
        if find not in word.cache:
            word.cache[find] = find(word)
        answer: T = word.cache[find]
        return answer

    return cached


@cached_per_word
def path_to_root(word: Word) -> frozenset[Word]:
    """Returns the word and its ancestors."""
    return frozenset([word, *word.ancestors()])

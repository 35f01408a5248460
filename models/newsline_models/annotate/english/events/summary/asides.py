"""Finds the parts of a sentence that a summary can do without.

The parser often misjudges where a phrase ends, so an aside counts only if punctuation confirms it.
"""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.summary.attribution import (
    SAYING,
    closing_source,
    is_independent,
)
from newsline_models.annotate.english.events.summary.excerpt import (
    SEPARATORS,
    Excerpt,
    between,
    is_content,
    is_set_off,
    mark_after,
    mark_before,
    span_of,
)
from newsline_models.annotate.english.events.summary.marks import Marks
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.lexicon.wordlists import wordset

# What is left out first has the lowest rank.
BRACKETS, DESCRIPTION, CIRCUMSTANCE, OTHER_CLAUSE, DETAIL = range(5)
BACKGROUND = wordset("after amid because despite following since when while")
DOUBT = wordset(
    "allegedly denied denies deny dismissed disputed never no not n't n’t rejected reportedly"
)
FIGURES = frozenset({"MONEY", "PERCENT"})
LOOSE = wordset(
    "acl advcl amod appos ccomp conj parataxis prep relcl"
)  # an aside's possible labels
ESSENTIAL = wordset("except instead of rather than without")
DOUBT_WEIGHT, FIGURE_WEIGHT = 0.5, 0.25
MAX_DETAIL_WORDS = 12


@dataclass(frozen=True)
class Aside:
    """Words that may be left out together."""

    rank: float
    words: frozenset[Word]
    start: int

    @property
    def is_shown(self) -> bool:
        """Without "…" for a clause, a detail or a denial, the rest could seem complete."""
        return self.rank >= OTHER_CLAUSE or self.rank % 1 == DOUBT_WEIGHT


class Asides:
    """Finds asides in the sentences of one document."""

    def __init__(self, references: References, in_timex: Set[int], marks: Marks) -> None:
        self._references = references
        self._in_timex = in_timex
        self._marks = marks

    def of(self, excerpt: Excerpt, trigger: Word, needed: Set[Word]) -> list[Aside]:
        """Returns the asides that have none of the `needed` words, the least important first."""
        found = (
            Aside(rank + self._weight(words), frozenset(words), words[0].index)
            for rank, words in self._ranked(excerpt, trigger)
            if needed.isdisjoint(words)
        )
        return sorted(found, key=lambda aside: (aside.rank, -aside.start))

    def _ranked(self, excerpt: Excerpt, trigger: Word) -> Iterator[tuple[int, list[Word]]]:
        path = {trigger, *trigger.ancestors()}
        for word in excerpt.in_order():
            if word.dep not in LOOSE and word.text != "(":
                continue
            closing = self._marks.partner.get(word) if word.text == "(" else None
            if closing is not None and closing.sentence is word.sentence:
                yield BRACKETS, between(word, closing)
            elif word not in path and (rank := self._rank(word, trigger, path)) is not None:
                words = _with_conjunction(word)
                if words[0].neighbour(-2) is trigger and trigger.is_verb and not _is_simple(words):
                    continue  # in "allowed, even then, ten firms", it may include the object
                is_closed = mark_after(words[-1]) in {*SEPARATORS, ".", "(", ")", None}
                if (_is_simple(words) if rank == DETAIL else is_closed) and self._is_whole(words):
                    yield rank, words

    def _rank(self, word: Word, trigger: Word, path: Set[Word]) -> int | None:
        head, is_name = word.head, self._references.is_name
        if head is None or not is_content(word):
            return None
        if is_independent(word) or (word.dep == "conj" and word.is_verb and head.is_verb):
            is_joined = _with_conjunction(word)[0].dep == "cc" or is_set_off(word)
            return OTHER_CLAUSE if is_independent(word) or (is_joined and head in path) else None
        if word.dep == "appos":
            is_needed = head.label in {"GPE", "DATE"} or (is_name(word) and not is_name(head))
            is_listed = head.dep == "conj" if word.child("det", "poss") else word.child("conj")
            return DESCRIPTION if is_set_off(word) and not (is_needed or is_listed) else None
        if word.dep in {"ccomp", "conj"}:
            return None
        words = span_of(word)
        if words[0].lower in ESSENTIAL or (word.dep == "amod" and word.index < head.index):
            return None
        if word.lower == "as" and word.index > head.index:
            return None  # "chose X, a lawyer, as its chair"
        if any(below.index in self._in_timex for below in word.children_by("pobj")):
            return None
        if head.is_verb:
            return _rank_under_verb(word, head, is_attribution=head in path and head is not trigger)
        if is_set_off(word):
            return CIRCUMSTANCE if trigger in {head, head.head} else DESCRIPTION
        is_detail = head.index < word.index < trigger.index and not word.child("mark")
        return DETAIL if is_detail and len(words) > 1 else None

    def _weight(self, words: list[Word]) -> float:
        """An aside with a denial, a figure or a time is kept longer than others of its kind."""
        if any(word.lower in DOUBT for word in words):
            return DOUBT_WEIGHT
        return FIGURE_WEIGHT * any(w.label in FIGURES or w.index in self._in_timex for w in words)

    def _is_whole(self, words: list[Word]) -> bool:
        """Whether leaving the words out would split no name, hyphenated word or pair of marks."""
        first, last = words[0].index, words[-1].index
        partners = (self._marks.partner.get(word, word) for word in words)
        if not all(first - 1 <= partner.index <= last + 2 for partner in partners):
            return False
        before = words[0].neighbour(-1)
        if before and before.text == "(" and self._marks.partner.get(before) in words:
            return False
        for edge, distance in ((words[0], -1), (words[-1], 1)):
            if (other := edge.neighbour(distance)) is not None:
                touches = edge.start == other.end or edge.end == other.start
                is_joined = touches and other.text in {"-", "/"}
                if is_joined or self._references.in_one_name(edge, other):
                    return False
        return True


def _rank_under_verb(word: Word, verb: Word, *, is_attribution: bool) -> int | None:
    words = span_of(word)
    if words[0].lower == "while" and word.child("nsubj") and closing_source(word):
        return OTHER_CLAUSE  # in "A, while B, X reported", the attribution may be for B alone
    if is_attribution and verb.lemma in SAYING and verb.child("ccomp"):
        is_place = word.dep == "prep" and word.index > verb.index
        if is_place or is_set_off(word):
            return DESCRIPTION if mark_after(words[-1]) else DETAIL  # "said in a statement"
    opening = words[0].lower
    is_background = opening in BACKGROUND or (opening == "as" and bool(word.child("nsubj")))
    if word.index < verb.index:
        if words[0].neighbour(-1) is not None and not mark_before(words[0]):
            return None
        # Without "In Norway,", "sales fell" would claim too much, so that omission is shown.
        return OTHER_CLAUSE if word.dep == "prep" and not is_background else CIRCUMSTANCE
    if opening == "when" and tense_of(word) == "present":
        return OTHER_CLAUSE  # "when it comes to" limits the claim
    if is_set_off(word):
        return CIRCUMSTANCE
    return CIRCUMSTANCE if is_background and words[0].index > verb.index + 1 else None


def _is_simple(words: list[Word]) -> bool:
    """Whether the phrase is too short and plain for the parser to have misjudged its end."""
    return len(words) <= MAX_DETAIL_WORDS and not any(word.text in SEPARATORS for word in words)


def _with_conjunction(head: Word) -> list[Word]:
    words = span_of(head)
    before = words[0].neighbour(-1)
    while before is not None and not is_content(before):
        before = before.neighbour(-1)
    is_joined = head.dep == "conj" and before is not None and before.dep == "cc"
    return between(before, words[-1]) if before is not None and is_joined else words

"""Shortens an excerpt that is too long, by leaving out what matters least to its event."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.summary.attribution import (
    SAYING,
    is_independent,
    qualifiers_of,
)
from newsline_models.annotate.english.events.summary.excerpt import (
    Excerpt,
    between,
    is_content,
    is_set_off,
    mark_before,
    span_of,
)
from newsline_models.annotate.english.events.summary.marks import Marks
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

Fits = Callable[[Excerpt], bool]

# What is left out first has the lowest rank. From `DETAIL` on, the omission is shown.
BRACKETS, ASIDE, CIRCUMSTANCE, OTHER_CLAUSE, DETAIL = range(5)
BACKGROUND = wordset("after amid as because despite following including since when while")
DOUBT = wordset("allegedly denied denies deny never no not n't n’t reportedly")
COMPLEMENTS = ("dobj", "attr", "acomp", "xcomp", "ccomp", "oprd", "agent", "dative", "prt")
BREAKS = wordset("acl advcl appos cc npadvmod prep relcl")
NO_ENDING = frozenset({"CC", "DT", "IN", "MD", "POS", "PRP$", "TO", "WDT", "WP", "WP$", "WRB"})
MAX_WORDS = 80  # no summary can hold more words on either side of its trigger


@dataclass(frozen=True)
class Part:
    """Words that may be left out together."""

    rank: float
    words: frozenset[Word]


class Shortener:
    """Shortens the excerpts of one document."""

    def __init__(self, references: References, in_timex: Set[int], marks: Marks) -> None:
        self._references = references
        self._in_timex = in_timex
        self._marks = marks

    def shorten(self, excerpt: Excerpt, trigger: Word, fits: Fits) -> Excerpt:
        qualifiers = qualifiers_of(trigger)
        needed = {trigger, *trigger.ancestors(), *qualifiers}
        far = {w for w in excerpt.words if abs(w.index - trigger.index) > MAX_WORDS}
        excerpt = excerpt.without(far - qualifiers, marked=True)
        parts = [part for part in self._parts(excerpt, trigger) if needed.isdisjoint(part.words)]
        parts.sort(key=lambda part: (part.rank, -min(word.index for word in part.words)))
        asides = [part for part in parts if part.rank < DETAIL]
        for choice in (asides, parts):
            if (found := _omit(excerpt, choice, fits)) is not None:
                return found
        for choice in (asides, parts):
            if (
                found := _cut_end(_without(excerpt, choice), trigger, qualifiers, fits)
            ) is not None:
                return found
        return _around(_without(excerpt, parts), trigger, qualifiers, fits)

    def _parts(self, excerpt: Excerpt, trigger: Word) -> Iterator[Part]:
        path = {trigger, *trigger.ancestors()}
        for word in excerpt.in_order():
            if word.text == "(" and (closing := self._marks.partner.get(word)):
                if closing.sentence is word.sentence:
                    yield Part(BRACKETS, frozenset(between(word, closing)))
            elif word not in path and (rank := self._rank(word, trigger, path)) is not None:
                words = _with_conjunction(word) if word.dep == "conj" else span_of(word)
                if self._is_whole(words):
                    yield Part(rank + _weight(words), frozenset(words))

    def _rank(self, word: Word, trigger: Word, path: Set[Word]) -> float | None:
        head = word.head
        if head is None or not is_content(word):
            return None
        is_name = self._references.is_name
        if word.dep == "appos" and is_set_off(word):
            return DETAIL if is_name(word) and not is_name(head) else ASIDE
        if word.dep in {"relcl", "acl", "amod"} and word.index > head.index:
            if is_set_off(word):
                return CIRCUMSTANCE if head is trigger or head.head is trigger else ASIDE
            return None if word.child("mark") else DETAIL + 0.5
        if is_independent(word) or (word.dep == "conj" and word.is_verb and head.is_verb):
            return OTHER_CLAUSE if head in path else OTHER_CLAUSE + 0.4
        if word.dep not in {"advcl", "prep", "parataxis", "dep", "npadvmod"}:
            return None
        words = span_of(word)
        if word.lower == "of" or word.lower == "without" or words[0].lower in {"instead", "rather"}:
            return None
        is_time = word.index in self._in_timex or any(
            below.index in self._in_timex for below in word.children_by("pobj")
        )
        if is_time:
            return DETAIL + 1 if head.is_verb else None
        if head in path and head is not trigger and head.lemma in SAYING and head.child("ccomp"):
            return ASIDE  # "said in a statement"
        after = words[-1].neighbour(1)
        is_fronted = head.is_verb and word.index < head.index and after and after.text == ","
        if (
            is_set_off(word)
            or is_fronted
            or (head.is_verb and words[0].lower in BACKGROUND - {"as"})
        ):
            return CIRCUMSTANCE if word.dep != "prep" or word.lower in BACKGROUND else OTHER_CLAUSE
        if word.dep == "advcl":
            return CIRCUMSTANCE if words[0].lower == "as" and word.child("nsubj") else DETAIL + 0.5
        return DETAIL + 0.5 if len(words) > 1 and word.index > head.index + 1 else None

    def _is_whole(self, words: list[Word]) -> bool:
        """Whether leaving the words out would split neither a name nor a hyphenated word."""
        for edge, other in (
            (words[0], words[0].neighbour(-1)),
            (words[-1], words[-1].neighbour(1)),
        ):
            if other is None:
                continue
            touches = edge.start == other.end or edge.end == other.start
            if self._references.in_one_name(edge, other) or (touches and other.text in "-/"):
                return False
        return True


def _weight(words: list[Word]) -> float:
    """A part with a denial or a sum of money is kept for longer than others of its kind."""
    if any(word.lower in DOUBT for word in words):
        return 0.45
    return 0.3 * any(word.label in {"MONEY", "PERCENT"} for word in words)


def _with_conjunction(verb: Word) -> list[Word]:
    words = span_of(verb)
    before = words[0].neighbour(-1)
    while before is not None and not is_content(before):
        before = before.neighbour(-1)
    return between(before, words[-1]) if before is not None and before.dep == "cc" else words


def _without(excerpt: Excerpt, parts: list[Part]) -> Excerpt:
    silent = {word for part in parts if part.rank < DETAIL for word in part.words}
    shown = {word for part in parts if part.rank >= DETAIL for word in part.words}
    return excerpt.without(silent).without(shown - silent, marked=True)


def _omit(excerpt: Excerpt, parts: list[Part], fits: Fits) -> Excerpt | None:
    """Leaves out parts until the rest fits, then puts back those that there is room for."""
    if not fits(_without(excerpt, parts)):
        return None
    count = next(n for n in range(len(parts) + 1) if fits(_without(excerpt, parts[:n])))
    omitted = parts[:count]
    for part in reversed(omitted[:-1]):
        fewer = [other for other in omitted if other is not part]
        if fits(_without(excerpt, fewer)):
            omitted = fewer
    return _without(excerpt, omitted)


def _core_end(trigger: Word) -> int:
    """Returns the index of the last word that the event's verb and its object need."""
    heads = [trigger]
    if not trigger.is_verb:
        heads += [word for word in trigger.ancestors() if word.is_verb][:1]
    for word in heads:
        heads += word.children_by(*COMPLEMENTS, "pobj")
    return max(word.index for word in heads)


def _cut_end(excerpt: Excerpt, trigger: Word, qualifiers: Set[Word], fits: Fits) -> Excerpt | None:
    """Cuts the excerpt off before a phrase that follows the event's object."""
    words, end = excerpt.in_order(), _core_end(trigger)
    starts = {span_of(w)[0] for w in words if w.dep in BREAKS and w.lower != "of"}
    for position in range(len(words) - 1, 0, -1):
        word = words[position]
        if word.index <= end:
            break
        if (word in starts or mark_before(word) == ",") and _can_end(words[position - 1]):
            shorter = excerpt.without(set(words[position:]) - qualifiers, marked=True)
            if fits(shorter):
                return shorter
    return None


def _can_end(word: Word) -> bool:
    return word.tag not in NO_ENDING and word.dep not in {"amod", "compound", "aux", "auxpass"}


def _around(excerpt: Excerpt, trigger: Word, qualifiers: Set[Word], fits: Fits) -> Excerpt:
    """The last resort: drops the words that are furthest from the trigger, qualifiers last."""
    path = {trigger, *trigger.ancestors()}
    core = {
        below
        for word in path
        for child in word.children_by("nsubj", "nsubjpass", "neg", "aux", "auxpass", "mark")
        for below in (child, *child.children_by("det", "compound", "poss"))
    }

    def importance(word: Word) -> tuple[bool, bool, float]:
        distance = word.index - trigger.index
        is_kept = word in qualifiers or word in core or word in path or word.lower in DOUBT
        return word is trigger, is_kept, -distance if distance > 0 else distance / 2

    for word in sorted(excerpt.words, key=importance)[:-1]:
        excerpt = excerpt.without({word}, marked=True)
        if fits(excerpt):
            break
    for word in reversed(excerpt.in_order()):
        if word is trigger or (is_content(word) and _can_end(word)):
            break
        excerpt = excerpt.without({word}, marked=True)
    return excerpt

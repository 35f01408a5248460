"""Quotes the later of two joined clauses: "X cut jobs" from "X closed its mill and cut jobs"."""

from __future__ import annotations

from collections.abc import Iterator

from newsline_models.annotate.english.events.arguments import is_passive
from newsline_models.annotate.english.events.status import is_negated, status_of
from newsline_models.annotate.english.events.summary.attribution import (
    SAYING,
    is_condition,
    is_source,
    without_asides,
)
from newsline_models.annotate.english.events.summary.excerpt import between, mark_before, span_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import auxiliaries, tense_of

SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")


def earlier_verbs(verb: Word) -> list[Word]:
    """Returns the verbs that this one is joined to, nearest first, or none if it needs them."""
    first, earlier = verb, []
    while first.dep == "conj" and first.head is not None:
        first = first.head
        earlier.append(first)
    opening = span_of(verb)[0]
    before = opening.neighbour(-1)
    is_listed = mark_before(opening) == "," and verb.child("cc") is not None
    is_joined = is_listed or mark_before(opening) == ";" or (before and before.dep == "cc")
    has_rival = any(word.dep in SUBJECTS for word in between(first, opening)[1:])
    if has_rival and not verb.child(*SUBJECTS):
        return []  # either subject could be meant
    if not is_joined or (opening.is_verb and verb.child(*SUBJECTS)):
        return []
    return earlier if all(other.is_verb and _is_parallel(other, verb) for other in earlier) else []


def unneeded_words(verb: Word, earlier: list[Word], *, is_dated: bool) -> set[Word]:
    """Returns the words of the earlier clauses, except those that also apply to this verb."""
    first, start = earlier[-1], span_of(verb)[0].index
    kept = set(first.children_by("mark"))
    kept.update(w for other in earlier for c in other.children if is_source(c) for w in span_of(c))
    if not verb.child(*SUBJECTS):
        kept.update(auxiliaries(verb), _shared(first, is_dated=is_dated))
    return {word for word in span_of(first) if word.index < start} - kept


def _shared(first: Word, *, is_dated: bool) -> Iterator[Word]:
    """Yields the subject, and the hedges and circumstances before the first verb."""
    for child in first.children:
        if child.index > first.index:
            break
        if child.dep in SUBJECTS:
            yield from without_asides(child)
            continue
        is_hedge = child.dep == "advmod" and (child.tag == "WRB" or status_of(first) != "happened")
        if is_hedge or (child.dep in {"prep", "npadvmod"} and not is_dated):
            yield from span_of(child)


def _is_parallel(first: Word, verb: Word) -> bool:
    """Whether the later verb surely means the same without the first verb's phrase."""
    if any(word.lower in {"or", "nor"} for word in first.children_by("cc")):
        return False
    if any(map(is_condition, first.children)):
        return False
    # In "X said that it lost money and cut jobs", the parser may take "cut" out of the statement.
    if first.child("ccomp") and not (verb.lemma in SAYING and first.lemma in SAYING):
        return False
    if verb.child(*SUBJECTS):
        return tense_of(verb) != "none" and not any(c.lemma in SAYING for c in first.children)
    helpers, own = auxiliaries(first), verb.children_by("aux", "auxpass")
    if first.child("xcomp") and verb.lower == verb.lemma and not own:
        return False  # "agreed to sell the mill and cut jobs"
    if tense_of(first) == "none" and not helpers and first.tag != "VBG":
        return False
    if is_negated(first) or (own and own[0].tag == "TO" and tense_of(first) != "none"):
        return False
    if own:
        return tense_of(verb) != "none" or tense_of(first) == "none"
    if is_passive(first) and verb.child("dobj", "acomp", "ccomp"):
        return not auxiliaries(verb)
    return verb.tag == first.tag or (not helpers and {verb.tag, first.tag} == {"VBD", "VBZ"})

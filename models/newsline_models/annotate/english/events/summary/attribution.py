"""Finds the words that say who made a statement, or on what condition it holds."""

from __future__ import annotations

from newsline_models.annotate.english.events.status import is_inverted, is_negated
from newsline_models.annotate.english.events.summary.excerpt import (
    DASHES,
    between,
    is_content,
    is_set_off,
    mark_before,
    span_of,
)
from newsline_models.annotate.english.parsing.document import Word, cached_per_word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

ALLEGING = wordset("accuse allege argue assert charge claim contend insist maintain testify")
SAYING = (REPORTING | ALLEGING | wordset("find hear learn read recall show")) - {"call", "deny"}
SOURCE_WORDS = wordset("according citing per quoting")
CONDITION_WORDS = wordset("assuming barring if pending provided providing unless whether")
CLOSING_WORDS = 40
SHORT_TAG_WORDS = 6


def is_source(word: Word) -> bool:
    """Whether the word heads an attribution such as "according to X" or ", X said,"."""
    if word.lower in SOURCE_WORDS:
        return word.lower != "per" or is_set_off(word)
    if word.lemma not in SAYING or not word.is_verb or word.head is None:
        return False
    is_inserted = word.dep == "parataxis" or (
        word.dep in {"advcl", "conj", "dep", "relcl"} and not word.child("ccomp", "dobj", "xcomp")
    )
    return is_inserted and word.child("nsubj") is not None and span_of(word)[0].tag[0] != "W"


def is_condition(word: Word) -> bool:
    """Whether the word heads a condition such as "if it fails" or "subject to approval"."""
    if word.dep not in {"advcl", "prep", "advmod", "amod", "acl", "dep", "oprd"}:
        return False
    opening = [other.lower for other in span_of(word)[:3]]
    return (
        bool(CONDITION_WORDS.intersection(opening[:2]))
        or opening[:2] == ["subject", "to"]
        or opening[1:] == ["long", "as"]
        or (word.dep == "advcl" and is_inverted(word))
    )


@cached_per_word
def without_asides(head: Word) -> list[Word]:
    """Returns a phrase up to its first aside: "two people" in "two people, who were there"."""
    words = span_of(head)
    asides = (
        span_of(word)[0].index
        for word in words
        if word.dep in {"relcl", "appos", "acl", "advcl"}
        and word is not head
        and word.index > head.index
        and is_set_off(word)
        and not (word.dep == "appos" and word.label == "PERSON")
    )
    end = min(asides, default=words[-1].index + 1)
    last = next((w for w in reversed(words) if w.index < end and is_content(w)), head)
    return between(words[0], last)


@cached_per_word
def speech_tag(verb: Word) -> list[Word]:
    """Returns a verb of saying with its speaker, hearer and day: "X told us on Friday"."""
    parts = verb.children_by("nsubj", "nsubjpass", "aux", "auxpass", "neg", "dobj", "prt", "agent")
    adverbs = [word for word in verb.children_by("advmod") if word.lower.endswith("edly")]
    times = verb.children_by("npadvmod", "prep")
    parts += [
        word for word in times if all(w.label == "DATE" or w.lower == "on" for w in span_of(word))
    ]
    return [verb, *adverbs, *(word for part in parts for word in without_asides(part))]


def closing_source(word: Word) -> set[Word]:
    """Returns an attribution that follows the word at the end of its sentence."""
    source = _closing_source(word.sentence.words[-1])
    return set(source) if all(other.index > word.index for other in source) else set()


@cached_per_word
def _closing_source(end: Word) -> list[Word]:
    """The parser often attaches such an attribution to the last clause alone."""
    words = end.sentence.words[-CLOSING_WORDS:]
    for word in reversed(words):
        if is_source(word) and is_set_off(word):
            return without_asides(word)
        if word.lemma in SAYING and word.is_verb and (subject := word.child("nsubj")):
            first = min(span_of(subject)[0], word, key=lambda other: other.index)
            said = word.children_by("ccomp", "dobj", "xcomp")
            is_bare = all(other.index < first.index or other.tag == "NNP" for other in said)
            if (
                is_bare
                and mark_before(first) == ","
                and first.tag[0] != "W"
                and word.dep != "relcl"
            ):
                return speech_tag(word)
    # In ", the lawsuit claims", the verb is often taken for a noun.
    last = [word for word in words if is_content(word)][-SHORT_TAG_WORDS:]
    starts = [word for word in last[:-1] if mark_before(word) == ","]
    return between(starts[-1], last[-1]) if starts and last[-1].lemma in SAYING else []


def attribution_of(clause: Word) -> set[Word] | None:
    """Returns the words outside a clause that attribute it to someone.

    Returns None if the clause is governed in a way that these words would not show, as in "X did
    not say that" or "X fears that".
    """
    words = closing_source(clause)
    below = clause
    for above in clause.ancestors():
        if below.dep == "ccomp" and not is_independent(below):
            is_plain = above.is_verb and above.lemma in SAYING and not is_negated(above)
            has_speaker = above.child("nsubj", "nsubjpass") is not None
            if not (is_plain and has_speaker) or tense_of(above) in {"modal", "none", "future"}:
                return None
            if below.index < above.index < above.children_by("ccomp")[-1].index and _is_aside(
                above
            ):
                return None  # "it grew - X said that it has 900 staff -" has no source
            words.update(speech_tag(above))
            words.update(mark for mark in below.children_by("mark") if mark.lower == "that")
        elif below is not clause and below.dep == "acl" and below.child("mark"):
            return None  # "reports that"
        for child in above.children:
            if child is not below and is_source(child):
                words.update(without_asides(child))
        below = above
    return words


def _is_aside(verb: Word) -> bool:
    return mark_before(span_of(verb.child("nsubj", "nsubjpass") or verb)[0]) in {*DASHES, "("}


def is_independent(clause: Word) -> bool:
    """Whether a semicolon separates the clause from the later one that it was attached to."""
    head = clause.head
    if head is None or clause.dep != "ccomp" or head.index < clause.index:
        return False
    following = span_of(clause)[-1].neighbour(1)
    return following is not None and following.text == ";"


@cached_per_word
def _closing_conditions(end: Word) -> list[Word]:
    return list(filter(is_set_off, filter(is_condition, end.sentence.words[-CLOSING_WORDS:])))


def qualifiers_of(trigger: Word) -> set[Word]:
    """Returns the attributions and conditions that a summary must keep, however long it is."""
    words = closing_source(trigger)
    for word in _closing_conditions(trigger.sentence.words[-1]):
        if word.index > trigger.index:
            words.update(without_asides(word))
    below = None
    for above in (trigger, *trigger.ancestors()):
        if below is not None and below.dep == "ccomp" and not is_independent(below):
            words.update(speech_tag(above))
        for child in above.children:
            if child is not below and (is_source(child) or is_condition(child)):
                words.update(without_asides(child))
        below = above
    return words

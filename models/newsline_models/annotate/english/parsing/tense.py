"""Works out a verb's tense and aspect from its own form and its auxiliaries."""

from __future__ import annotations

from typing import Literal

from newsline_models.annotate.english.parsing.document import Word, cached_per_word

Tense = Literal["past", "pluperfect", "perfect", "present", "future", "modal", "none"]
FUTURE = {"will", "'ll", "’ll", "shall", "wo"}


def auxiliaries(verb: Word) -> list[Word]:
    """Returns the verb's auxiliaries. In "will build and sell", "sell" shares "will"."""
    own = verb.children_by("aux", "auxpass")
    first = verb.head
    if own or verb.dep != "conj" or first is None or verb.child("nsubj", "nsubjpass"):
        return own
    while first.dep == "conj" and first.head is not None and not first.child("aux", "auxpass"):
        first = first.head
    return first.children_by("aux", "auxpass") if verb.tag in {"VB", "VBN", "VBG"} else []


@cached_per_word
def tense_of(verb: Word) -> Tense:
    """Returns "none" for infinitives, participles and nouns."""
    if not verb.is_verb:
        return "none"
    finite = next(iter(auxiliaries(verb)), verb)
    if finite.lower in FUTURE:
        return "future"
    if finite.tag == "MD":
        return "modal"
    is_perfect = finite is not verb and finite.lemma in {"have", "'ve", "’ve"}
    if finite.tag == "VBD" or (finite.tag == "VBN" and _has_own_clause(verb)):
        return "pluperfect" if is_perfect else "past"
    if finite.tag in {"VBZ", "VBP"}:
        return "perfect" if is_perfect else "present"
    return "none"


def _has_own_clause(verb: Word) -> bool:
    """Whether a "participle" is really a past tense, which the tagger often mistakes for one."""
    return verb.head is None or verb.child("nsubj") is not None or verb.dep == "conj"


@cached_per_word
def phrasal_lemma(word: Word) -> str:
    particle = word.child("prt")
    return f"{word.lemma}_{particle.lower}" if particle else word.lemma

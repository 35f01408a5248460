"""Quotes a clause that describes a noun, such as "X, which closed in May", as a statement."""

from __future__ import annotations

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.arguments import RELATIVES, is_passive
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.events.summary.attribution import without_asides
from newsline_models.annotate.english.events.summary.excerpt import (
    MAX_CHARACTERS,
    Excerpt,
    between,
    is_content,
    is_set_off,
    span_of,
)
from newsline_models.annotate.english.events.summary.names import printable
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.lexicon.verbs import HEDGING, PLANNING
from newsline_models.lexicon.wordlists import wordset

CAUSING = wordset("allow anger cause come help lead let mean prompt result send spark suggest")
PAST = frozenset({"past", "pluperfect", "perfect"})


def relative_clause(verb: Word, references: References, *, is_dated: bool) -> Excerpt | None:
    """Returns None where the clause needs the rest of the sentence."""
    words, noun = span_of(verb), verb.head
    if noun is None or tense_of(verb) == "none" or noun.index > verb.index:
        return None
    pronoun = words[0]
    # In "Orbix, a firm that makes sensors,", it is Orbix that makes them.
    is_about_name = _named(noun, references) is not noun and _is_specific(noun)
    is_past = is_dated and tense_of(verb) in PAST
    if not (is_set_off(verb) or is_about_name or (is_past and _is_specific(noun))):
        return None
    noun = _named(noun, references)
    is_subject = noun.dep in {"nsubj", "nsubjpass"} and noun.head and noun.head.index > verb.index
    is_thing = is_subject or references.is_name(noun) or not is_set_off(verb)
    is_thing = is_thing and (is_subject or verb.lemma not in CAUSING)
    if pronoun.lower != "who" and (not is_thing or noun.label in {"DATE", "MONEY"}):
        return None  # in "X cut prices, which angered dealers", it is not the prices that did
    if pronoun.lower == "where" and noun.label == "GPE" and verb.child("nsubj", "nsubjpass"):
        return Excerpt(frozenset(words[1:]))
    phrase = _antecedent(noun, pronoun, references)
    if phrase is not None and pronoun.lower in RELATIVES and pronoun.head is verb:
        if pronoun.dep in {"nsubj", "nsubjpass"} and len(verb.children_by(pronoun.dep)) == 1:
            return Excerpt(frozenset([*phrase, *words[1:]]))
        is_only_object = verb.children_by("dobj", "prt", "xcomp", "ccomp") == [pronoun]
        is_name = references.is_name(noun) and not noun.conjuncts()
        if is_only_object and is_name and (name := printable(references.chains_of(noun)[0].name)):
            return Excerpt(frozenset(words[1:]), {verb: name})
    # The noun with its clause is only a fragment, so the whole sentence is better if it fits.
    sentence = verb.sentence.words
    if not is_set_off(verb) or sentence[-1].end - sentence[0].start <= MAX_CHARACTERS:
        return None
    return Excerpt(frozenset(between(span_of(_widest(noun))[0], words[-1])))


def participle_clause(verb: Word, references: References) -> Excerpt | None:
    """Returns "the suit [was] filed in May" for "the suit, filed in May,"."""
    words, noun = span_of(verb), verb.head
    if noun is None or words[0] is not verb or not is_passive(verb) or tense_of(verb) != "none":
        return None
    if verb.lemma in PLANNING | HEDGING or verb.child("xcomp") or status_of(verb) != "happened":
        return None
    if not is_set_off(verb) or any(word.lower == "next" for word in words):
        return None
    phrase = _antecedent(_named(noun, references), verb, references)
    if phrase is None or not (noun.dep.startswith("nsubj") or references.is_name(noun)):
        return None
    is_plural = noun.tag == "NNS" or bool(noun.conjuncts())
    last = next(filter(is_content, reversed(phrase)), noun)
    return Excerpt(frozenset([*phrase, *words]), {last: "were" if is_plural else "was"})


def _is_specific(noun: Word) -> bool:
    """Whether the noun is one real thing: "a suit that was filed", not "any firm that closed"."""
    has_article = any(word.lower in {"a", "an", "the"} for word in noun.children_by("det"))
    is_ranked = any(w.tag == "JJS" or w.lower in {"first", "last", "only"} for w in noun.children)
    clause = next((word for word in noun.ancestors() if word.is_verb), noun)
    return has_article and not is_ranked and status_of(clause) == "happened"


def _named(noun: Word, references: References) -> Word:
    """Returns "Ida Marsh" for "its founder" in "Ida Marsh, its founder, who resigned"."""
    head = noun.head
    is_description = noun.dep == "appos" and not references.is_name(noun)
    return head if is_description and head is not None and references.is_name(head) else noun


def _widest(noun: Word) -> Word:
    """Returns the head of the longest noun phrase that the noun is part of."""
    while (head := noun.head) is not None:
        if noun.dep in {"appos", "conj"} and not head.is_verb:
            noun = head
        elif noun.dep == "pobj" and head.head is not None and not head.head.is_verb:
            noun = head.head
        else:
            break
    return noun


def _antecedent(noun: Word, opening: Word, references: References) -> list[Word] | None:
    """Returns the phrase that the clause describes, or None if there is more than one candidate.

    In "a unit of X, which closed", either may have closed, and the parser often picks wrongly.
    """
    widest = _widest(noun)
    if span_of(noun)[0].index >= opening.index:
        return None
    before = between(span_of(widest)[0], opening)[:-1]
    others = (word for word in before if word.is_noun and word.dep in {"pobj", "conj", "dobj"})
    same = {noun, noun.head} if noun.dep == "appos" and noun.head is widest else {noun}
    rivals = [word for word in others if word not in same]
    rivals += [widest] if widest is not noun and noun.dep != "appos" else []
    if opening.lower == "who" and _is_person(noun, references):
        things = (w for w in rivals if w.is_noun and w.dep != "conj")
        rivals = list(set(rivals) - {w for w in things if not _is_person(w, references)})
    if rivals or noun.dep == "conj":
        return None
    return [word for word in without_asides(noun) if word.index < opening.index]


def _is_person(noun: Word, references: References) -> bool:
    return any(chain.kind == "person" for chain in references.chains_of(noun))

"""Finds the words that tell of events."""

from __future__ import annotations

from newsline_models.annotate.english.events.detector import FILE, decode_detector
from newsline_models.annotate.english.events.trigger_features import candidates
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.verbs import STATIVE
from newsline_models.lexicon.wordlists import wordset

# The log odds that a word must pass. They lean to recall: a missed event is in no timeline, while
# a doubtful one only ranks low in it.
USUAL, OWNED_NOUN = -0.25, -1.5
DIRECTIONS, UNITS = wordset("down higher lower up"), wordset("% percent point")
MAIN_CLAUSES = {"ROOT", "ccomp", "conj"}
# What a firm's timeline is made of, and the corpora's political news seldom marks.
DEEDS = wordset(
    "acquisition appointment bankruptcy buyout cancellation closure crash debut delay delivery "
    "departure flight launch lawsuit layoff loss merger order outage purchase recall release "
    "resignation rollout sale shutdown takeover"
)


def find_triggers(document: Document) -> list[Word]:
    words = candidates(document)
    odds = document.models.load(FILE, decode_detector).log_odds(words, document)
    found = [
        word
        for word, own in zip(words, odds, strict=True)
        if own > USUAL
        or _is_main_verb(word)
        or _is_known_deed(word)
        or (own > OWNED_NOUN and _is_owned_deed(word))
    ]
    moves = filter(is_move, document.words)
    return sorted({*found, *moves}, key=lambda word: word.index)


def is_move(word: Word) -> bool:
    """The "down" of "the index was down 4%", which market reports use in place of a verb."""
    verb = word.head
    if word.lower not in DIRECTIONS or verb is None or verb.lemma != "be":
        return False
    amounts = (*word.subtree(), *verb.children_by("npadvmod", "attr"))
    return any(one.tag == "CD" or one.lemma in UNITS for one in amounts)


def _is_main_verb(word: Word) -> bool:
    """The corpora mark no headlines and few rare verbs, but no timeline can do without them."""
    if not word.is_verb or word.lemma in STATIVE:
        return False
    if word.sentence.field == "title":
        return word.dep not in {"amod", "compound", "prep"}
    is_habit = word.tag in {"VBZ", "VBP"} and word.head is not None
    return word.dep in MAIN_CLAUSES and not is_habit


def _is_known_deed(word: Word) -> bool:
    """Not as a modifier ("launch customer") or in an idiom ("in order to", "on sale")."""
    if word.lemma not in DEEDS or not word.is_noun or word.dep in {"compound", "nmod", "amod"}:
        return False
    is_bare = word.tag == "NN" and not word.child("det", "poss", "amod", "compound")
    return not (is_bare and word.dep == "pobj")


def _is_owned_deed(word: Word) -> bool:
    """A noun made from a verb that has a participant, as in "its launch" or "delivery of jets"."""
    noun = word.lexicon.nouns.get(word.lemma) if word.is_noun and word.dep != "compound" else None
    return (
        noun is not None
        and bool(noun.verb or noun.eventive >= 5)
        and any(c.dep in {"poss", "prep"} or c.tag == "NNP" for c in word.children)
    )

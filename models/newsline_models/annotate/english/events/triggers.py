"""Finds triggers: the words that express events."""

from __future__ import annotations

from newsline_models.annotate.english.events.detector import FILE, decode_detector
from newsline_models.annotate.english.events.trigger_features import candidates
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.verbs import STATIVE
from newsline_models.lexicon.wordlists import wordset

# The log odds that a word must exceed, with a lower threshold for a noun that has a participant.
# Both favour recall: a missed event is lost from every timeline, while a doubtful one only ranks
# low.
THRESHOLD, NOUN_THRESHOLD = -0.25, -1.5
DIRECTIONS, UNITS = wordset("down higher lower up"), wordset("% percent point")
MAIN_CLAUSES = {"ROOT", "ccomp", "conj"}
# Event nouns that are central to company timelines but seldom marked in the training corpora, which
# are mostly political news.
EVENT_NOUNS = wordset(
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
        if own > THRESHOLD
        or _is_main_verb(word)
        or _is_known_event_noun(word)
        or (own > NOUN_THRESHOLD and _is_noun_with_participant(word))
    ]
    moves = filter(is_market_move, document.words)
    return sorted({*found, *moves}, key=lambda word: word.index)


def is_market_move(word: Word) -> bool:
    """Whether the word acts as a verb in a market report: "down" in "the index was down 4%"."""
    verb = word.head
    if word.lower not in DIRECTIONS or verb is None or verb.lemma != "be":
        return False
    amounts = (*word.subtree(), *verb.children_by("npadvmod", "attr"))
    return any(one.tag == "CD" or one.lemma in UNITS for one in amounts)


def _is_main_verb(word: Word) -> bool:
    """Whether the word is a main verb or a headline verb, which is always a trigger.

    The detector can miss these, because the corpora mark no headlines and few rare verbs.
    """
    if not word.is_verb or word.lemma in STATIVE:
        return False
    if word.sentence.field == "title":
        return word.dep not in {"amod", "compound", "prep"}
    is_habit = word.tag in {"VBZ", "VBP"} and word.head is not None
    return word.dep in MAIN_CLAUSES and not is_habit


def _is_known_event_noun(word: Word) -> bool:
    """Whether the word is one of EVENT_NOUNS and is used to name an event.

    Modifiers ("launch customer") and idioms ("in order to", "on sale") do not count.
    """
    if (
        word.lemma not in EVENT_NOUNS
        or not word.is_noun
        or word.dep in {"compound", "nmod", "amod"}
    ):
        return False
    is_bare = word.tag == "NN" and not word.child("det", "poss", "amod", "compound")
    return not (is_bare and word.dep == "pobj")


def _is_noun_with_participant(word: Word) -> bool:
    """Whether the word is an event noun with a participant: "its launch", "delivery of jets"."""
    noun = word.lexicon.nouns.get(word.lemma) if word.is_noun and word.dep != "compound" else None
    return (
        noun is not None
        and bool(noun.verb or noun.eventive >= 5)
        and any(c.dep in {"poss", "prep"} or c.tag == "NNP" for c in word.children)
    )

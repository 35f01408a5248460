"""Classifies an event as an occurrence, speech, a thought or a purely grammatical verb."""

from __future__ import annotations

from collections.abc import Set

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.verbs import ASPECTUAL, COGNITIVE, IMPLYING, REPORTING
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Category

# These verbs only introduce the event that follows them: "began to build", "plans to close".
INTRODUCING_VERBS = (
    ASPECTUAL
    | IMPLYING
    | wordset("aim appear attempt be due expect fail have hope intend plan seek seem set try want")
)
# These verbs add nothing to their object. "Made an order" reports only the order, unlike "won an
# order".
EMPTY_VERBS = ASPECTUAL | wordset("conduct do give make place take undertake")


def category_of(trigger: Word, triggers: Set[Word]) -> Category:
    lemma = trigger.lemma
    if not trigger.is_verb:
        return "cognitive" if lemma in COGNITIVE else "occurrence"
    if lemma in INTRODUCING_VERBS and trigger.child("xcomp") is not None:
        return "grammatical"
    objects = trigger.children_by("dobj", "nsubjpass")
    if lemma in EMPTY_VERBS and any(word in triggers for word in objects):
        return "grammatical"
    if lemma in COGNITIVE:
        return "cognitive"
    return "speech" if lemma in REPORTING else "occurrence"

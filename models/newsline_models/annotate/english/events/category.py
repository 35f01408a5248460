"""Sorts events into deeds, speech, thoughts and verbs that only carry another event."""

from __future__ import annotations

from collections.abc import Set

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.verbs import ASPECTUAL, COGNITIVE, IMPLYING, REPORTING
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Category

CARRIERS = (
    ASPECTUAL
    | IMPLYING
    | wordset("aim appear attempt be due expect fail have hope intend plan seek seem set try want")
)
# Unlike "won an order", "made an order" tells of nothing but the order.
EMPTY_VERBS = ASPECTUAL | wordset("conduct do give make place take undertake")


def category_of(trigger: Word, triggers: Set[Word]) -> Category:
    lemma = trigger.lemma
    if not trigger.is_verb:
        return "cognitive" if lemma in COGNITIVE else "occurrence"
    if lemma in CARRIERS and trigger.child("xcomp") is not None:
        return "grammatical"
    objects = trigger.children_by("dobj", "nsubjpass")
    if lemma in EMPTY_VERBS and any(word in triggers for word in objects):
        return "grammatical"
    if lemma in COGNITIVE:
        return "cognitive"
    return "speech" if lemma in REPORTING else "occurrence"

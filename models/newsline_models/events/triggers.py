"""Finds the words that tell of events."""

from __future__ import annotations

from newsline_models.lexicon import lexicon
from newsline_models.parsing.document import Document, Word


def find_triggers(document: Document) -> list[Word]:
    return [word for word in document.words if _is_trigger(word)]


def _is_trigger(word: Word) -> bool:
    if word.is_verb:
        return word.dep not in {"aux", "auxpass", "amod", "prep"} and word.lemma != "be"
    if word.tag not in {"NN", "NNS"} or word.dep == "compound":
        return False
    noun = lexicon().nouns.get(word.lemma)
    return noun is not None and noun.eventive >= 5

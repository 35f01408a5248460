"""Picks the words by which other reports of a happening can be looked up."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.names import LEGAL_SUFFIXES, name_words
from newsline_models.lexicon.nouns import COMPANY_NOUNS, TITLES

MAX_KEYWORDS = 10
COMMON_WORDS = 150  # so many of the commonest words say nothing about a happening
# These say who acts, which is the same in all of an entity's news.
DESCRIPTIONS = COMPANY_NOUNS | LEGAL_SUFFIXES | TITLES


def keywords_of(trigger: Word, clause: Sequence[Word], analysis: Analysis) -> tuple[str, ...]:
    """Returns the trigger's root, then the clause's telling words, the nearest first."""
    nearest = sorted(clause, key=lambda word: abs(word.index - trigger.index))
    found = (_keyword(word, analysis) for word in (trigger, *nearest))
    kept = (word for word in dict.fromkeys(found) if len(word) > 1 and word not in DESCRIPTIONS)
    return tuple(kept)[:MAX_KEYWORDS]


def _keyword(word: Word, analysis: Analysis) -> str:
    if word.index in analysis.in_timex or not word.text[0].isalnum():
        return ""
    if analysis.references.is_name(word):
        (chain, *_), words = analysis.references.chains_of(word), name_words(word.text)
        if chain.kind == "person":  # the chief executive speaks in all of a firm's news
            return "" if chain.employer else chain.words[-1]
        return words[0] if words and word.tag not in {"CC", "DT", "IN"} else ""
    if not (word.is_noun or word.is_verb or word.tag == "CD"):
        return ""
    rank = analysis.document.models.vectors.numbers.get(word.lemma, COMMON_WORDS)
    return root_of(word) if rank >= COMMON_WORDS else ""

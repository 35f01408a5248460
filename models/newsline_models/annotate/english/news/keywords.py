"""Picks the words by which other reports of a happening can be looked up."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.names import name_words

MAX_KEYWORDS = 8
COMMON_WORDS = 150  # so many of the commonest words say nothing about a happening


def keywords_of(trigger: Word, clause: Sequence[Word], analysis: Analysis) -> tuple[str, ...]:
    """Returns the trigger's root, then the clause's names, figures and nouns, nearest first."""
    ranks, references = analysis.document.models.vectors.numbers, analysis.references
    found = [root_of(trigger)]
    for word in sorted(clause, key=lambda word: abs(word.index - trigger.index)):
        if word.index in analysis.in_timex:
            continue
        if references.is_name(word):
            found += name_words(word.text)[:1] if word.is_noun else ()
        elif (word.is_noun or word.is_verb or word.tag == "CD") and (
            ranks.get(word.lemma, COMMON_WORDS) >= COMMON_WORDS
        ):
            found.append(root_of(word))
    return tuple(word for word in dict.fromkeys(found) if len(word) > 1)[:MAX_KEYWORDS]

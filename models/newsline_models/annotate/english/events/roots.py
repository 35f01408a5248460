"""Finds the verb that a trigger derives from, so that "a launch" matches "launched"."""

from __future__ import annotations

from newsline_models.annotate.english.parsing.document import Word, cached_per_word

# For these nouns WordNet has no related verb, or the wrong one.
ROOTS = {"flight": "fly", "loss": "lose", "sale": "sell", "purchase": "buy", "death": "die"}


@cached_per_word
def root_of(word: Word) -> str:
    noun = None if word.is_verb else word.lexicon.nouns.get(word.lemma)
    return ROOTS.get(word.lemma) or (noun.verb if noun is not None and noun.verb else word.lemma)

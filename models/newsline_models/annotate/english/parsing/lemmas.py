"""Caches spaCy's lemma for each combination of spelling, tag and dependency label.

Inside the pipeline, the attribute ruler and the lemmatizer take a quarter of the time. Caching is
safe because their rules look at a single word, except for a few rules on slang such as "gonna".
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

STEPS = ["attribute_ruler", "lemmatizer"]
CACHE_SIZE = 100_000


def lemma_finder(nlp: Language) -> Callable[[str, str, str], str]:
    """Removes STEPS from the pipeline, and returns a function that finds a lower-case lemma."""
    steps: list[Any] = [nlp.remove_pipe(name)[1] for name in STEPS]
    # Use sets, or the lemmatizer would scan a list of 57,000 nouns for each form that it tries.
    known = steps[-1].lookups.get_table("lemma_index")
    for part_of_speech, lemmas in list(known.items()):
        known[part_of_speech] = frozenset(lemmas)

    @lru_cache(maxsize=CACHE_SIZE)
    def lemma(text: str, tag: str, dep: str) -> str:
        doc = Doc(nlp.vocab, words=[text])
        doc[0].tag_, doc[0].dep_ = tag, dep
        for step in steps:
            doc = step(doc)
        return doc[0].lemma_.lower()

    return lemma

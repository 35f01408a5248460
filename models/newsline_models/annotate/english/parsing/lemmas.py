"""spaCy's lemmas, worked out once for each spelling, tag and relation.

In the pipeline, its attribute ruler and lemmatizer take a quarter of the time. Their rules look at
one word only, but for a few on slang such as "gonna".
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

STEPS = ["attribute_ruler", "lemmatizer"]
REMEMBERED = 100_000


def lemma_finder(nlp: Language) -> Callable[[str, str, str], str]:
    """Takes the two steps out of the pipeline. The function gives a lemma in lower case."""
    steps: list[Any] = [nlp.remove_pipe(name)[1] for name in STEPS]
    # The lemmatizer would search a list of 57,000 nouns for each form that it tries.
    known = steps[-1].lookups.get_table("lemma_index")
    for part_of_speech, lemmas in list(known.items()):
        known[part_of_speech] = frozenset(lemmas)

    @lru_cache(maxsize=REMEMBERED)
    def lemma(text: str, tag: str, dep: str) -> str:
        doc = Doc(nlp.vocab, words=[text])
        doc[0].tag_, doc[0].dep_ = tag, dep
        for step in steps:
            doc = step(doc)
        return doc[0].lemma_.lower()

    return lemma

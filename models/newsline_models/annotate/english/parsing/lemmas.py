"""Caches spaCy's lemma for each combination of spelling, tag and dependency label.

Inside the pipeline, the attribute ruler and the lemmatizer take a quarter of the time. Caching is
safe because their rules look at a single word, except for a few rules on slang such as "gonna".
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

STEPS = ["attribute_ruler", "lemmatizer"]
CACHE_SIZE = 100_000
ORDINARY_WORD = "word"  # stands for all those that the attribute ruler has no rule of its own for


def lemma_finder(nlp: Language) -> Callable[[str, str, str], str]:
    """Removes STEPS from the pipeline, and returns a function that finds a lower-case lemma."""
    steps: list[Any] = [nlp.remove_pipe(name)[1] for name in STEPS]
    ruler, lemmatizer = steps
    # Use sets, or the lemmatizer would scan a list of 57,000 nouns for each form that it tries.
    known = lemmatizer.lookups.get_table("lemma_index")
    for part_of_speech, lemmas in list(known.items()):
        known[part_of_speech] = frozenset(lemmas)
    tables = [lemmatizer.lookups.get_table(name) for name in lemmatizer.lookups.tables]
    special = set(_words_in(ruler.patterns))

    @cache
    def ruled(text: str, tag: str, dep: str) -> tuple[int, int, str, bool]:
        doc = Doc(nlp.vocab, words=[text])
        doc[0].tag_, doc[0].dep_ = tag, dep
        token = ruler(doc)[0]
        has_rules = any(table.get(token.pos_.lower()) for table in tables)
        is_inflected = has_rules and not lemmatizer.is_base_form(token)
        return token.pos, token.morph.key, token.lemma_, is_inflected

    @lru_cache(maxsize=CACHE_SIZE)
    def uninflected(text: str, part_of_speech: int, form: int) -> str:
        token: Any = Doc(nlp.vocab, words=[text])[0]
        token.pos = part_of_speech
        token.set_morph(form)
        return str(lemmatizer.lemmatize(token)[0])

    @lru_cache(maxsize=CACHE_SIZE)
    def lemma(text: str, tag: str, dep: str) -> str:
        is_special = text.lower() in special or text.endswith("'")  # as in "nothin'"
        part_of_speech, form, given, is_inflected = ruled(
            text if is_special else ORDINARY_WORD, tag, dep
        )
        return (
            given or (uninflected(text, part_of_speech, form) if is_inflected else text)
        ).lower()

    return lemma


def _words_in(rules: Iterable[Any]) -> Iterator[str]:
    for token in (token for rule in rules for pattern in rule["patterns"] for token in pattern):
        words = token.get("LOWER", {})
        yield from [words] if isinstance(words, str) else words.get("IN", ())

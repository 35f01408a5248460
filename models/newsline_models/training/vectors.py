"""Compiles a small table of word vectors from spaCy's 400 MB en_core_web_lg."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from spacy.vocab import Vocab

from newsline_models.corpora.wikipedia import Texts
from newsline_models.lexicon.vectors import LENGTH
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.models import VECTORS_FILE

WORDS = 20_000
DIMENSIONS = 96
# The first principal components encode frequency and part of speech, not meaning.
SKIPPED_COMPONENTS = 2


def compile_vectors(corpora: Path, pipeline: Path, lexicon: Lexicon, out: Path) -> None:
    """The corpora only decide which of WordNet's words are frequent enough to be kept."""
    vocabulary = Vocab().from_disk(pipeline / "vocab")
    counts: Counter[str] = Counter()
    for text in chain(Texts(corpora / "newswire.jsonl"), Texts(corpora / "wikipedia")):
        counts.update(re.findall(r"\b[a-z]+\b", text))
    known = {*lexicon.nouns, *lexicon.verbs, *lexicon.modifiers}
    forms = {
        word: [form for form in _forms(word, lexicon) if vocabulary.has_vector(form)]
        for word in known
        if word.isalpha() and vocabulary.has_vector(word)
    }

    def rank(word: str) -> tuple[int, int, str]:
        return -sum(counts[form] for form in forms[word]), -len(forms[word]), word

    words = sorted(forms, key=rank)[:WORDS]
    means = [_unit(np.array([vocabulary.get_vector(f) for f in forms[w]])).mean(0) for w in words]
    centred = _unit(np.array(means, dtype=np.float64))
    centred -= centred.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False).Vh[SKIPPED_COMPONENTS:][:DIMENSIONS]
    rows = np.rint(LENGTH * _unit(centred @ axes.T)).astype(np.int8)
    np.savez_compressed(
        out / VECTORS_FILE,
        words=np.frombuffer(" ".join(words).encode(), dtype=np.uint8),
        rows=np.vstack([np.zeros_like(rows[:1]), rows]),
    )


def _forms(word: str, lexicon: Lexicon) -> list[str]:
    """Returns a lemma and its regular inflections, whose vectors are averaged.

    Averaging in "closed" and "closing" moves "close" away from "near" and towards "shut".
    """
    forms = [word]
    if word in lexicon.nouns or word in lexicon.verbs:
        forms.append(re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", word)) + "s")
    if word in lexicon.verbs:
        stems = [word.removesuffix("e")]
        if re.search(r"[^aeiou][aeiou][^aeiouwxy]$", word):
            is_one_syllable = len(re.findall(r"[aeiou]+", word)) == 1
            stems = [word + word[-1]] if is_one_syllable else [word, word + word[-1]]
        for stem in stems:
            forms += [re.sub(r"(?<=[^aeiou])y$", "i", stem) + "ed", stem + "ing"]
    return forms


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

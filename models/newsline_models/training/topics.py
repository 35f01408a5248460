"""Trains the 500-topic LDA space (Navarro-Colorado and Saquete, 3.1.5)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gensim.corpora import Dictionary, MmCorpus
from gensim.models import LdaModel
from gensim.parsing.preprocessing import STOPWORDS
from numpy.typing import NDArray

from newsline_models.baselines.navarro_saquete.topic_space import TopicSpace
from newsline_models.baselines.stemming import stem
from newsline_models.errors import InputError

TOPICS = 500
SEED = 0
WORD = re.compile(r"\b[^\W\d_]{3,30}\b")
# A small corpus has fewer articles than topics, so LDA is given passages as its documents.
PASSAGE_STEMS = 100
MIN_PASSAGES = 3
MAX_STEMS = 30_000
# Passes are repeated until about this many passages have been seen; a full dump needs one.
PASSAGES_TO_SEE = 50_000
MAX_PASSES = 10


def train_topics(texts: Iterable[str], out: Path) -> None:
    """Writes the topic space to the folder `out`. Reads `texts` twice, one text at a time."""
    if isinstance(texts, Iterator):
        raise TypeError("the texts are read twice, so they cannot be an iterator")
    vocabulary = Dictionary(_passages(texts))
    vocabulary.filter_extremes(no_below=MIN_PASSAGES, no_above=1.0, keep_n=MAX_STEMS)
    if not len(vocabulary):
        raise InputError(
            f"too little text to train topics: no word occurs in {MIN_PASSAGES} or more passages"
        )
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        counts = str(Path(scratch) / "counts.mm")
        MmCorpus.serialize(counts, (vocabulary.doc2bow(stems) for stems in _passages(texts)))
        model = LdaModel(
            MmCorpus(counts),
            num_topics=TOPICS,
            id2word=vocabulary,
            passes=min(MAX_PASSES, max(1, PASSAGES_TO_SEE // vocabulary.num_docs)),
            eval_every=None,
            random_state=SEED,
            dtype=np.float64,  # float32 underflows with this many topics
        )
    stems = [vocabulary[row] for row in range(len(vocabulary))]
    TopicSpace(stems, _quantise(model.state.sstats.T)).save(out)


def _passages(texts: Iterable[str]) -> Iterator[list[str]]:
    for text in texts:
        stems = [stem(word) for word in WORD.findall(text.lower()) if word not in STOPWORDS]
        for start in range(0, len(stems), PASSAGE_STEMS):
            yield stems[start : start + PASSAGE_STEMS]


def _quantise(counts: NDArray[np.float64]) -> NDArray[np.uint8]:
    """Returns the share of each stem's occurrences in each topic, scaled to 0-255."""
    totals = np.maximum(counts.sum(axis=1, keepdims=True), np.finfo(np.float64).tiny)
    table: NDArray[np.uint8] = np.rint(counts / totals * 255).astype(np.uint8)
    return table

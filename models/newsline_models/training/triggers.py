"""Trains the event detector on all the corpora that mark events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsline_models.annotate.english.events.detector import Detector
from newsline_models.annotate.english.events.trigger_features import (
    candidates,
    dense_features,
    named_features,
)
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.corpora.cat import CatText
from newsline_models.corpora.ecbplus import read_topics
from newsline_models.corpora.meantime import read_meantime
from newsline_models.corpora.semeval import read_documents
from newsline_models.corpora.timeml import TimeML
from newsline_models.training.network import Examples, fit

SILVER_STEP = 3  # use every third text: using all took three minutes longer for 0.4 points
# The corpora disagree on what an event is, so an example's corpus is one of its features. The
# shipped detector uses this blend of their conventions.
BLEND = {"timebank": 0.5, "silver": 0.25, "meantime": 0.0, "ecbplus": 0.25}
WEIGHTS = {"timebank": 1.0, "silver": 0.5, "meantime": 1.0, "ecbplus": 1.0}
MIN_COUNT = 3
WIDTH, EPOCHS, DROPOUT, DECAY = 32, 4, 0.2, 0.01


@dataclass(frozen=True)
class Labelled:
    """The candidate words of one text."""

    corpus: str
    names: list[list[str]]
    dense: NDArray[np.float32]
    labels: list[bool]


def train_triggers(corpora: Path, parser: Parser, out: Path) -> None:
    fit_detector(list(_read(corpora, parser))).save(out)


def fit_detector(texts: Sequence[Labelled]) -> Detector:
    named = [[text.corpus, *names] for text in texts for names in text.names]
    counts = Counter(name for names in named for name in names)
    kept = sorted(name for name, count in counts.items() if count >= MIN_COUNT)
    numbers = {name: number for number, name in enumerate(kept, 1)}
    sparse = np.zeros((len(named), max(map(len, named))), dtype=np.int32)
    for row, names in zip(sparse, named, strict=True):
        row[: len(names)] = [numbers.get(name, 0) for name in names]
    examples = Examples(
        dense=np.vstack([text.dense for text in texts]),
        sparse=sparse,
        labels=np.array([label for text in texts for label in text.labels], dtype=np.float32),
        weights=np.array([WEIGHTS[names[0]] for names in named], dtype=np.float32),
    )
    network = fit(examples, width=WIDTH, epochs=EPOCHS, dropout=DROPOUT, decay=DECAY)
    blend = sum(share * network.sparse[numbers.get(name, 0)] for name, share in BLEND.items())
    return Detector(
        numbers, network.dense, network.sparse, network.bias + blend, network.output, network.offset
    )


def label_timeml(corpus: str, gold: TimeML, document: Document) -> Labelled:
    """Titles are left out, since these corpora rarely mark them."""
    marked = {
        offset
        for event in gold.tagged("EVENT")
        if event.field == "text"
        for offset in range(event.start, event.end)
    }
    words = [word for word in candidates(document) if word.sentence.field == "text"]
    return _labelled(corpus, words, (word.start in marked for word in words), document)


def label_cat(corpus: str, gold: CatText, document: Document) -> Labelled:
    marked = {mention.trigger(document) for mention in gold.mentions}
    words = [
        word
        for word in candidates(document)
        if any(f == word.sentence.field and a <= word.start < b for f, a, b in gold.complete)
    ]
    return _labelled(corpus, words, (word in marked for word in words), document)


def _labelled(
    corpus: str, words: list[Word], labels: Iterable[bool], document: Document
) -> Labelled:
    names = [named_features(word) for word in words]
    return Labelled(corpus, names, dense_features(words, document), list(labels))


def _read(corpora: Path, parser: Parser) -> Iterator[Labelled]:
    for corpus, step in (("timebank", 1), ("silver", SILVER_STEP)):
        for gold in read_documents(corpora / "tempeval3" / corpus)[::step]:
            yield label_timeml(corpus, gold, parser.parse(gold.article.title, gold.article.text))
    topics = read_topics(corpora / "ecbplus", test=False)
    for corpus, texts in (
        ("meantime", read_meantime(corpora / "meantime" / "apple")),
        ("ecbplus", [text for topic in topics.values() for text in topic]),
    ):
        for text in texts:
            yield label_cat(corpus, text, parser.parse(text.article.title, text.article.text))

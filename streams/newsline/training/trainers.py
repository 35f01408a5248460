"""Calls a model's trainer. Importing this loads spaCy and gensim."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from newsline.training.plan import Model, Step
from newsline_models.corpora.wikipedia import Texts
from newsline_models.parsing.document import Document
from newsline_models.parsing.parser import Parser
from newsline_models.training.anchors import train_anchors
from newsline_models.training.coreference import train_coreference
from newsline_models.training.default_anchors import train_default_anchors
from newsline_models.training.topics import train_topics_on
from newsline_models.training.triggers import train_triggers
from newsline_models.training.vectors import compile_vectors
from newsline_models.training.wordnet import compile_lexicon

OnText = Callable[[], object]


def train_model(step: Step, out: Path, on_text: OnText) -> None:
    """`on_text` is called for each text that is read."""
    corpora, source = Path(step.corpora), Path(step.source)
    match step.model:
        case Model.LEXICON:
            compile_lexicon(source, out)
        case Model.VECTORS:
            compile_vectors(corpora, source, out)
        case Model.TRIGGERS:
            train_triggers(corpora, _CountingParser(source, on_text), out)
        case Model.DEFAULT_ANCHORS:
            train_default_anchors(corpora, _CountingParser(source, on_text), out)
        case Model.COREFERENCE:
            train_coreference(corpora, _CountingParser(source, on_text), out)
        case Model.TOPICS:
            train_topics_on(_CountedTexts(Texts(source), on_text), out)
        case Model.PAPER_ANCHORS:
            train_anchors(corpora / "semeval2015/apple", _CountingParser(source, on_text), out)


class _CountingParser(Parser):
    def __init__(self, pipeline: Path, on_text: OnText) -> None:
        super().__init__(pipeline)
        self._on_text = on_text

    def parse(self, title: str, text: str) -> Document:
        self._on_text()
        return super().parse(title, text)


@dataclass(frozen=True)
class _CountedTexts:
    texts: Iterable[str]
    on_text: OnText

    def __iter__(self) -> Iterator[str]:
        for text in self.texts:
            self.on_text()
            yield text

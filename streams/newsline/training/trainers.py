"""Calls a model's trainer. Importing this loads spaCy and gensim."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from newsline.training.plan import Model, Step
from newsline_models.models import Models
from newsline_models.training import (
    Document,
    Parser,
    Texts,
    compile_lexicon,
    compile_names,
    compile_vectors,
    train_anchors,
    train_coreference,
    train_default_anchors,
    train_encoder,
    train_news,
    train_topics,
    train_triggers,
    train_types,
)

OnText = Callable[[], object]
OnStep = Callable[[int, int], object]  # the steps done, and their total


def train_model(step: Step, out: Path, on_text: OnText, on_step: OnStep) -> None:
    """`on_text` is called for each text that is read, and `on_step` as the encoder is fitted."""
    corpora, source = Path(step.corpora), Path(step.source)
    models = Models(out)  # the models trained so far, and the previous versions of the rest
    match step.model:
        case Model.LEXICON:
            compile_lexicon(source, out)
        case Model.VECTORS:
            compile_vectors(corpora, source, models.lexicon, out)
        case Model.NAMES:
            compile_names(corpora, models.lexicon, out)
        case Model.ENCODER:
            parser = _CountingParser(source, models, on_text)
            train_encoder(corpora, parser, step.pretrained, out, on_step)
        case Model.TRIGGERS:
            train_triggers(corpora, _CountingParser(source, models, on_text), out)
        case Model.DEFAULT_ANCHORS:
            train_default_anchors(corpora, _CountingParser(source, models, on_text), out)
        case Model.TYPES:
            train_types(corpora, models, out)
        case Model.NEWS:
            parser = _CountingParser(source, models, on_text)
            train_news(corpora, parser, step.pretrained, out, on_step)
        case Model.COREFERENCE:
            train_coreference(corpora, _CountingParser(source, models, on_text), out)
        case Model.TOPICS:
            train_topics(_CountedTexts(Texts(source), on_text), out)
        case Model.PAPER_ANCHORS:
            train_anchors(
                corpora / "semeval2015/apple", _CountingParser(source, models, on_text), out
            )


class _CountingParser(Parser):
    def __init__(self, pipeline: Path, models: Models, on_text: OnText) -> None:
        super().__init__(pipeline, models)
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

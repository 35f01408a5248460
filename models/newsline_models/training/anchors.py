"""Trains the binary and alignment models from gold timelines (Cornegruta and Vlachos, 3 to 5)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.baselines.cornegruta_vlachos.anchoring import (
    ENTITY_DECODERS,
    TIME_DECODERS,
    AnchorModel,
    Decoder,
    Learner,
    Perceptron,
    save_models,
)
from newsline_models.corpora.semeval import (
    Row,
    file_name,
    marked_offsets,
    read_documents,
    read_entities,
    read_timeline,
)
from newsline_models.corpora.timeml import TimeML
from newsline_models.errors import InputError
from newsline_models.evaluation.counts import Counts
from newsline_models.training.perceptron import Example, alignment_passes, binary_passes
from newsline_models.training.supervision import entity_examples, gold_events, time_example

MAX_ITERATIONS = 20

Passes = Callable[[Sequence[Example]], Iterator[dict[str, int]]]
PASSES: dict[Learner, Passes] = {"binary": binary_passes, "alignment": alignment_passes}

# Each target entity's examples.
Folds = Mapping[str, Sequence[Example]]


@dataclass(frozen=True)
class Supervision:
    entity: Folds
    time: Folds


def train_anchors(corpus: Path, parser: Parser, out: Path) -> None:
    """`corpus` contains `track_b`, `gold` and `entities.txt`. Models are written to `out`."""
    gold = {
        name: read_timeline(corpus / "gold" / file_name(name)) for name in read_entities(corpus)
    }
    articles = []
    for document in read_documents(corpus / "track_b"):
        article = document.article
        parsed = parser.parse(article.title, article.text)
        articles.append((document, analyse(parsed, article.published, marked_offsets(document))))
    supervision = supervise(articles, gold)
    if not any(supervision.entity.values()) or not any(supervision.time.values()):
        raise InputError(
            f"{corpus}: the gold timelines match no entity and event in the articles. "
            "Check that gold/, entities.txt and track_b/ come from the same corpus."
        )
    out.mkdir(parents=True, exist_ok=True)
    models = {
        learner: AnchorModel(
            entity=fit(supervision.entity, passes, ENTITY_DECODERS[learner]),
            time=fit(supervision.time, passes, TIME_DECODERS[learner]),
        )
        for learner, passes in PASSES.items()
    }
    save_models(models, out)


def supervise(
    articles: Sequence[tuple[TimeML, Analysis]], gold: Mapping[str, Sequence[Row]]
) -> Supervision:
    entity: dict[str, list[Example]] = {target: [] for target in gold}
    time: dict[str, list[Example]] = {target: [] for target in gold}
    for target, rows in gold.items():
        for document, analysis in articles:
            dates = gold_events(document, analysis, rows)
            entity[target] += entity_examples(analysis, target, dates.keys())
            if dates:
                time[target].append(time_example(analysis, dates))
    return Supervision(entity, time)


def fit(folds: Folds, passes: Passes, decode: Decoder) -> Perceptron:
    iterations = choose_iterations(folds, passes, decode)
    weights = passes([example for fold in folds.values() for example in fold])
    return Perceptron(iterations, next(islice(weights, iterations - 1, None)))


def choose_iterations(folds: Folds, passes: Passes, decode: Decoder) -> int:
    """Returns the number of passes with the best F1 in leave-one-entity-out cross-validation."""
    totals = [Counts()] * MAX_ITERATIONS
    for target, held_out in folds.items():
        rest = [example for other, fold in folds.items() if other != target for example in fold]
        for number, weights in enumerate(islice(passes(rest), MAX_ITERATIONS)):
            for example in held_out:
                totals[number] += _agreement(example, decode(example.steps, weights))
    return 1 + max(range(MAX_ITERATIONS), key=lambda number: totals[number].f1)


def _agreement(example: Example, path: Sequence[int]) -> Counts:
    """Any mention of the correct entity or date counts, since it produces the same timeline."""
    right = sum(
        wanted != 0 and step.options[wanted].outcome == step.options[found].outcome
        for step, wanted, found in zip(example.steps, example.path, path, strict=True)
    )
    return Counts(right, predicted=sum(map(bool, path)), gold=sum(map(bool, example.path)))

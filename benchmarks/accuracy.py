"""Prints the accuracy of every method on the test corpora, as Markdown tables."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

from newsline.local.language_model import language_model
from newsline.methods import annotating, load_method
from newsline.offline.evaluation import Score, read_task, run_task, score_task
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.corpora.entity_links import read_entity_links
from newsline_models.corpora.semeval import read_documents
from newsline_models.errors import NewslineError
from newsline_models.evaluation.coreference import BCubed, score_ecbplus
from newsline_models.evaluation.counts import Counts
from newsline_models.evaluation.entity_links import score_entity_links
from newsline_models.evaluation.event_types import read_sentences, score_types
from newsline_models.evaluation.events import score_events
from newsline_models.evaluation.timexes import TimexScores, score_timexes
from newsline_models.method import METHODS
from newsline_models.models import Models

SCORES = ["Precision", "Recall", "F1"]

Table = Iterator[list[str]]


def timelines(corpus: Path) -> Table:
    yield ["Method", "Track", *SCORES, "Merged pairs F1"]
    for track in ("a", "b"):
        task = read_task(corpus, track)
        for method in METHODS:
            report = score_task(corpus / "gold", run_task(task, load_method(method)))
            merged = f"{report.merged_pairs.f1:.2f}"
            yield [f"`{method}`", track.upper(), *_cells(report.total), merged]


def timeml(corpus: Path) -> Table:
    timexes, events = TimexScores(), Counts()
    with annotating(load_method()) as annotate:
        for gold in read_documents(corpus):
            annotation = annotate(gold.article)
            timexes += score_timexes(gold, annotation.timexes)
            events += score_events(gold, annotation.events)
    yield ["Measure", *SCORES]
    yield ["Timex span, strict", *_cells(timexes.strict)]
    yield ["Timex span, relaxed", *_cells(timexes.relaxed)]
    yield ["Timex type", *_cells(timexes.type)]
    yield ["Timex value", *_cells(timexes.value)]
    yield ["Events", *_cells(events)]


def coreference(corpus: Path) -> Table:
    parser = Parser(language_model(), Models())
    with threadpool_limits(limits=1):
        scores = score_ecbplus(corpus, parser)
    yield ["Clustered within", "Method", *SCORES]
    for (scope, method), score in scores.items():
        yield [scope, method, *_cells(score)]


def names(corpus: Path) -> Table:
    yield ["Corpus", "Mentions", *SCORES]
    method = load_method()
    with annotating(method) as annotate:
        for title, file in (("Reuters-128", "reuters-128.jsonl"), ("AIDA dev", "aida-dev.jsonl")):
            texts = read_entity_links(corpus / file)
            score = score_entity_links(((t, annotate(t.article)) for t in texts), method.resolver)
            yield [title, str(score.mentions), *_cells(score)]


def event_types(corpus: Path) -> Table:
    with annotating(load_method()) as annotate:
        scores = score_types(read_sentences(corpus / "test.jsonl"), annotate)
    yield ["Type", *SCORES]
    for type_, counts in (*scores.items(), ("all four", sum(scores.values(), Counts()))):
        yield [type_, *_cells(counts)]


def _cells(score: Score | Counts | BCubed) -> list[str]:
    scale = 1 if isinstance(score, Score) else 100
    return [f"{scale * share:.2f}" for share in (score.precision, score.recall, score.f1)]


def _print_table(title: str, table: Table) -> None:
    header = next(table)
    rows: Iterable[list[str]] = chain([header, ["---"] * len(header)], table)
    print(f"## {title}\n")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", metavar="CORPORA", type=Path, help="see docs/models.md")
    corpora = arguments.parse_args().corpora
    try:
        _print_table("SemEval-2015 Task 4, Airbus", timelines(corpora / "semeval2015/airbus"))
        _print_table("TempEval-3, AQUAINT", timeml(corpora / "tempeval3/aquaint"))
        _print_table("ECB+ test topics, gold mentions, B-cubed", coreference(corpora / "ecbplus"))
        _print_table("Names across articles, B-cubed", names(corpora / "entity_links"))
        _print_table("Event types, SentiFM", event_types(corpora / "sentifm"))
    except NewslineError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()

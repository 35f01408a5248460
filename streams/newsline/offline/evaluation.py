"""Runs a method on a corpus of SemEval-2015 Task 4, and scores it against the gold timelines."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec import Struct
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

from newsline_models.corpora import (
    Row,
    TimeML,
    dated_by_its_text,
    file_name,
    read_documents,
    read_entities,
    read_timeline,
    write_timeline,
)
from newsline_models.errors import InputError
from newsline_models.evaluation import (
    Awareness,
    Counts,
    score_corpus,
    score_corpus_merges,
    score_timeline,
    task_annotation,
    task_timelines,
)
from newsline_models.method import Method

logger = logging.getLogger(__name__)

Timelines = Mapping[str, Sequence[Row]]


@dataclass(frozen=True)
class Task:
    """One track of a corpus. In Track B, the corpus marks the events (`is_marked`)."""

    documents: Iterable[TimeML]
    entities: list[str]
    is_marked: bool


class Score(Struct, frozen=True):
    """In per cent, to two decimals, as the task reports them."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, tally: Awareness | Counts) -> Score:
        return cls(*(round(100.0 * x, 2) for x in (tally.precision, tally.recall, tally.f1)))


class Report(Struct, frozen=True):
    """`entities` has a score for each gold timeline, and `total` is their micro-average."""

    entities: dict[str, Score]
    total: Score
    merged_pairs: Score


def read_task(corpus: Path, track: Literal["a", "b"]) -> Task:
    texts = corpus / f"track_{track}"
    if not corpus.is_dir():
        raise InputError(f"{corpus}: no such folder")
    if missing := [path.name for path in (texts, corpus / "entities.txt") if not path.exists()]:
        raise InputError(f"{corpus}: not a SemEval corpus, as it lacks {' and '.join(missing)}")
    entities = read_entities(corpus)
    return Task(list(_with_dates(read_documents(texts))), entities, is_marked=track == "b")


def run_task(task: Task, method: Method) -> dict[str, list[Row]]:
    method.annotator.load()
    annotated = ((d, task_annotation(d, method, is_marked=task.is_marked)) for d in task.documents)
    with threadpool_limits(limits=1):  # as in the service: the thread count can change a parse
        return task_timelines(annotated, task.entities, method, is_marked=task.is_marked)


def write_timelines(timelines: Timelines, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for entity, rows in timelines.items():
        (out / file_name(entity)).write_text(write_timeline(entity, rows), "utf-8")


def score_task(gold: Path, timelines: Timelines) -> Report:
    """Scores the timelines against the gold timelines in a folder.

    Like the task's scorer, it pairs them by file name, because the entity's name on a file's first
    line may be misspelt.
    """
    paths = sorted(gold.glob("*.txt"))
    if not paths:
        raise InputError(f"{gold}: no timelines (.txt) in this folder")
    unscored = {file_name(entity): entity for entity in timelines}
    scores = {}
    for path in paths:
        if (entity := unscored.pop(path.name, None)) is None:
            logger.warning("%s is named after no entity in entities.txt, and scores 0", path)
            entity = path.name
        rows = timelines.get(entity, ())
        scores[entity] = Score.of(score_timeline(read_timeline(path), rows))
    for name, entity in unscored.items():
        logger.warning("%s is not scored, as there is no %s", entity, gold / name)
    total, merges = score_corpus(gold, timelines), score_corpus_merges(gold, timelines)
    return Report(scores, Score.of(total), Score.of(merges))


def _with_dates(documents: Iterable[TimeML]) -> Iterator[TimeML]:
    for document in documents:
        if document.article.published is None:
            document = dated_by_its_text(document)
            day = document.article.published
            logger.warning(
                "article %s: its creation time %r is not ISO 8601, so it is %s",
                document.article.id,
                document.creation_time or "",
                f"dated {day}, by its date line" if day else "read without a publication date",
            )
        yield document

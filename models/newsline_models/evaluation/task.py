"""Runs a method on a SemEval-2015 Task 4 corpus, through the functions that the service runs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from newsline_models.corpora.semeval import Row, file_name, mention_name, read_timeline
from newsline_models.corpora.timeml import TimeML
from newsline_models.coverage import Claim, Coverage
from newsline_models.entities.names import entity_id
from newsline_models.evaluation.awareness import Awareness, score_timeline
from newsline_models.linking import link
from newsline_models.methods import Method
from newsline_models.records import Annotation
from newsline_models.timeline import by_bucket, group_bucket
from newsline_models.watchlist import Watch, Watchlist

UNDATED = "XXXX-XX-XX"


def task_timelines(
    annotated: Iterable[tuple[TimeML, Annotation]],
    entities: Sequence[str],
    method: Method,
    *,
    is_marked: bool,
) -> dict[str, list[Row]]:
    """Each entity's timeline in the task's form.

    The task takes agents and patients only, and leaves out negated, uncertain,
    cognitive and grammatical events. Marked events are all in.
    """
    watchlist = Watchlist(Watch(name) for name in entities)
    documents: dict[str, TimeML] = {}
    coverages: dict[str, list[Coverage]] = defaultdict(list)
    for document, annotation in annotated:
        documents[annotation.article] = document
        for coverage in link(annotation, watchlist):
            coverages[coverage.entity.id].append(coverage)
    return {
        name: _rows(coverages[entity_id(name)], documents, method, is_marked) for name in entities
    }


def score_corpus(gold: Path, timelines: Mapping[str, Sequence[Row]]) -> Awareness:
    """Micro-averaged over the gold folder's timelines."""
    by_file = {file_name(entity): rows for entity, rows in timelines.items()}
    total = Awareness()
    for path in sorted(gold.glob("*.txt")):
        total += score_timeline(read_timeline(path), by_file.get(path.name, []))
    return total


def _is_in_scope(claim: Claim) -> bool:
    return (
        claim.status in {"happened", "planned"}
        and claim.category in {"occurrence", "speech"}
        and claim.role in {"agent", "patient"}
    )


def _rows(
    coverages: list[Coverage], documents: Mapping[str, TimeML], method: Method, is_marked: bool
) -> list[Row]:
    rows, positions = [], {UNDATED: 0}
    for _, parts in sorted(by_bucket(coverages).items()):
        for group in group_bucket(parts, method):
            mentions = tuple(
                mention_name(
                    documents[coverage.article],
                    claim.field,
                    claim.start,
                    claim.signature.lemma.partition("_")[2],
                )
                for coverage, claim in group
                if is_marked or _is_in_scope(claim)
            )
            if mentions:
                day = group[0][1].date or ""
                anchor = day + UNDATED[len(day) :]
                rows.append(Row(positions.setdefault(anchor, len(positions)), anchor, mentions))
    return sorted(rows, key=lambda row: row.position)

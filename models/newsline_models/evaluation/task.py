"""Runs a method on a SemEval-2015 Task 4 corpus, using the same functions as the service."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from newsline_models.annotate.english.annotator import EnglishAnnotator
from newsline_models.corpora.semeval import (
    Row,
    file_name,
    marked_offsets,
    mention_name,
    read_timeline,
)
from newsline_models.corpora.timeml import TimeML
from newsline_models.errors import NewslineError
from newsline_models.evaluation.awareness import Awareness, score_timeline
from newsline_models.lexicon.names import entity_id
from newsline_models.link.watchlist import Watch, Watchlist
from newsline_models.method import Method
from newsline_models.records import Annotation, ArticleMentions, EventMention
from newsline_models.timeline.building import merged_rows
from newsline_models.timeline.clustering import by_bucket, by_key, group_mentions

UNDATED = "XXXX-XX-XX"


def task_annotation(document: TimeML, method: Method, *, is_marked: bool) -> Annotation:
    if not is_marked:
        return method.annotator.annotate(document.article)
    if not isinstance(method.annotator, EnglishAnnotator):
        raise NewslineError(f"The method {method.name!r} cannot take marked events. Use --track a.")
    return method.annotator.annotate(document.article, marked_offsets(document))


def task_timelines(
    annotated: Iterable[tuple[TimeML, Annotation]],
    entities: Sequence[str],
    method: Method,
    *,
    is_marked: bool,
) -> dict[str, list[Row]]:
    """Returns each entity's timeline in the task's format.

    The task counts only the agents and patients of a clause, and leaves out negated, uncertain,
    cognitive and grammatical events. If the events were marked in the input, none is left out.
    """
    watchlist = Watchlist(Watch(name) for name in entities)
    documents: dict[str, TimeML] = {}
    reports: dict[str, list[ArticleMentions]] = defaultdict(list)
    for document, annotation in annotated:
        documents[annotation.article] = document
        for report in method.link([annotation], watchlist):
            reports[report.entity.id].append(report)
    return {
        name: _rows(reports[entity_id(name)], documents, method, is_marked) for name in entities
    }


def score_corpus(gold: Path, timelines: Mapping[str, Sequence[Row]]) -> Awareness:
    """Micro-averaged over the gold folder's timelines."""
    by_file = {file_name(entity): rows for entity, rows in timelines.items()}
    total = Awareness()
    for path in sorted(gold.glob("*.txt")):
        total += score_timeline(read_timeline(path), by_file.get(path.name, []))
    return total


def _is_in_scope(mention: EventMention) -> bool:
    return (
        mention.status in {"happened", "planned"}
        and mention.category in {"occurrence", "speech"}
        and mention.role in {"agent", "patient"}
    )


def _redated(reports: list[ArticleMentions], method: Method) -> Iterator[ArticleMentions]:
    """Gives each mention the date of the row in which a timeline shows it."""
    rows = merged_rows(reports, method.matcher)
    dates = {member: row.event.date for row in rows for member in row.members}
    for report in reports:
        mentions = (replace(one.mention, date=dates[one.key]) for one in report.sourced())
        yield replace(report, mentions=tuple(mentions))


def _rows(
    reports: list[ArticleMentions], documents: Mapping[str, TimeML], method: Method, is_marked: bool
) -> list[Row]:
    rows, positions = [], {UNDATED: 0}
    for _, parts in sorted(by_bucket(_redated(reports, method)).items()):
        for group in group_mentions(by_key(parts).values(), method.matcher):
            mentions = tuple(
                mention_name(
                    documents[report.article],
                    mention.field,
                    mention.start,
                    mention.signature.lemma.partition("_")[2],
                )
                for report, mention in group
                if not mention.implied and (is_marked or _is_in_scope(mention))
            )
            if mentions:
                day = group[0][1].date or ""
                anchor = day + UNDATED[len(day) :]
                rows.append(Row(positions.setdefault(anchor, len(positions)), anchor, mentions))
    return sorted(rows, key=lambda row: row.position)

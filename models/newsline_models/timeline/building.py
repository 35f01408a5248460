"""Builds whole timelines at once, as `newsline build` does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from newsline_models.records import ArticleMentions, Timeline
from newsline_models.timeline.clustering import (
    EventCluster,
    by_bucket,
    by_key,
    clusters_of,
    group_each,
)
from newsline_models.timeline.merging.profile import Ref
from newsline_models.timeline.merging.rows import merged, rows_of
from newsline_models.timeline.naming import combined
from newsline_models.timeline.presentation import in_order
from newsline_models.timeline.protocol import Matcher

ENTITIES_AT_ONCE = 200  # most have only a few pairs of mentions, too few to fill a batch


def build_timelines(reports: Iterable[ArticleMentions], matcher: Matcher) -> list[Timeline]:
    """Returns every entity's timeline, ordered by entity id."""
    by_entity: dict[str, list[ArticleMentions]] = defaultdict(list)
    for report in reports:
        by_entity[report.entity.id].append(report)
    entities = [own for _, own in sorted(by_entity.items())]
    return [
        _timeline(own, rows)
        for start in range(0, len(entities), ENTITIES_AT_ONCE)
        for own, rows in _with_rows(entities[start : start + ENTITIES_AT_ONCE], matcher)
    ]


def merged_rows(reports: list[ArticleMentions], matcher: Matcher) -> list[EventCluster]:
    """Returns the rows of one entity's timeline, each with the keys of all its mentions."""
    [(_, rows)] = _with_rows([reports], matcher)
    return rows


def _with_rows(
    entities: list[list[ArticleMentions]], matcher: Matcher
) -> Iterator[tuple[list[ArticleMentions], list[EventCluster]]]:
    dated = [by_bucket(reports) for reports in entities]
    buckets = [by_key(parts).values() for own in dated for parts in own.values()]
    groups = iter(group_each(buckets, matcher))
    for reports, own in zip(entities, dated, strict=True):
        clusters = {
            Ref(bucket, cluster.event.id): cluster
            for bucket in own
            for cluster in clusters_of(bucket, next(groups))
        }
        yield reports, rows_of(merged(clusters, by_key(reports)))


def _timeline(reports: list[ArticleMentions], rows: list[EventCluster]) -> Timeline:
    events = in_order(row.event for row in rows if not row.event.hidden)
    return Timeline(entity=combined(one.entity for one in reports), events=events)

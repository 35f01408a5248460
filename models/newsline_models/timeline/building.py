"""Builds whole timelines at once, as `newsline build` does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from newsline_models.records import ArticleMentions, Timeline
from newsline_models.timeline.clustering import EventCluster, by_bucket, by_key, cluster_bucket
from newsline_models.timeline.merging.profile import Ref
from newsline_models.timeline.merging.rows import merged, rows_of
from newsline_models.timeline.naming import combined
from newsline_models.timeline.presentation import in_order
from newsline_models.timeline.protocol import Matcher


def build_timelines(reports: Iterable[ArticleMentions], matcher: Matcher) -> list[Timeline]:
    """Returns every entity's timeline, ordered by entity id."""
    by_entity: dict[str, list[ArticleMentions]] = defaultdict(list)
    for report in reports:
        by_entity[report.entity.id].append(report)
    return [_timeline(own, matcher) for _, own in sorted(by_entity.items())]


def merged_rows(reports: list[ArticleMentions], matcher: Matcher) -> list[EventCluster]:
    """Returns the rows of one entity's timeline, each with the keys of all its mentions."""
    clusters = {
        Ref(bucket, cluster.event.id): cluster
        for bucket, parts in by_bucket(reports).items()
        for cluster in cluster_bucket(bucket, parts, matcher)
    }
    return rows_of(merged(clusters, by_key(reports)))


def _timeline(reports: list[ArticleMentions], matcher: Matcher) -> Timeline:
    events = in_order(row.event for row in merged_rows(reports, matcher) if not row.event.hidden)
    return Timeline(entity=combined(one.entity for one in reports), events=events)

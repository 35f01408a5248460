"""Fills in all the mentions of each event, for exports that must list every one.

An event in a timeline normally carries only a limited number of its mentions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from newsline.errors import ServerError
from newsline.store.connection import Store
from newsline.store.timelines import event_mentions
from newsline_models.link import Watch, Watchlist
from newsline_models.method import Method
from newsline_models.records import Annotation, Event, Mention, Timeline
from newsline_models.timeline import by_bucket, by_key, cluster_bucket, mention_of


def completed_from_store(timeline: Timeline, store: Store) -> Timeline:
    found = {}
    for event in _abridged(timeline):
        if (mentions := event_mentions(store, timeline.entity.id, event.id)) is None:
            raise ServerError("The timeline changed while its mentions were read. Try again.")
        found[event.id] = mentions
    return _completed(timeline, found)


def completed_from_annotations(
    timelines: Sequence[Timeline],
    annotations: Iterable[Annotation],
    watches: Sequence[Watch],
    method: Method,
) -> list[Timeline]:
    """Pass the same annotations, watches and method that the timelines were built from."""
    wanted = {one.entity.id for one in timelines if _abridged(one)}
    reports = defaultdict(list)
    for report in method.link(annotations if wanted else (), Watchlist(watches)):
        reports[report.entity.id].append(report)
    found = {}
    for entity in wanted:
        for bucket, parts in by_bucket(reports[entity]).items():
            mentions = by_key(parts)
            for cluster in cluster_bucket(bucket, parts, method.matcher):
                found[cluster.event.id] = [mention_of(mentions[key]) for key in cluster.members]
    return [_completed(timeline, found) for timeline in timelines]


def _abridged(timeline: Timeline) -> list[Event]:
    return [event for event in timeline.events if event.mention_count > len(event.mentions)]


def _completed(timeline: Timeline, found: Mapping[str, Sequence[Mention]]) -> Timeline:
    events = (replace(e, mentions=tuple(found.get(e.id, e.mentions))) for e in timeline.events)
    return replace(timeline, events=tuple(events))

"""Fills in all the mentions of each event, for exports that must list every one.

An event in a timeline normally carries only a limited number of its mentions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from newsline.errors import ServerError
from newsline.store.connection import Store
from newsline.store.rows import sourced_mentions
from newsline_models.link import Watch, Watchlist
from newsline_models.method import Method
from newsline_models.records import Annotation, Event, SourcedMention, Timeline
from newsline_models.timeline import by_key, in_publication_order, mention_of, merged_rows


def completed_from_store(timeline: Timeline, store: Store) -> Timeline:
    wanted = {event.id for event in _abridged(timeline)}
    found = sourced_mentions(store, timeline.entity.id, wanted)
    if not all(map(found.get, wanted)):
        raise ServerError("The timeline changed while its mentions were read. Try again.")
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
        mentions = by_key(reports[entity])
        for row in merged_rows(reports[entity], method.matcher):
            found[row.event.id] = in_publication_order(mentions[key] for key in row.members)
    return [_completed(timeline, found) for timeline in timelines]


def _abridged(timeline: Timeline) -> list[Event]:
    return [event for event in timeline.events if event.mention_count > len(event.mentions)]


def _completed(timeline: Timeline, found: Mapping[str, Sequence[SourcedMention]]) -> Timeline:
    events = (
        replace(one, mentions=tuple(map(mention_of, found[one.id]))) if one.id in found else one
        for one in timeline.events
    )
    return replace(timeline, events=tuple(events))

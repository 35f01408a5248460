"""Finds single rows of a timeline by their ids, and all their mentions."""

from __future__ import annotations

from collections.abc import Collection

from newsline.store.buckets import all_clusters, read_buckets, read_clusters
from newsline.store.connection import Store
from newsline.store.order_index import place_of
from newsline_models.records import Event, Mention, SourcedMention
from newsline_models.timeline import (
    EventCluster,
    Ref,
    by_key,
    in_publication_order,
    mention_of,
)


def stored_event(store: Store, entity: str, event: str) -> Event | None:
    """It may be hidden."""
    return next((one.row or one.event for one in _roots(store, entity, [event]).values()), None)


def event_mentions(store: Store, entity: str, event: str) -> list[Mention] | None:
    """Returns all mentions of an event, earliest published first, or None if it is unknown."""
    found = sourced_mentions(store, entity, [event]).get(event, ())
    return list(map(mention_of, found)) or None


def sourced_mentions(
    store: Store, entity: str, events: Collection[str]
) -> dict[str, list[SourcedMention]]:
    """Leaves out the events that are unknown. A commit between the reads may remove mentions."""
    roots = _roots(store, entity, events)
    mentions: dict[str, SourcedMention] = {}
    clusters: dict[Ref, EventCluster] = {}
    seen: set[Ref] = set()
    wanted = set(roots)
    while wanted:
        names = {ref.bucket for ref in wanted} - {ref.bucket for ref in seen}
        for name, bucket in read_buckets(store, {entity: names})[entity].items():
            mentions |= by_key(bucket.reports)
            clusters |= {Ref(name, one.event.id): one for one in bucket.clusters}
        seen |= wanted
        wanted = {child for ref in wanted & clusters.keys() for child in clusters[ref].children}
        wanted -= seen
    return {
        ref.id: in_publication_order(mentions[k] for k in one.members + one.merged if k in mentions)
        for ref, one in roots.items()
    }


def _roots(store: Store, entity: str, ids: Collection[str]) -> dict[Ref, EventCluster]:
    """Reads all clusters unless one row is wanted, and a long timeline's index has it."""
    if not ids:
        return {}
    if len(ids) == 1 and (ref := place_of(store, entity, *ids)):
        clusters = dict(zip([ref], read_clusters(store, {entity: [ref]})[entity], strict=False))
    else:
        clusters = all_clusters(store, [entity])[entity]
    return {ref: one for ref, one in clusters.items() if ref.id in ids and not one.parent}

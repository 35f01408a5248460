"""Reads an entity's state and its whole timeline."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from newsline.formats.packing import unpack
from newsline.store.buckets import clusters_in
from newsline.store.connection import Store
from newsline.store.cursors import START
from newsline.store.entity_state import HEAD, ArticleEntry, Head
from newsline.store.layouts import read_either, read_packed, unpack_short
from newsline.store.short_timeline import ShortTimeline
from newsline_models.records import Event, Timeline
from newsline_models.timeline import (
    EventCluster,
    in_order,
    stored_rows,
)


@dataclass(frozen=True)
class EntityState:
    """An entity's head and its entries for some articles, read at one moment.

    `short` is None if the timeline is in pages. `packed_head` is the value that has the head.
    """

    packed_head: bytes
    head: Head
    entries: dict[str, ArticleEntry]
    short: ShortTimeline | None = None


def read_entity_states(
    store: Store, articles: Mapping[str, Collection[str]]
) -> dict[str, EntityState]:
    """Reads each entity's head, and its entries for the articles that `articles` lists."""

    def of_short(entity: str, packed: bytes) -> EntityState:
        short = unpack_short(packed)
        entries = {one: short.entries[one] for one in articles[entity] if one in short.entries}
        return EntityState(packed, short.head, entries, short)

    def of_pages(entities: list[str]) -> dict[str, EntityState]:
        replies = store.transact(
            ("HMGET", store.keys.state(entity), HEAD, *(f"a:{one}" for one in articles[entity]))
            for entity in entities
        )
        states = dict.fromkeys(entities, EntityState(b"", Head(), {}, ShortTimeline()))
        for entity, (head, *found) in zip(entities, replies, strict=True):
            stored = zip(articles[entity], found, strict=True)
            entries = {article: unpack(one, ArticleEntry) for article, one in stored if one}
            states |= {entity: EntityState(head, unpack(head, Head), entries)} if head else {}
        return states

    return read_packed(store, articles, of_short, of_pages)


def snapshot(store: Store, entity: str, name: str | None = None) -> Timeline | None:
    """Returns the whole timeline and its cursor, read at one moment.

    Returns None if the entity has no events, unless `name` is given.
    """
    head, events = _whole(store, entity)
    if not events and name is None:
        return None
    described = head.entity(entity)
    return Timeline(
        entity=replace(described, name=name or described.name),
        events=tuple(event for event in events if not event.hidden),
        cursor=head.cursor or START,
    )


def all_events(store: Store, entity: str) -> tuple[Event, ...]:
    """Unlike a snapshot, this includes the hidden events."""
    return _whole(store, entity)[1]


def _whole(store: Store, entity: str) -> tuple[Head, tuple[Event, ...]]:
    def of_pages(_: list[str]) -> dict[str, tuple[Head, Iterable[EventCluster]]]:
        head, pages = store.transact(
            [("HGET", store.keys.state(entity), HEAD), ("HGETALL", store.keys.events(entity))]
        )
        clusters = (one for name, page in pages.items() for one in clusters_in(name.decode(), page))
        return {entity: (unpack(head, Head) if head else Head(), clusters)}

    def of_short(_: str, short: ShortTimeline) -> tuple[Head, Iterable[EventCluster]]:
        return short.head, short.clusters().values()

    head, clusters = read_either(store, [entity], of_short, of_pages)[entity]
    return head, in_order(row.event for row in stored_rows(clusters))

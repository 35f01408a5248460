"""An entity's state: reading the part that a change touches, and committing the change."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from newsline.formats.packing import pack, unpack
from newsline.store.buckets import bucket_of, read_buckets, writes
from newsline.store.connection import Argument, ScriptCall, Store
from newsline.store.cursors import START
from newsline.store.postings import posting_writes
from newsline_models.records import Entity, Mention, Timeline, Update
from newsline_models.timeline import (
    Bucket,
    EventCluster,
    Profile,
    Ref,
    by_key,
    entity_of,
    in_order,
    in_publication_order,
    mention_of,
    shown_events,
)

HEAD = "head"
STATE, EVENTS, UPDATES = 1, 2, 3  # indexes into the KEYS of commit_timeline.lua


class Head(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entity's totals. Every commit changes the head, even one that keeps the cursor.

    `nonce` distinguishes two workers' commits. `names` counts the current articles for each
    spelling of the name, and `labels` those for each kind, alias and ticker. `time` is the commit's
    time, in seconds since the epoch. `generation` is the latest that has written to this entity.
    """

    commit: int = 0
    nonce: int = 0
    cursor: str | None = None
    events: int = 0
    names: dict[str, int] = {}
    time: int = 0
    generation: int = 0
    labels: dict[str, int] = {}

    def entity(self, id_: str) -> Entity:
        return entity_of(id_, self.names, self.labels)


class ArticleEntry(Struct, frozen=True, array_like=True):
    """The version of an article's mention list that is applied, and the buckets that hold it.

    The entry is kept even when the list is empty.
    """

    version: bytes
    name: str | None = None
    buckets: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class EntityState:
    """An entity's head and its entries for some articles, read in one transaction."""

    packed_head: bytes
    head: Head
    entries: dict[str, ArticleEntry]


@dataclass(frozen=True)
class Commit:
    entity: str
    basis: EntityState
    head: Head
    entries: dict[str, ArticleEntry | None]  # None forgets the article
    buckets: dict[str, tuple[Bucket, Bucket]]  # before and after
    postings: Mapping[str, Sequence[Profile]]
    updates: list[Update]


def read_entity_states(
    store: Store, articles: Mapping[str, Collection[str]]
) -> dict[str, EntityState]:
    """Reads each entity's head, and its entries for the articles that `articles` lists."""
    replies = store.transact(
        ("HMGET", store.keys.state(entity), HEAD, *(f"a:{article}" for article in wanted))
        for entity, wanted in articles.items()
    )
    states = {}
    for (entity, wanted), (head, *found) in zip(articles.items(), replies, strict=True):
        entries = {a: unpack(f, ArticleEntry) for a, f in zip(wanted, found, strict=True) if f}
        states[entity] = EntityState(head or b"", unpack(head, Head) if head else Head(), entries)
    return states


def commit(store: Store, commits: Sequence[Commit]) -> list[bool]:
    """Returns whether each commit was stored. One that conflicted must be recomputed."""
    calls = [_script_call(store, one) for one in commits]
    return [bool(reply) for reply in store.run_script("commit_timeline.lua", calls)]


def _script_call(store: Store, commit: Commit) -> ScriptCall:
    arguments: list[Argument] = [commit.basis.packed_head, pack(commit.head)]
    # Lua does not roll back, so the one write that Redis could reject goes first.
    for update in commit.updates:
        arguments += [UPDATES, update.cursor, pack(update)]
    for article, entry in commit.entries.items():
        arguments += [STATE, f"a:{article}", pack(entry) if entry else b""]
    for name, before_and_after in commit.buckets.items():
        for key, values in zip((STATE, EVENTS), writes(name, *before_and_after), strict=True):
            for field, value in values.items():
                arguments += [key, field, value]
    for field, value in posting_writes(commit.postings).items():
        arguments += [STATE, field, value]
    keys, entity = store.keys, commit.entity
    return [keys.state(entity), keys.events(entity), keys.updates(entity)], arguments


def snapshot(store: Store, entity: str, name: str | None = None) -> Timeline | None:
    """Returns the whole timeline and its cursor, read in one transaction.

    Returns None if the entity has no events, unless `name` is given.
    """
    packed_head, buckets = store.transact(
        [("HGET", store.keys.state(entity), HEAD), ("HVALS", store.keys.events(entity))]
    )
    if not buckets and name is None:
        return None
    head = unpack(packed_head, Head) if packed_head else Head()
    events = shown_events(one for page in buckets for one in unpack(page, list[EventCluster]))
    described = head.entity(entity)
    return Timeline(
        entity=replace(described, name=name or described.name),
        events=in_order(events),
        cursor=head.cursor or START,
    )


def event_mentions(store: Store, entity: str, event: str) -> list[Mention] | None:
    """Returns all mentions of an event, earliest published first, or None if it is unknown."""
    pages = store.call("HGETALL", store.keys.events(entity))
    clusters = {
        Ref(bucket_of(field.decode()), cluster.event.id): cluster
        for field, packed in pages.items()
        for cluster in unpack(packed, list[EventCluster])
    }
    tree = [ref for ref, cluster in clusters.items() if ref.id == event and not cluster.parent]
    for ref in tree:
        tree += clusters[ref].children
    buckets = read_buckets(store, {entity: {ref.bucket for ref in tree}})[entity].values()
    mentions = by_key(report for bucket in buckets for report in bucket.reports)
    # An article may have been retracted between the two reads.
    own = (mentions[key] for ref in tree for key in clusters[ref].members if key in mentions)
    return [mention_of(one) for one in in_publication_order(own)] or None

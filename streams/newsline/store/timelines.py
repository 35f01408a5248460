"""An entity's state: reading the part that a change touches, and committing the change."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from newsline.formats.packing import pack, unpack
from newsline.store.brief_index import note_days
from newsline.store.buckets import bucket_of, read_buckets, writes
from newsline.store.connection import Argument, ScriptCall, Store
from newsline.store.cursors import START
from newsline.store.postings import posting_writes
from newsline_models.records import (
    Entity,
    Event,
    Mention,
    MentionEdit,
    SourcedMention,
    Timeline,
    Update,
)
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
    stored_rows,
)

HEAD = "head"
STATE, EVENTS, UPDATES, BRIEF = 1, 2, 3, 4  # indexes into the KEYS of commit_timeline.lua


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
    former_name: str = ""  # once no article is left, for telling that its last event was withdrawn

    def entity(self, id_: str) -> Entity:
        entity = entity_of(id_, self.names, self.labels)
        return replace(entity, name=entity.name or self.former_name)


class ArticleEntry(Struct, frozen=True, array_like=True):
    """The version of an article's mention list that is applied, and the buckets that hold it.

    The entry is kept even when the list is empty. `edits` are all that users have made to the
    article's mentions, on any timeline.
    """

    version: bytes
    name: str | None = None
    buckets: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    edits: tuple[MentionEdit, ...] = ()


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
    indexed: Set[bytes]  # the entries to put into the brief's index
    unindexed: Set[bytes]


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
    note_days(store, {one.entity: one.indexed for one in commits})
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
    for index_entry in commit.indexed | commit.unindexed:
        arguments += [BRIEF, index_entry, b"1" if index_entry in commit.indexed else b""]
    keys = store.keys.state, store.keys.events, store.keys.updates, store.keys.brief
    return [key(commit.entity) for key in keys], arguments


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
    events = (event for event in _events(buckets) if not event.hidden)
    described = head.entity(entity)
    return Timeline(
        entity=replace(described, name=name or described.name),
        events=in_order(events),
        cursor=head.cursor or START,
    )


def all_events(store: Store, entity: str) -> tuple[Event, ...]:
    """Unlike a snapshot, this includes the hidden events."""
    return in_order(_events(store.call("HVALS", store.keys.events(entity))))


def _events(pages: Sequence[bytes]) -> Iterator[Event]:
    clusters = (one for page in pages for one in unpack(page, list[EventCluster]))
    return (row.event for row in stored_rows(clusters))


def event_mentions(store: Store, entity: str, event: str) -> list[Mention] | None:
    """Returns all mentions of an event, earliest published first, or None if it is unknown."""
    return list(map(mention_of, sourced_mentions(store, entity, event))) or None


def sourced_mentions(store: Store, entity: str, event: str) -> list[SourcedMention]:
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
    return in_publication_order(own)

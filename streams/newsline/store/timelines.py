"""An entity's state: reading the part that a change touches, and committing the change."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from newsline.formats.packing import pack_tightly, unpack
from newsline.store.brief_index import note_days
from newsline.store.buckets import Writes, all_clusters, clusters_in, read_buckets, writes
from newsline.store.connection import Argument, ScriptCall, Store
from newsline.store.cursors import START
from newsline.store.order_index import order_entries
from newsline.store.postings import earlier_index_deletions, posting_writes, postings_of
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
STATE, EVENTS, UPDATES, BRIEF, ORDER = range(1, 6)  # indexes into the KEYS of commit_timeline.lua
LONG_EVENTS, LONG_ARTICLES = 200, 100  # from either on, a timeline has indexes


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
    indexed: bool | None = None  # None in storage formats 1 to 3

    @property
    def is_long(self) -> bool:
        return bool(
            self.indexed or self.events >= LONG_EVENTS or sum(self.names.values()) >= LONG_ARTICLES
        )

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
    order: tuple[Set[bytes], Set[bytes]]  # the affected rows' entries, before and after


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
    # If this reading is out of date, so is the head, and the commit is refused.
    whole = all_clusters(store, [one.entity for one in commits if _changes_its_indexes(one)])
    calls = [_script_call(store, one, whole.get(one.entity, {})) for one in commits]
    return [bool(reply) for reply in store.run_script("commit_timeline.lua", calls)]


def _changes_its_indexes(commit: Commit) -> bool:
    return bool(commit.basis.packed_head) and commit.basis.head.indexed != commit.head.indexed


def _script_call(store: Store, commit: Commit, stored: Mapping[Ref, EventCluster]) -> ScriptCall:
    arguments: list[Argument] = [commit.basis.packed_head, pack_tightly(commit.head)]
    # Lua does not roll back, so the one write that Redis could reject goes first.
    for update in commit.updates:
        arguments += [UPDATES, update.cursor, pack_tightly(update)]
    for article, entry in commit.entries.items():
        arguments += [STATE, f"a:{article}", pack_tightly(entry) if entry else b""]
    for name, before_and_after in commit.buckets.items():
        for key, values in zip((STATE, EVENTS), writes(name, *before_and_after), strict=True):
            for field, value in values.items():
                arguments += [key, field, value]
    postings, (old, new) = _index_writes(commit, stored)
    for field, value in postings.items():
        arguments += [STATE, field, value]
    for order_entry in old ^ new:
        arguments += [ORDER, order_entry, b"1" if order_entry in new else b""]
    for index_entry in commit.indexed | commit.unindexed:
        arguments += [BRIEF, index_entry, b"1" if index_entry in commit.indexed else b""]
    return store.keys.of_entity(commit.entity), arguments


def _index_writes(
    commit: Commit, stored: Mapping[Ref, EventCluster]
) -> tuple[Writes, tuple[Set[bytes], Set[bytes]]]:
    """`stored` has all the clusters so far, if the timeline is getting or changing its indexes."""
    before, after = (
        {
            Ref(name, one.event.id): one
            for name, pair in commit.buckets.items()
            for one in pair[at].clusters
        }
        for at in (0, 1)
    )
    if commit.basis.head.indexed:
        return posting_writes(commit.postings, before.values(), after.values()), commit.order
    deletions = earlier_index_deletions(
        stored.values() if commit.basis.head.indexed is None else ()
    )
    if not commit.head.indexed:
        return deletions, (set(), set())
    clusters = {ref: one for ref, one in stored.items() if ref not in before} | after
    roots = ((ref, one.row or one.event) for ref, one in clusters.items() if not one.parent)
    entries = {entry for ref, event in roots for entry in order_entries(event, ref.bucket)}
    return deletions | posting_writes(postings_of(clusters.values()), (), clusters.values()), (
        set(),
        entries,
    )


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
    clusters = (one for page in pages for one in clusters_in(page))
    return (row.event for row in stored_rows(clusters))


def event_mentions(store: Store, entity: str, event: str) -> list[Mention] | None:
    """Returns all mentions of an event, earliest published first, or None if it is unknown."""
    return list(map(mention_of, sourced_mentions(store, entity, event))) or None


def sourced_mentions(store: Store, entity: str, event: str) -> list[SourcedMention]:
    clusters = all_clusters(store, [entity])[entity]
    tree = [ref for ref, cluster in clusters.items() if ref.id == event and not cluster.parent]
    for ref in tree:
        tree += clusters[ref].children
    buckets = read_buckets(store, {entity: {ref.bucket for ref in tree}})[entity].values()
    mentions = by_key(report for bucket in buckets for report in bucket.reports)
    # An article may have been retracted between the two reads.
    own = (mentions[key] for ref in tree for key in clusters[ref].members if key in mentions)
    return in_publication_order(own)

"""Commits a change to an entity's timeline, in the layout that suits its new length."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from msgspec.structs import replace

from newsline.formats.packing import compress, pack_tightly, unpack
from newsline.store.brief_days import note_days
from newsline.store.buckets import Writes, all_clusters, bucket_of, page_count, read_buckets, writes
from newsline.store.connection import Argument, ScriptCall, Store
from newsline.store.entity_state import HEAD, ArticleEntry, Head
from newsline.store.layouts import digest_of, swap_call
from newsline.store.order_index import order_entries
from newsline.store.postings import earlier_index_deletions, posting_writes, postings_of
from newsline.store.short_timeline import ShortTimeline
from newsline.store.timelines import EntityState
from newsline_models.records import Update
from newsline_models.timeline import Bucket, EventCluster, Profile, Ref

STATE, EVENTS, UPDATES, BRIEF, ORDER = range(1, 6)  # indexes into the KEYS of commit_timeline.lua
SHORT_BYTES = 2**18  # before compression; each commit rewrites all of a short timeline


@dataclass(frozen=True)
class Commit:
    entity: str
    basis: EntityState
    head: Head
    entries: Mapping[str, ArticleEntry | None]  # None forgets the article
    buckets: dict[str, tuple[Bucket, Bucket]]  # before and after
    postings: Mapping[str, Sequence[Profile]]
    updates: list[Update]
    indexed: Set[bytes]  # the entries to put into the brief's index
    unindexed: Set[bytes]
    order: tuple[Set[bytes], Set[bytes]]  # the affected rows' entries, before and after


def commit(store: Store, commits: Sequence[Commit]) -> list[bool]:
    """Returns whether each commit was stored. One that conflicted must be recomputed."""
    note_days(store, {one.entity: one.indexed for one in commits})
    calls = [_script_call(store, one) for one in commits]
    return [bool(reply) for reply in store.run_script("commit_timeline.lua", calls)]


def _script_call(store: Store, commit: Commit) -> ScriptCall:
    """If what this reads is out of date, so is the head, and the commit is refused."""
    basis, entity = commit.basis, commit.entity
    if basis.head.indexed:
        return _paged_call(store, commit, {})
    is_long = commit.head.is_long or any(page_count(new) > 1 for _, new in commit.buckets.values())
    if basis.short or not (is_long or basis.head.is_long):
        short = _changed(basis.short or _gathered(store, entity), commit)
        if not is_long and len(encoded := short.encoded()) <= SHORT_BYTES:
            return swap_call(store, entity, basis.packed_head, compress(encoded))
        if basis.short:
            return _paged_call(store, _from_nothing(commit, short), {})
    return _paged_call(store, commit, all_clusters(store, [entity], profiles=True)[entity])


def _changed(short: ShortTimeline, commit: Commit) -> ShortTimeline:
    entries = {**short.entries, **commit.entries}
    return replace(
        short.with_changes(commit.buckets, commit.updates),
        head=commit.head,
        entries={article: entry for article, entry in entries.items() if entry},
        brief=sorted({*short.brief} - commit.unindexed | commit.indexed),
    )


def _gathered(store: Store, entity: str) -> ShortTimeline:
    """Storage formats 1 to 4 have even a short timeline in pages."""
    keys = store.keys
    state, names, updates, brief = store.transact(
        [
            ("HGETALL", keys.state(entity)),
            ("HKEYS", keys.events(entity)),
            ("XRANGE", keys.updates(entity), "-", "+"),
            ("ZRANGE", keys.brief(entity), 0, -1),
        ]
    )
    entries = {f[2:].decode(): unpack(v, ArticleEntry) for f, v in state.items() if f[:2] == b"a:"}
    buckets = read_buckets(store, {entity: {bucket_of(name.decode()) for name in names}})[entity]
    return ShortTimeline(entries=entries, brief=brief).with_changes(
        {name: (Bucket(), bucket) for name, bucket in buckets.items()},
        (unpack(fields[b"update"], Update) for _, fields in updates),
    )


def _from_nothing(commit: Commit, short: ShortTimeline) -> Commit:
    """Returns the commit that writes all of a timeline that is no longer short."""
    return dataclasses.replace(
        commit,
        entries=short.entries,
        buckets={name: (Bucket(), short.bucket(name)) for name in short.buckets},
        updates=short.full_updates(commit.entity, short.updates),
        indexed=set(short.brief),
        unindexed=set(),
    )


def _paged_call(store: Store, commit: Commit, stored: Mapping[Ref, EventCluster]) -> ScriptCall:
    head = pack_tightly(replace(commit.head, indexed=True))
    arguments: list[Argument] = [digest_of(commit.basis.packed_head), head, "paged"]
    # Lua does not roll back, so the one write that Redis could reject goes first.
    for update in commit.updates:
        arguments += [UPDATES, update.cursor, pack_tightly(update)]
    arguments += [STATE, HEAD, head]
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
    """`stored` has the clusters that are in pages already, if the timeline has no indexes yet."""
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
    clusters = {ref: one for ref, one in stored.items() if ref not in before} | after
    roots = ((ref, one.row or one.event) for ref, one in clusters.items() if not one.parent)
    entries = {entry for ref, event in roots for entry in order_entries(event, ref.bucket)}
    postings = posting_writes(postings_of(clusters.values()), (), clusters.values())
    return earlier_index_deletions(stored.values()) | postings, (set(), entries)

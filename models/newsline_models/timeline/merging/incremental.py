"""Updates a stored timeline's rows after some of its buckets have changed.

The result is the same as that of `merged`, but only the keys of the changed clusters, and
the rows that they belong to, are read. Reading is left to the caller: `remerge` is a generator that
says what it needs next, so that many timelines can share each round trip to the store.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from newsline_models.records import ArticleMentions, article_of
from newsline_models.timeline.clustering import EventCluster, by_key
from newsline_models.timeline.merging.antecedents import antecedent_of, possible_followers
from newsline_models.timeline.merging.profile import Profile, Ref
from newsline_models.timeline.merging.rows import arranged, neighbours, rows_of

T = TypeVar("T")


@dataclass(frozen=True)
class Bucket:
    """One entity's mentions of one date, by article, and the clusters that they form.

    `pages` is the number of pages in which the store had it.
    """

    reports: list[ArticleMentions] = field(default_factory=list)
    clusters: list[EventCluster] = field(default_factory=list)
    pages: int = 1


@dataclass(frozen=True)
class Needs:
    buckets: set[str] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)


class Found(NamedTuple):
    """The answer to Needs. A bucket or key that is not stored is empty."""

    buckets: Mapping[str, Bucket]
    postings: Mapping[str, Sequence[Profile]]


Reading = Generator[Needs, Found, T]


@dataclass(frozen=True)
class Remerged:
    """Every bucket that was read, as it was and is to be, and the new profiles of each changed key.

    `before` and `after` are the rows that may have changed, each with all its mentions' keys.
    """

    buckets: dict[str, tuple[Bucket, Bucket]]
    postings: dict[str, list[Profile]]
    before: list[EventCluster]
    after: list[EventCluster]


def remerge(before: Mapping[str, Bucket], after: Mapping[str, Bucket]) -> Reading[Remerged]:
    """A cluster that has not changed must be the same object in `before` and `after`."""
    stored, new = _Stored(before), _by_ref(after)
    changed = {r for r in stored.clusters.keys() | new if stored.clusters.get(r) is not new.get(r)}
    gone = [
        one for ref in changed & stored.clusters.keys() if (one := stored.clusters[ref].profile)
    ]
    fresh = [one for ref in changed & new.keys() if (one := new[ref].profile)]
    rewritten = yield from stored.replace_profiles(gone, fresh)
    yield from stored.read_trees(one.ref for one in gone)

    undecided = {one.ref: one for one in fresh}
    for profile in fresh:
        followers = possible_followers(profile, neighbours(profile, stored.postings))
        undecided |= {one.ref: one for one in followers}
    for child in {child for one in gone for child in stored.clusters[one.ref].children} - changed:
        undecided |= {child: own} if (own := stored.clusters[child].profile) else {}
    yield from stored.read_keys(undecided.values())
    decided = {r: antecedent_of(p, neighbours(p, stored.postings)) for r, p in undecided.items()}
    yield from stored.read_trees({*decided, *filter(None, decided.values())} - changed)

    old = {
        ref: stored.clusters[ref] for ref in (stored.in_trees | changed) & stored.clusters.keys()
    }
    kept = {ref: cluster for ref, cluster in old.items() if ref not in changed}
    buckets = {**stored.buckets, **after}
    affected = kept | {ref: new[ref] for ref in changed & new.keys()}
    articles = {article_of(key) for cluster in affected.values() for key in cluster.members}
    current = arranged(
        affected,
        {ref: cluster.parent for ref, cluster in kept.items()} | decided,
        by_key(r for bucket in buckets.values() for r in bucket.reports if r.article in articles),
    )

    def rewritten_bucket(name: str) -> Bucket:
        own = buckets[name].clusters
        return Bucket(buckets[name].reports, [current.get(Ref(name, c.event.id), c) for c in own])

    return Remerged(
        buckets={name: (stored.buckets[name], rewritten_bucket(name)) for name in buckets},
        postings={key: list(stored.postings[key].values()) for key in rewritten},
        before=rows_of(old),
        after=rows_of(current),
    )


class _Stored:
    """The part of the stored timeline that has been read so far."""

    def __init__(self, buckets: Mapping[str, Bucket]) -> None:
        self.buckets = dict(buckets)
        self.clusters = _by_ref(buckets)
        self.postings: dict[str, dict[Ref, Profile]] = {}
        self.in_trees: set[Ref] = set()

    def read_keys(self, profiles: Iterable[Profile]) -> Reading[None]:
        if keys := {key for one in profiles for key in one.keys} - self.postings.keys():
            found = yield Needs(keys=keys)
            self.postings |= {key: {one.ref: one for one in found.postings[key]} for key in keys}

    def replace_profiles(self, gone: list[Profile], fresh: list[Profile]) -> Reading[set[str]]:
        """Returns the keys whose profiles have changed."""
        yield from self.read_keys([*gone, *fresh])
        for profile in gone:
            for key in profile.keys:
                del self.postings[key][profile.ref]
        for profile in fresh:
            for key in profile.keys:
                self.postings[key][profile.ref] = profile
        return {key for profile in set(gone) ^ set(fresh) for key in profile.keys}

    def read_trees(self, refs: Iterable[Ref]) -> Reading[None]:
        """Reads every cluster that is in one row with any of these."""
        wanted = set(refs)
        while wanted := wanted - self.in_trees:
            if names := {ref.bucket for ref in wanted} - self.buckets.keys():
                found = yield Needs(buckets=names)
                self.buckets |= found.buckets
                self.clusters |= _by_ref(found.buckets)
            self.in_trees |= wanted
            near = (self.clusters[ref] for ref in wanted)
            wanted = {ref for one in near for ref in (one.parent, *one.children) if ref}


def _by_ref(buckets: Mapping[str, Bucket]) -> dict[Ref, EventCluster]:
    return {Ref(name, one.event.id): one for name, own in buckets.items() for one in own.clusters}

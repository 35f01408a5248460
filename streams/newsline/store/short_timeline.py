"""A short timeline, with all that belongs to it, as one value.

Most entities are in few articles. Redis's own cost for each key and field would outweigh their
text, and in one value a sentence is stored once, however many events and updates quote it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from newsline.formats.compact.buckets import decode_bucket, decode_clusters, encode_bucket
from newsline.store.entity_state import ArticleEntry, Head
from newsline_models.records import Event, Update
from newsline_models.timeline import Bucket, EventCluster, Profile, Ref

CACHED_BUCKETS = 4096

Place = tuple[str, int]  # a bucket, and a cluster's number in it


class StoredUpdate(Struct, frozen=True, array_like=True):
    """For as long as an event stays as this update sent it, `upserts` has only its place."""

    previous: str | None
    cursor: str
    upserts: list[Place | Event]
    removes: tuple[str, ...]
    replaced: dict[str, str]
    upgrade: bool
    corrected: tuple[str, ...]
    withdrawn: tuple[str, ...]


class ShortTimeline(Struct, frozen=True, array_like=True):
    """`brief` has the entries of the brief's index, in order."""

    buckets: dict[str, Raw] = {}
    entries: dict[str, ArticleEntry] = {}
    updates: list[StoredUpdate] = []
    head: Head = Head()
    brief: list[bytes] = []

    def bucket(self, name: str) -> Bucket:
        encoded = self.buckets.get(name)
        return Bucket() if encoded is None else decode_bucket(name, memoryview(encoded))

    def profiles(self) -> list[Profile]:
        return [one for name, own in self.buckets.items() for one in _profiles(name, bytes(own))]

    def clusters(
        self, buckets: Iterable[str] | None = None, *, profiles: bool = False
    ) -> dict[Ref, EventCluster]:
        return {
            Ref(name, one.event.id): one
            for name in (self.buckets if buckets is None else self.buckets.keys() & buckets)
            for one in decode_clusters(name, memoryview(self.buckets[name]), profiles=profiles)
        }

    def full_updates(self, entity: str, stored: Sequence[StoredUpdate]) -> list[Update]:
        names = {one[0] for update in stored for one in update.upserts if isinstance(one, tuple)}
        rows = _rows(
            {n: decode_clusters(n, memoryview(self.buckets[n]), profiles=False) for n in names}
        )
        return [
            Update(
                entity=entity,
                cursor=update.cursor,
                previous=update.previous,
                upserts=tuple(rows[u] if isinstance(u, tuple) else u for u in update.upserts),
                removes=update.removes,
                replaced=update.replaced,
                upgrade=update.upgrade,
                corrected=update.corrected,
                withdrawn=update.withdrawn,
            )
            for update in stored
        ]

    def with_changes(
        self, buckets: Mapping[str, tuple[Bucket, Bucket]], updates: Iterable[Update]
    ) -> ShortTimeline:
        """`buckets` has each as it was and as it is to be."""
        changed = {name: pair for name, pair in buckets.items() if pair[0] != pair[1]}
        before, after = (
            _rows({name: pair[at].clusters for name, pair in changed.items()}) for at in (0, 1)
        )
        places = {event: place for place, event in after.items()}

        def moved(one: Place | Event) -> Place | Event:
            one = before.get(one, one) if isinstance(one, tuple) else one
            return one if isinstance(one, tuple) else places.get(one, one)

        encoded = dict(self.buckets)
        for name, (_, bucket) in changed.items():
            if bucket.reports:
                encoded[name] = Raw(encode_bucket(name, bucket))
            else:
                encoded.pop(name, None)
        history = [*self.updates, *map(_stored, updates)]
        history = [replace(one, upserts=list(map(moved, one.upserts))) for one in history]
        return replace(self, buckets=encoded, updates=history)

    def encoded(self) -> bytes:
        return msgpack.encode(self)


@lru_cache(maxsize=CACHED_BUCKETS)
def _profiles(name: str, encoded: bytes) -> list[Profile]:
    return [one.profile for one in decode_clusters(name, encoded, profiles=True) if one.profile]


def _rows(buckets: Mapping[str, Sequence[EventCluster]]) -> dict[Place, Event]:
    return {
        (name, number): one.row or one.event
        for name, clusters in buckets.items()
        for number, one in enumerate(clusters)
    }


def _stored(one: Update) -> StoredUpdate:
    changes = list[Place | Event](one.upserts), one.removes, one.replaced
    return StoredUpdate(
        one.previous, one.cursor, *changes, one.upgrade, one.corrected, one.withdrawn
    )

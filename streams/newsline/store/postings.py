"""A long timeline's index for merging across dates: its clusters of news, by key.

A key's field has the clusters' ids, and each profile is stored once. A short timeline has no index,
as reading all its clusters costs little.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from newsline.formats.packing import pack_tightly, unpack
from newsline.store.buckets import Writes
from newsline.store.connection import Store
from newsline_models.timeline import EventCluster, Profile

ID_BYTES = 8
CACHED_PROFILES = 20_000

Postings = Mapping[str, Sequence[Profile]]


def postings_of(clusters: Iterable[EventCluster]) -> dict[str, list[Profile]]:
    return by_merging_key(_profiles(clusters).values())


def by_merging_key(profiles: Iterable[Profile]) -> dict[str, list[Profile]]:
    postings = defaultdict(list)
    for profile in profiles:
        for key in profile.keys:
            postings[key].append(profile)
    return postings


def read_postings(store: Store, keys: Mapping[str, Collection[str]]) -> dict[str, Postings]:
    """Reads the keys that `keys` lists for each entity."""
    lists = _read(store, {entity: [f"i:{key}" for key in own] for entity, own in keys.items()})
    ids = {
        entity: {key: _split(lists[entity][f"i:{key}"] or b"") for key in own}
        for entity, own in keys.items()
    }
    stored = _read(
        store, {entity: {f for one in own.values() for f in one} for entity, own in ids.items()}
    )
    postings: dict[str, Postings] = {}
    for entity, own in ids.items():
        # A profile is missing if another worker has just changed the timeline.
        profiles = {field: _profile(packed) for field, packed in stored[entity].items() if packed}
        postings[entity] = {
            key: [profiles[field] for field in fields if field in profiles]
            for key, fields in own.items()
        }
    return postings


def posting_writes(
    postings: Postings, before: Iterable[EventCluster], after: Iterable[EventCluster]
) -> Writes:
    """`before` and `after` must include every cluster that has changed."""
    old, new = _profiles(before), _profiles(after)
    return {
        **{
            f"i:{key}": bytes.fromhex("".join(one.ref.id for one in own))
            for key, own in postings.items()
        },
        **{f"f:{id_}": b"" for id_ in old.keys() - new.keys()},
        **{f"f:{id_}": pack_tightly(one) for id_, one in new.items() if old.get(id_) != one},
    }


def earlier_index_deletions(clusters: Iterable[EventCluster]) -> Writes:
    """Storage formats 2 and 3 keep a copy of each profile under each of its keys."""
    return {f"k:{key}": b"" for key in postings_of(clusters)}


def _profiles(clusters: Iterable[EventCluster]) -> dict[str, Profile]:
    return {one.profile.ref.id: one.profile for one in clusters if one.profile}


def _split(ids: bytes) -> list[str]:
    return f"f:{ids.hex(' ', ID_BYTES)}".replace(" ", " f:").split() if ids else []


def _read(
    store: Store, fields: Mapping[str, Collection[str]]
) -> dict[str, dict[str, bytes | None]]:
    wanted = {entity: own for entity, own in fields.items() if own}
    replies = store.transact(
        ("HMGET", store.keys.state(entity), *own) for entity, own in wanted.items()
    )
    found = zip(wanted.items(), replies, strict=True)
    return defaultdict(
        dict, {entity: dict(zip(own, values, strict=True)) for (entity, own), values in found}
    )


@lru_cache(maxsize=CACHED_PROFILES)
def _profile(packed: bytes) -> Profile:
    return unpack(packed, Profile)

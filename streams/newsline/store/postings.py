"""An entity's index for merging across dates: the profiles of its clusters of news, by key."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from newsline.formats.packing import pack, unpack
from newsline.store.buckets import Writes
from newsline.store.connection import Store
from newsline_models.timeline import Profile


def read_postings(
    store: Store, keys: Mapping[str, Collection[str]]
) -> dict[str, dict[str, list[Profile]]]:
    """Reads the keys that `keys` lists for each entity."""
    wanted = {entity: own for entity, own in keys.items() if own}
    replies = store.transact(
        ("HMGET", store.keys.state(entity), *map(_field, own)) for entity, own in wanted.items()
    )
    return {
        entity: {
            key: unpack(packed, list[Profile]) if packed else []
            for key, packed in zip(own, found, strict=True)
        }
        for (entity, own), found in zip(wanted.items(), replies, strict=True)
    }


def posting_writes(postings: Mapping[str, Sequence[Profile]]) -> Writes:
    return {_field(key): pack(profiles) if profiles else b"" for key, profiles in postings.items()}


def _field(key: str) -> str:
    return f"k:{key}"

"""Reads buckets, and writes those of a long timeline.

They are stored in pages, so that a busy day is rarely rewritten whole. A bucket of one page has its
mentions and its clusters in one compact value.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from newsline.formats.compact.buckets import decode_bucket, decode_clusters, encode_bucket
from newsline.formats.packing import compress, decompress, is_compact, pack_tightly, unpack
from newsline.store.connection import Command, Store
from newsline.store.layouts import read_either
from newsline.store.short_timeline import ShortTimeline
from newsline_models.records import ArticleMentions
from newsline_models.timeline import Bucket, EventCluster, Ref

MENTIONS_PER_PAGE = 64
CACHED_PAGES = 512
PAGE_PREFIX = re.compile(r"^\d+#")

T = TypeVar("T")
BucketKey = tuple[str, str]  # an entity and a bucket's name
Writes = dict[str, bytes]  # values by hash field; an empty value deletes the field


class _Whole(Struct, frozen=True):
    """A bucket of one page in storage format 4."""

    reports: list[ArticleMentions]
    clusters: list[EventCluster]


def bucket_of(field: str) -> str:
    return PAGE_PREFIX.sub("", field)


def clusters_in(field: str, page: bytes, *, profiles: bool = False) -> list[EventCluster]:
    """Takes a field of an entity's `events` hash. Without `profiles`, they may be left out."""
    if is_compact(page):
        return decode_clusters(field, decompress(page), profiles=profiles)
    found = _unpack_any(page, list[EventCluster] | _Whole)
    clusters: list[EventCluster] = found if isinstance(found, list) else found.clusters
    return clusters


def all_clusters(
    store: Store, entities: Collection[str], *, profiles: bool = False
) -> dict[str, dict[Ref, EventCluster]]:
    def of_pages(paged: list[str]) -> dict[str, dict[Ref, EventCluster]]:
        replies = store.transact(("HGETALL", store.keys.events(entity)) for entity in paged)
        return {
            entity: {
                Ref(bucket_of(field.decode()), cluster.event.id): cluster
                for field, page in pages.items()
                for cluster in clusters_in(field.decode(), page, profiles=profiles)
            }
            for entity, pages in zip(paged, replies, strict=True)
        }

    return read_either(store, entities, lambda _, one: one.clusters(profiles=profiles), of_pages)


def read_buckets(
    store: Store, names: Mapping[str, Collection[str]]
) -> dict[str, dict[str, Bucket]]:
    """Reads the buckets that `names` lists for each entity."""
    return read_either(
        store,
        names,
        lambda entity, short: {name: short.bucket(name) for name in names[entity]},
        lambda paged: read_paged_buckets(store, {entity: names[entity] for entity in paged}),
    )


def read_paged_buckets(
    store: Store, names: Mapping[str, Collection[str]]
) -> dict[str, dict[str, Bucket]]:
    """The first read assumes one page, and is repeated if the stored page count differs."""
    buckets: dict[str, dict[str, Bucket]] = {entity: {} for entity in names}
    guesses = {(entity, name): 1 for entity, wanted in names.items() for name in wanted}
    while guesses:
        replies = store.transact(_reads(store, guesses))
        asked, guesses = guesses, {}
        for ((entity, name), guess), (count, *mentions), events in zip(
            asked.items(), replies[::2], replies[1::2], strict=True
        ):
            if (pages := int(count or 1)) != guess:
                guesses[entity, name] = pages
            else:
                buckets[entity][name] = _bucket(name, mentions, events)
    return buckets


def _bucket(name: str, mentions: Sequence[bytes | None], events: Sequence[bytes | None]) -> Bucket:
    if events[0] and is_compact(events[0]):
        return decode_bucket(name, decompress(events[0]))
    decode = _unpack_cached if len(events) > 1 else _unpack_any
    reports = [one for page in mentions if page for one in decode(page, list[ArticleMentions])]
    clusters: list[EventCluster] = []
    for found in (decode(page, list[EventCluster] | _Whole) for page in events if page):
        reports += found.reports if isinstance(found, _Whole) else ()
        clusters += found.clusters if isinstance(found, _Whole) else found
    return Bucket(reports, clusters, len(events))


def read_clusters(
    store: Store, wanted: Mapping[str, Collection[Ref]]
) -> dict[str, list[EventCluster]]:
    """Reads only the pages that hold each entity's `wanted` clusters, and returns those found."""
    names = {entity: list({ref.bucket for ref in own}) for entity, own in wanted.items() if own}

    def of_short(entity: str, short: ShortTimeline) -> list[EventCluster]:
        return list(short.clusters(names[entity]).values())

    def of_pages(paged: list[str]) -> dict[str, list[EventCluster]]:
        counts = store.transact(
            ("HMGET", store.keys.state(entity), *(f"p:{name}" for name in names[entity]))
            for entity in paged
        )
        fields = {}
        for entity, found in zip(paged, counts, strict=True):
            pages = {name: int(one or 1) for name, one in zip(names[entity], found, strict=True)}
            places = (
                (name, zlib.crc32(id_.encode()) % pages[name]) for name, id_ in wanted[entity]
            )
            fields[entity] = list({_field(*place) for place in places})
        replies = store.transact(("HMGET", store.keys.events(e), *fields[e]) for e in paged)
        return {
            entity: [
                one
                for field, page in zip(fields[entity], packed, strict=True)
                if page
                for one in clusters_in(field, page)
            ]
            for entity, packed in zip(paged, replies, strict=True)
        }

    ids = {entity: {ref.id for ref in wanted[entity]} for entity in names}
    found = read_either(store, names, of_short, of_pages)
    return {e: [one for one in own if one.event.id in ids[e]] for e, own in found.items()}


def page_count(bucket: Bucket) -> int:
    """It is a power of two, so it seldom changes. A change rewrites every page."""
    mentions = sum(len(report.mentions) for report in bucket.reports)
    return 1 << (max(mentions - 1, 0) // MENTIONS_PER_PAGE).bit_length()


def writes(name: str, before: Bucket, after: Bucket) -> tuple[Writes, Writes]:
    """Returns the fields to write to the entity's `state` hash and to its `events` hash."""
    pages = page_count(after)
    state, events = (
        dict.fromkeys(old.keys() - new.keys(), b"")
        | {field: _packed(field, value) for field, value in new.items() if old.get(field) != value}
        for old, new in zip(
            _values(name, before, before.pages), _values(name, after, pages), strict=True
        )
    )
    if before.pages == 1 and before.reports and events:
        state.setdefault(f"b:{name}", b"")  # where earlier storage formats have the mentions
    if pages != before.pages:
        state[f"p:{name}"] = str(pages).encode() if pages > 1 else b""
    return state, events


def _packed(field: str, value: object) -> bytes:
    return (
        compress(encode_bucket(field, value)) if isinstance(value, Bucket) else pack_tightly(value)
    )


def _values(name: str, bucket: Bucket, pages: int) -> tuple[dict[str, object], dict[str, object]]:
    if pages == 1:
        return {}, {name: bucket} if bucket.reports else {}
    reports = enumerate(_paginate(bucket.reports, attrgetter("article"), pages))
    clusters = enumerate(_paginate(bucket.clusters, attrgetter("event.id"), pages))
    return (
        {f"b:{_field(name, page)}": own for page, own in reports if own},
        {_field(name, page): own for page, own in clusters if own},
    )


def _reads(store: Store, pages: Mapping[BucketKey, int]) -> Iterator[Command]:
    for (entity, name), count in pages.items():
        fields = [_field(name, page) for page in range(count)]
        yield "HMGET", store.keys.state(entity), f"p:{name}", *(f"b:{one}" for one in fields)
        yield "HMGET", store.keys.events(entity), *fields


def _field(name: str, page: int) -> str:
    return f"{page}#{name}" if page else name


def _paginate(items: list[T], key: Callable[[T], str], pages: int) -> list[list[T]]:
    paged: list[list[T]] = [[] for _ in range(pages)]
    for item, checksum in zip(
        items, map(zlib.crc32, map(str.encode, map(key, items))), strict=True
    ):
        paged[checksum % pages].append(item)
    return paged


def _unpack_any(packed: bytes, kind: Any) -> Any:
    return unpack(packed, kind)


@lru_cache(maxsize=CACHED_PAGES)
def _unpack_cached(packed: bytes, kind: Any) -> Any:
    """The cache key is the packed bytes themselves, so an entry can never be stale."""
    return unpack(packed, kind)

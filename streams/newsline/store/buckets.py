"""Stores buckets in Redis in pages, so that a busy day is rarely rewritten whole."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter
from typing import Any, TypeVar

from newsline.formats.packing import pack, unpack
from newsline.store.connection import Command, Store
from newsline_models.records import ArticleMentions
from newsline_models.timeline import Bucket, EventCluster, Ref

MENTIONS_PER_PAGE = 64
CACHED_PAGES = 512
PAGE_PREFIX = re.compile(r"^\d+#")

T = TypeVar("T")
BucketKey = tuple[str, str]  # an entity and a bucket's name
Writes = dict[str, bytes]  # values by hash field; an empty value deletes the field


def read_buckets(
    store: Store, names: Mapping[str, Collection[str]]
) -> dict[str, dict[str, Bucket]]:
    """Reads the buckets that `names` lists for each entity.

    All pages of a bucket come from one transaction. The first read assumes one page, and is
    repeated if the stored page count differs.
    """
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
                decode = _unpack_cached if pages > 1 else unpack
                buckets[entity][name] = Bucket(
                    [
                        one
                        for page in mentions
                        if page
                        for one in decode(page, list[ArticleMentions])
                    ],
                    [one for page in events if page for one in decode(page, list[EventCluster])],
                    pages,
                )
    return buckets


def read_clusters(
    store: Store, wanted: Mapping[str, Collection[Ref]]
) -> dict[str, list[EventCluster]]:
    """Reads only the pages that hold each entity's `wanted` clusters, and returns those found."""
    names = {entity: list({ref.bucket for ref in own}) for entity, own in wanted.items() if own}
    counts = store.transact(
        ("HMGET", store.keys.state(entity), *(f"p:{name}" for name in own))
        for entity, own in names.items()
    )
    reads: list[Command] = []
    for (entity, own), found in zip(names.items(), counts, strict=True):
        pages = {name: int(count or 1) for name, count in zip(own, found, strict=True)}
        fields = {_field(b, zlib.crc32(id_.encode()) % pages[b]) for b, id_ in wanted[entity]}
        reads.append(("HMGET", store.keys.events(entity), *fields))
    clusters = {}
    for entity, packed in zip(names, store.transact(reads), strict=True):
        ids = {ref.id for ref in wanted[entity]}
        stored = (one for page in packed if page for one in unpack(page, list[EventCluster]))
        clusters[entity] = [one for one in stored if one.event.id in ids]
    return clusters


def bucket_of(events_field: str) -> str:
    return PAGE_PREFIX.sub("", events_field)


def writes(name: str, before: Bucket, after: Bucket) -> tuple[Writes, Writes]:
    """Returns the fields to write to the entity's `state` hash and to its `events` hash."""
    mentions = sum(len(report.mentions) for report in after.reports)
    # The page count is a power of two, so it seldom changes. A change rewrites every page.
    pages = 1 << (max(mentions - 1, 0) // MENTIONS_PER_PAGE).bit_length()

    def changed(old: list[T], new: list[T], key: Callable[[T], str]) -> Writes:
        old_pages, new_pages = _paginate(old, key, before.pages), _paginate(new, key, pages)
        return {
            _field(name, page): pack(now) if now else b""
            for page, (then, now) in enumerate(zip_longest(old_pages, new_pages))
            if (then or None) != (now or None)
        }

    reports = changed(before.reports, after.reports, attrgetter("article"))
    state = {f"b:{page}": value for page, value in reports.items()}
    if pages != before.pages:
        state[f"p:{name}"] = str(pages).encode() if pages > 1 else b""
    return state, changed(before.clusters, after.clusters, attrgetter("event.id"))


def _reads(store: Store, pages: Mapping[BucketKey, int]) -> Iterator[Command]:
    for (entity, name), count in pages.items():
        fields = [_field(name, page) for page in range(count)]
        yield "HMGET", store.keys.state(entity), f"p:{name}", *(f"b:{one}" for one in fields)
        yield "HMGET", store.keys.events(entity), *fields


def _field(name: str, page: int) -> str:
    return f"{page}#{name}" if page else name


def _paginate(items: list[T], key: Callable[[T], str], pages: int) -> list[list[T]]:
    if pages == 1:
        return [items]
    paged: list[list[T]] = [[] for _ in range(pages)]
    for item, checksum in zip(
        items, map(zlib.crc32, map(str.encode, map(key, items))), strict=True
    ):
        paged[checksum % pages].append(item)
    return paged


@lru_cache(maxsize=CACHED_PAGES)
def _unpack_cached(packed: bytes, kind: Any) -> Any:
    """The cache key is the packed bytes themselves, so an entry can never be stale."""
    return unpack(packed, kind)

"""How a temporal cluster lies in Redis: in pages, so that a busy day is never rewritten whole."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter
from typing import Any, TypeVar

from newsline.formats.packing import pack, unpack
from newsline.store.connection import Command, Store
from newsline_models.records import ArticleMentions
from newsline_models.timeline import EventCluster

MENTIONS_A_PAGE = 64
REMEMBERED_PAGES = 512
PAGE_PREFIX = re.compile(r"^\d+#")

T = TypeVar("T")
BucketKey = tuple[str, str]  # an entity and a bucket's name
Writes = dict[str, bytes]  # by field; an empty value deletes


@dataclass(frozen=True)
class Bucket:
    """Each article's mentions in it, and the events that they make. `pages` is as it was read."""

    reports: list[ArticleMentions] = field(default_factory=list)
    clusters: list[EventCluster] = field(default_factory=list)
    pages: int = 1


def read_buckets(
    store: Store, names: Mapping[str, Collection[str]]
) -> dict[str, dict[str, Bucket]]:
    """`names` gives, for each entity, the buckets that are wanted. Each is of one moment."""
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
                decode = _remembered if pages > 1 else unpack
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


def bucket_of(events_field: str) -> str:
    return PAGE_PREFIX.sub("", events_field)


def writes(name: str, before: Bucket, after: Bucket) -> tuple[Writes, Writes]:
    """What changes in the entity's state, and in its events."""
    mentions = sum(len(report.mentions) for report in after.reports)
    # Doubling keeps it rare that everything moves.
    pages = 1 << (max(mentions - 1, 0) // MENTIONS_A_PAGE).bit_length()

    def changed(old: list[T], new: list[T], key: Callable[[T], str]) -> Writes:
        were, are = _dealt(old, key, before.pages), _dealt(new, key, pages)
        return {
            _field(name, page): pack(now) if now else b""
            for page, (then, now) in enumerate(zip_longest(were, are))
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


def _dealt(items: list[T], key: Callable[[T], str], pages: int) -> list[list[T]]:
    if pages == 1:
        return [items]
    dealt: list[list[T]] = [[] for _ in range(pages)]
    for item, checksum in zip(
        items, map(zlib.crc32, map(str.encode, map(key, items))), strict=True
    ):
        dealt[checksum % pages].append(item)
    return dealt


@lru_cache(maxsize=REMEMBERED_PAGES)
def _remembered(packed: bytes, kind: Any) -> Any:
    """Keyed by the bytes themselves, so it cannot be stale."""
    return unpack(packed, kind)

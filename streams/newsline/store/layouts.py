"""Finds out in which of its two layouts a timeline is stored.

The entity's `state` key is a string if the timeline is short, and a hash if it is in pages. A
reader that expects the hash, such as an earlier release, therefore fails rather than find nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import sha1
from typing import TypeVar

from msgspec import msgpack

from newsline.formats.packing import compress, decompress
from newsline.store.connection import ScriptCall, Store, WrongTypeError
from newsline.store.short_timeline import ShortTimeline

CACHED_TIMELINES = 128

T = TypeVar("T")
OfPages = Callable[[list[str]], Mapping[str, T]]

_DECODER = msgpack.Decoder(ShortTimeline)


def read_either(
    store: Store,
    entities: Collection[str],
    of_short: Callable[[str, ShortTimeline], T],
    of_pages: OfPages[T],
) -> dict[str, T]:
    """`of_pages` gets all the entities that have no short timeline, the unknown ones included."""
    return read_packed(store, entities, lambda e, one: of_short(e, unpack_short(one)), of_pages)


def read_packed(
    store: Store,
    entities: Collection[str],
    of_short: Callable[[str, bytes], T],
    of_pages: OfPages[T],
) -> dict[str, T]:
    def read() -> dict[str, T]:
        # Unlike GET, MGET takes a hash for nothing.
        replies = store.transact(("MGET", store.keys.state(entity)) for entity in entities)
        short = {entity: one for entity, (one,) in zip(entities, replies, strict=True) if one}
        others = [entity for entity in entities if entity not in short]
        paged = of_pages(others) if others else {}
        store.transact(("HLEN", store.keys.state(entity)) for entity in others)
        return {e: of_short(e, short[e]) if e in short else paged[e] for e in entities}

    for _ in entities:
        with suppress(WrongTypeError):  # one more short timeline has been written meanwhile
            return read()
    return read()


def change_short(
    store: Store, entities: Collection[str], change: Callable[[str, ShortTimeline], ShortTimeline]
) -> list[str]:
    """Changes the short timelines without a commit, and returns the other entities."""

    def swap(entity: str, packed: bytes) -> ScriptCall | None:
        changed = compress(change(entity, unpack_short(packed)).encoded())
        return swap_call(store, entity, packed, changed)

    others = []
    while entities:
        found = read_packed(store, entities, swap, dict.fromkeys)
        calls = {entity: call for entity, call in found.items() if call}
        others += [entity for entity in entities if entity not in calls]
        outcomes = store.run_script("commit_timeline.lua", list(calls.values()))
        entities = [entity for entity, done in zip(calls, outcomes, strict=True) if not done]
    return others


@lru_cache(maxsize=CACHED_TIMELINES)  # attaching and publishing read the same ones in turn
def unpack_short(packed: bytes) -> ShortTimeline:
    return _DECODER.decode(decompress(packed))


def swap_call(store: Store, entity: str, basis: bytes, short: bytes) -> ScriptCall:
    """For commit_timeline.lua: replaces all of an entity's keys with `short`, or with nothing."""
    return store.keys.of_entity(entity), [digest_of(basis), short, "short"]


def digest_of(basis: bytes) -> str:
    return sha1(basis, usedforsecurity=False).hexdigest()

"""What link remembers of each article: its registers, and every entity that it ever touched."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from newsline.revisions import NO_REVISION, Registers
from newsline.store.connection import ScriptCall, Store

# Lua packs bytes as msgpack strings, which Python would not decode: two marks, then the revision.
_REVISION = slice(2, 2 + len(NO_REVISION))


@dataclass(frozen=True)
class Standing:
    article: str
    registers: Registers
    entities: tuple[str, ...] = ()


def merge(store: Store, news: Sequence[Standing], watchlist_version: int) -> list[Standing] | None:
    """Merges each into what is stored, and gives the article's standing just after.

    None, and nothing is merged, if the entities were found with another watchlist than the stored.
    """
    keys = [store.keys.articles, store.keys.counts, store.keys.meta]
    calls: list[ScriptCall] = [
        (keys, [new.article, *astuple(new.registers), watchlist_version, *new.entities])
        for new in news
    ]
    replies = store.run_script("merge_revision.lua", calls)
    if None in replies:
        return None
    return [
        Standing(new.article, Registers(revision, retraction), tuple(e.decode() for e in entities))
        for new, (revision, retraction, entities) in zip(news, replies, strict=True)
    ]


def was_seen(store: Store, article: str) -> bool:
    """Whether any revision of the article has been linked."""
    packed = store.call("HGET", store.keys.articles, article)
    return packed is not None and packed[_REVISION] != NO_REVISION

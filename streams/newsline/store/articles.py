"""What link remembers of each article: its registers, and every entity that it ever touched."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass

from msgspec import Raw, msgpack

from newsline.revisions import NO_REVISION, Registers
from newsline.store.connection import ScriptCall, Store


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
    return read_standings(store, [article])[article].registers.revision != NO_REVISION


def read_standings(store: Store, articles: Collection[str]) -> dict[str, Standing]:
    found = store.call("HMGET", store.keys.articles, *articles) if articles else []
    return {a: standing_from(a, packed) for a, packed in zip(articles, found, strict=True)}


def standing_from(article: str, packed: bytes | None) -> Standing:
    if packed is None:
        return Standing(article, Registers())
    # Lua packs the registers as short strings, which are no text: a mark, then the bytes.
    revision, retraction, entities = msgpack.decode(packed, type=tuple[Raw, Raw, tuple[str, ...]])
    return Standing(article, Registers(bytes(revision)[1:], bytes(retraction)[1:]), entities)

"""What link remembers of each article: its registers, and every entity that it ever touched."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass

from msgspec import Raw, msgpack

from newsline.formats.revisions import NO_REVISION, Registers
from newsline.formats.versions import NO_RANK
from newsline.store.connection import Argument, ScriptCall, Store


@dataclass(frozen=True)
class ArticleState:
    """`rank` is that of the annotation that counts. `is_outdated` matters only to `merge`."""

    article: str
    registers: Registers
    entities: tuple[str, ...] = ()
    rank: bytes = NO_RANK
    is_outdated: bool = False


def merge(
    store: Store, arrivals: Sequence[ArticleState], watchlist_version: int, generation: int
) -> list[ArticleState] | None:
    """Merges each into what is stored, and gives the article's state just after.

    Gives None, and merges nothing, if Redis has another watchlist or generation by now.
    """
    names = store.keys
    keys = [names.articles, names.counts, names.meta, names.upgrade, names.outdated]
    calls: list[ScriptCall] = [
        (keys, [watchlist_version, generation, *_arguments(new)]) for new in arrivals
    ]
    replies = store.run_script("merge_revision.lua", calls)
    if None in replies:
        return None
    return [
        ArticleState(new.article, Registers(*registers), tuple(e.decode() for e in entities), rank)
        for new, (*registers, entities, rank) in zip(arrivals, replies, strict=True)
    ]


def _arguments(new: ArticleState) -> list[Argument]:
    return [new.article, *astuple(new.registers), new.rank, int(new.is_outdated), *new.entities]


def was_seen(store: Store, article: str) -> bool:
    """Whether any revision of the article has been linked."""
    return read_article_states(store, [article])[article].registers.revision != NO_REVISION


def read_article_states(store: Store, articles: Collection[str]) -> dict[str, ArticleState]:
    found = store.call("HMGET", store.keys.articles, *articles) if articles else []
    return {a: article_state_from(a, packed) for a, packed in zip(articles, found, strict=True)}


def article_state_from(article: str, packed: bytes | None) -> ArticleState:
    if packed is None:
        return ArticleState(article, Registers())
    # Lua packs bytes as msgpack strings, which are no valid text. They are cut from their headers.
    revision, retraction, entities, *rank = msgpack.decode(packed, type=list[Raw])
    return ArticleState(
        article,
        Registers(bytes(revision)[1:], bytes(retraction)[1:]),
        msgpack.decode(entities, type=tuple[str, ...]),
        bytes(rank[0])[-len(NO_RANK) :] if rank else NO_RANK,  # storage format 1 has none
    )

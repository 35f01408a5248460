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

    Gives None if Redis has another watchlist or generation by now. The caller then starts over, and
    what was merged does no harm.
    """
    keys = store.keys
    calls: list[ScriptCall] = [
        (
            [shard.articles, shard.counts],
            [new.article, *astuple(new.registers), new.rank, *new.entities],
        )
        for new, shard in ((new, keys.shard(new.article)) for new in arrivals)
    ]
    replies = store.run_script("merge_revision.lua", calls)
    states = [
        ArticleState(new.article, Registers(*registers), tuple(e.decode() for e in entities), rank)
        for new, (*registers, entities, rank) in zip(arrivals, replies, strict=True)
    ]
    notes: list[Argument] = [watchlist_version, generation]
    for new, now in zip(arrivals, states, strict=True):
        if not now.registers.visible or (new.registers.revision, new.rank) == (
            now.registers.revision,
            now.rank,
        ):
            notes += [new.article, int(new.is_outdated and now.registers.visible)]
    call = [keys.meta, keys.upgrade, keys.outdated], notes
    return states if not arrivals or store.run_script("note_outdated.lua", [call])[0] else None


def was_seen(store: Store, article: str) -> bool:
    """Whether any revision of the article has been linked."""
    return read_article_states(store, [article])[article].registers.revision != NO_REVISION


def read_article_states(store: Store, articles: Collection[str]) -> dict[str, ArticleState]:
    found = store.read_fields(lambda shard: shard.articles, articles)
    return {article: article_state_from(article, packed) for article, packed in found.items()}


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

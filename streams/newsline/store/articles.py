"""What link remembers of each article: its registers, and every entity that it ever touched."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from newsline.revisions import NO_REVISION, Registers
from newsline.store.connection import ScriptCall, Store


@dataclass(frozen=True)
class Standing:
    article: str
    registers: Registers
    entities: tuple[str, ...] = ()


def merge(store: Store, news: Iterable[Standing]) -> list[Standing]:
    """Merges each into what is stored, and gives the article's standing just after."""
    news = list(news)
    keys = [store.keys.articles, store.keys.counts]
    calls: list[ScriptCall] = [
        (keys, [new.article, new.registers.revision, new.registers.retraction, *new.entities])
        for new in news
    ]
    replies = store.run_script("merge_revision.lua", calls)
    return [
        Standing(new.article, Registers(revision, retraction), tuple(e.decode() for e in entities))
        for new, (revision, retraction, entities) in zip(news, replies, strict=True)
    ]


def was_seen(store: Store, article: str) -> bool:
    """Whether any revision of the article has been linked."""
    (standing,) = merge(store, [Standing(article, Registers())])  # merging nothing only reads
    return standing.registers.revision != NO_REVISION

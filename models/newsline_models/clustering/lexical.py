"""Links by the event head's lemma and synonyms (Navarro-Colorado and Saquete, 3.1.4)."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from newsline_models.lexicon import lexicon
from newsline_models.records import Signature


def links_by_key(
    signatures: Sequence[Signature], keys: Callable[[Signature], Iterable[Hashable]]
) -> Iterator[tuple[int, int]]:
    """Links each mention to the first one that shares a key with it."""
    first: dict[Hashable, int] = {}
    for number, signature in enumerate(signatures):
        for key in keys(signature):
            yield first.setdefault(key, number), number


def synonym_links(signatures: Sequence[Signature]) -> Iterator[tuple[int, int]]:
    return links_by_key(signatures, lambda one: (one.lemma, *lexicon().senses(one.lemma)))


def lemma_links(signatures: Sequence[Signature]) -> Iterator[tuple[int, int]]:
    return links_by_key(signatures, lambda one: (one.lemma,))

"""Links mentions by their triggers' lemmas and synonyms (Navarro-Colorado and Saquete, 3.1.4)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from newsline_models.components import links_by_key
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.records import Signature


def lemma_links(signatures: Sequence[Signature]) -> Iterator[tuple[int, int]]:
    return links_by_key([one.lemma] for one in signatures)


def synonym_links(signatures: Sequence[Signature], lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    return links_by_key([one.lemma, *lexicon.senses(one.lemma)] for one in signatures)

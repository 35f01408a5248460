"""Links the mentions in a bucket that the pair classifier considers to be the same event."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from newsline_models.components import links_by_key
from newsline_models.models import LEXICON_FILE, VECTORS_FILE, Models
from newsline_models.records import Signature, SourcedMention
from newsline_models.records.features import ROW
from newsline_models.timeline.matching.actions import Meanings
from newsline_models.timeline.matching.classifier import FILE, decode_classifier
from newsline_models.timeline.matching.evidence import compare_pairs
from newsline_models.timeline.protocol import Link

RULES = 3


class PairMatcher:
    is_pairwise = True

    def __init__(self, models: Models) -> None:
        self.version = models.version("pairs", RULES, LEXICON_FILE, VECTORS_FILE, FILE)
        self._models = models

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(self._models.lexicon, self._models.vectors)

    def links(self, mentions: Sequence[SourcedMention], start: int = 0) -> Iterator[Link]:
        return self.signature_links([one.mention.signature for one in mentions], start)

    def signature_links(self, signatures: Sequence[Signature], start: int = 0) -> Iterator[Link]:
        """Mentions from another annotator have no feature row, so only their lemma links them."""
        yield from links_by_key([one if _has_row(one) else one.lemma] for one in signatures)
        first: dict[Signature, int] = {}
        for number, one in enumerate(signatures):
            if _has_row(one):
                first.setdefault(one, number)
        if len(first) > 1:
            classifier = self._models.load(FILE, decode_classifier)
            numbers = np.array(list(first.values()))
            distinct_start = int(numbers.searchsorted(start))
            for a, b, evidence in compare_pairs(list(first), self._meanings, distinct_start):
                is_linked = classifier.is_one_event(evidence)
                yield from numbers[np.array([a, b])[:, is_linked]].T.tolist()


def _has_row(signature: Signature) -> bool:
    return len(signature.vector) == ROW.size and bool(signature.words)

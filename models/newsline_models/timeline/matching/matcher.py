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
        return self._links([(0, one) for one in signatures], start)

    def links_within(self, buckets: Sequence[Sequence[SourcedMention]]) -> Iterator[Link]:
        return self._links(
            [(n, one.mention.signature) for n, bucket in enumerate(buckets) for one in bucket]
        )

    def _links(self, placed: Sequence[tuple[int, Signature]], start: int = 0) -> Iterator[Link]:
        """Mentions from another annotator have no feature row, so only their lemma links them."""
        keys = ([(bucket, one if _has_row(one) else one.lemma)] for bucket, one in placed)
        yield from links_by_key(keys)
        first: dict[tuple[int, Signature], int] = {}
        for number, (bucket, one) in enumerate(placed):
            if _has_row(one):
                first.setdefault((bucket, one), number)
        if len(first) > 1:
            classifier = self._models.load(FILE, decode_classifier)
            numbers = np.array(list(first.values()))
            distinct_start = int(numbers.searchsorted(start))
            buckets, signatures = zip(*first, strict=True)
            pairs = compare_pairs(signatures, self._meanings, distinct_start, buckets=buckets)
            for a, b, evidence in pairs:
                is_linked = classifier.is_one_event(evidence)
                yield from numbers[np.array([a, b])[:, is_linked]].T.tolist()


def _has_row(signature: Signature) -> bool:
    return len(signature.vector) == ROW.size and bool(signature.words)

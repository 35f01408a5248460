"""The default method's event coreference, within one entity and date."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from newsline_models.analysis import Analysis, Argument
from newsline_models.clustering.evidence import compared
from newsline_models.clustering.judge import Judge, load_judge
from newsline_models.clustering.traits import traits_of
from newsline_models.coverage import Claim
from newsline_models.events.roots import root_of
from newsline_models.events.tense import phrasal_lemma
from newsline_models.parsing.document import Word
from newsline_models.records import Signature


def signature(trigger: Word, arguments: Sequence[Argument], analysis: Analysis) -> Signature:
    return Signature(
        lemma=phrasal_lemma(trigger),
        words=(root_of(trigger),),
        vector=traits_of(trigger, arguments, analysis),
    )


def links(claims: Sequence[tuple[str, Claim]]) -> Iterable[tuple[int, int]]:
    """Enough links to connect the claims that tell of one event."""
    return signature_links([claim.signature for _, claim in claims], load_judge())


def signature_links(
    signatures: Sequence[Signature], judge: Judge, start: int = 0
) -> Iterator[tuple[int, int]]:
    """Two signatures before `start` are not compared."""
    first: dict[Signature, int] = {}
    for number, one in enumerate(signatures):
        if first.setdefault(one, number) != number:
            yield first[one], number
    if len(first) > 1:
        numbers = np.array(list(first.values()))
        for a, b, evidence in compared(list(first), int(numbers.searchsorted(start))):
            is_linked = judge.is_one_event(evidence)
            yield from numbers[np.array([a, b])[:, is_linked]].T.tolist()

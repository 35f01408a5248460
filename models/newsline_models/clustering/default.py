"""The default method's event coreference, within one entity and date."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from newsline_models.analysis import Analysis, Argument
from newsline_models.clustering.components import components
from newsline_models.clustering.evidence import compared
from newsline_models.clustering.judge import Judge, load_judge
from newsline_models.clustering.traits import traits_of
from newsline_models.coverage import Claim
from newsline_models.events.roots import root_of
from newsline_models.events.tense import phrasal_lemma
from newsline_models.parsing.document import Word
from newsline_models.records import Signature

Group = list[Signature]

# A busy day is clustered again for every article. The test sees only the two signatures, so the
# groups last found for such a bucket spare all pairs but the new ones, and change no result.
BUSY_BUCKET = 50
REMEMBERED_BUCKETS = 32
_recent: dict[frozenset[Signature], tuple[Judge, list[Group]]] = {}


def signature(trigger: Word, arguments: Sequence[Argument], analysis: Analysis) -> Signature:
    return Signature(
        lemma=phrasal_lemma(trigger),
        words=(root_of(trigger),),
        vector=traits_of(trigger, arguments, analysis),
    )


def links(claims: Sequence[tuple[str, Claim]]) -> Iterable[tuple[int, int]]:
    """Enough links to connect the claims that tell of one event."""
    return signature_links([claim.signature for _, claim in claims], load_judge())


def signature_links(signatures: Sequence[Signature], judge: Judge) -> Iterator[tuple[int, int]]:
    first: dict[Signature, int] = {}
    for number, one in enumerate(signatures):
        if first.setdefault(one, number) != number:
            yield first[one], number
    if len(first) > 1:
        for group in _groups(frozenset(first), judge):
            yield from ((first[group[0]], first[other]) for other in group[1:])


def _groups(distinct: frozenset[Signature], judge: Judge) -> list[Group]:
    is_busy = len(distinct) >= BUSY_BUCKET
    settled = _settled(distinct, judge) if is_busy else []
    ordered: list[Signature] = []
    joined: list[tuple[int, int]] = []
    for group in settled:
        joined += [(len(ordered), len(ordered) + n) for n in range(1, len(group))]
        ordered += group
    start = len(ordered)
    ordered += distinct.difference(ordered)
    for one, two, evidence in compared(ordered, start):
        is_linked = judge.is_one_event(evidence)
        joined += zip(one[is_linked].tolist(), two[is_linked].tolist(), strict=True)
    groups = [[ordered[n] for n in group] for group in components(len(ordered), joined)]
    if is_busy:
        _recent[distinct] = judge, groups
        for oldest in list(_recent)[:-REMEMBERED_BUCKETS]:
            _recent.pop(oldest, None)
    return groups


def _settled(distinct: frozenset[Signature], judge: Judge) -> list[Group]:
    """The groups of this bucket's last state that have lost no member."""
    for earlier, (earlier_judge, groups) in reversed(list(_recent.items())):
        if earlier_judge is judge and 2 * len(earlier & distinct) > len(distinct):
            _recent.pop(earlier, None)
            return [group for group in groups if distinct.issuperset(group)]
    return []

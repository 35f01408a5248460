"""Temporal awareness (UzZaman and Allen 2011), as SemEval-2015 Task 4 applies it to timelines.

A timeline is treated as a set of relations: each mention is simultaneous with its date (its
anchor), and is either simultaneous with or before the next mention. A relation in one timeline is
correct if the other timeline states or implies it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import harmonic_mean
from typing import NamedTuple

from newsline_models.corpora.semeval import Row
from newsline_models.evaluation.counts import Counts


class Relation(NamedTuple):
    first: str
    second: str
    is_ordered: bool


class Closure:
    """Everything that some relations imply: each point's simultaneous and later points."""

    def __init__(self, relations: Sequence[Relation]) -> None:
        self._stated = set(relations)
        self._stated |= {Relation(b, a, False) for a, b, ordered in relations if not ordered}
        points = {point for relation in relations for point in relation[:2]}
        self._same = {point: {point} for point in points}
        self._later: dict[str, set[str]] = {point: set() for point in points}
        self.essential = []
        for relation in relations:
            if not self._implies(relation):
                self.essential.append(relation)
                if not self._relates(relation.first, relation.second):
                    self._learn(relation)

    def supports(self, relation: Relation) -> bool:
        return relation in self._stated or self._implies(relation)

    def _implies(self, relation: Relation) -> bool:
        known = self._later if relation.is_ordered else self._same
        return relation.second in known.get(relation.first, ())

    def _relates(self, a: str, b: str) -> bool:
        return b in self._same[a] or b in self._later[a] or a in self._later[b]

    def _learn(self, relation: Relation) -> None:
        a, b, is_ordered = relation
        if is_ordered:
            start, gained = set(self._same[a]), self._same[b] | self._later[b]
        else:
            start, gained = self._same[a] | self._same[b], self._later[a] | self._later[b]
            self._same.update(dict.fromkeys(start, start))
        for point, later in self._later.items():
            if point in start:
                later |= gained
            elif not later.isdisjoint(start):
                later |= gained | start


def relations_of(rows: Sequence[Row]) -> list[Relation]:
    occurrences: Counter[str] = Counter()
    points = []
    for row in sorted((row for row in rows if row.position), key=_natural_order):
        for mention in row.mentions:
            occurrences[mention] += 1
            points.append((f"{mention}\t{occurrences[mention]}", row))
    anchored = [Relation(point, row.anchor, False) for point, row in points]
    chained = [Relation(a, b, x.position < y.position) for (a, x), (b, y) in pairwise(points)]
    return anchored + chained


def _natural_order(row: Row) -> list[str | int]:
    """Sorts rows as the task does: as text, with runs of digits compared as numbers."""
    pieces = re.split(r"(\d+)", "\t".join((str(row.position), row.anchor, *row.mentions)))
    return [int(piece) if number % 2 else piece for number, piece in enumerate(pieces)]


@dataclass(frozen=True)
class Awareness:
    """Each timeline is checked against the other's closure, so each has its own counts."""

    proposed: Counts = field(default_factory=Counts)
    wanted: Counts = field(default_factory=Counts)

    def __add__(self, other: Awareness) -> Awareness:
        return Awareness(self.proposed + other.proposed, self.wanted + other.wanted)

    @property
    def precision(self) -> float:
        return self.proposed.precision

    @property
    def recall(self) -> float:
        return self.wanted.recall

    @property
    def f1(self) -> float:
        return harmonic_mean([self.precision, self.recall])


def score_timeline(gold: Sequence[Row], system: Sequence[Row]) -> Awareness:
    wanted, proposed = Closure(relations_of(gold)), Closure(relations_of(system))
    return Awareness(
        Counts(sum(map(wanted.supports, proposed.essential)), predicted=len(proposed.essential)),
        Counts(sum(map(proposed.supports, wanted.essential)), gold=len(wanted.essential)),
    )

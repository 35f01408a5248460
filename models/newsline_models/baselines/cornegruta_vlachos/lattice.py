"""Scores and decodes alignments of events to anchors (Cornegruta and Vlachos, 4.1 and 4.2)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

Weights = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Option:
    """An anchor that an event may take, with the pair's local features.

    Options of two events are the same anchor when their `identity` is equal and not None. `outcome`
    is what the anchor contributes to a timeline: the entity or the date.
    """

    identity: Hashable
    outcome: Hashable
    features: tuple[str, ...]


UNANCHORED = Option(None, None, ())


@dataclass(frozen=True, slots=True)
class Step:
    """One event's options. The `shared` features fire if it has the previous event's anchor.

    The first option is `UNANCHORED`. Ties go to the earlier option.
    """

    options: tuple[Option, ...]
    shared: tuple[str, ...]


def score(features: Iterable[str], weights: Weights) -> int:
    return sum([weights.get(feature, 0) for feature in features])


def classify(steps: Sequence[Step], weights: Weights) -> list[int]:
    """Equation 1: picks each event's best option independently, or none if all are rejected."""
    return [_best(step.options, weights) for step in steps]


def rank(steps: Sequence[Step], weights: Weights) -> list[int]:
    """Equation 1 when every event must be anchored: picks the best option even if rejected."""
    return [1 + _best(step.options[1:], weights) if step.options[1:] else 0 for step in steps]


def _best(options: Sequence[Option], weights: Weights) -> int:
    scores = [score(option.features, weights) for option in options]
    return scores.index(max(scores))


def viterbi(steps: Sequence[Step], weights: Weights) -> list[int]:
    """Equation 2: picks the options with the highest total of local and global scores."""
    previous: Sequence[Option] = (UNANCHORED,)
    totals = [0]
    pointers = []
    for step in steps:
        bonus = score(step.shared, weights)
        reached, sources = [], []
        for option in step.options:
            ways = [
                total + bonus if _is_shared(before, option) else total
                for before, total in zip(previous, totals, strict=True)
            ]
            sources.append(ways.index(max(ways)))
            reached.append(ways[sources[-1]] + score(option.features, weights))
        pointers.append(sources)
        previous, totals = step.options, reached
    path, choice = [], totals.index(max(totals))
    for sources in reversed(pointers):
        path.append(choice)
        choice = sources[choice]
    return path[::-1]


def path_features(steps: Sequence[Step], path: Sequence[int]) -> Counter[str]:
    """The global feature function of equation 2."""
    counts: Counter[str] = Counter()
    before = UNANCHORED
    for step, choice in zip(steps, path, strict=True):
        option = step.options[choice]
        counts.update(option.features)
        if _is_shared(before, option):
            counts.update(step.shared)
        before = option
    return counts


def _is_shared(before: Option, option: Option) -> bool:
    return option.identity is not None and before.identity == option.identity

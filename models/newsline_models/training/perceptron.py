"""The perceptron, as a classifier and over alignments (Cornegruta and Vlachos, 4.1, 4.2 and 5)."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from newsline_models.baselines.cornegruta_vlachos.lattice import Step, path_features, score, viterbi

SEED = 0


@dataclass(frozen=True)
class Example:
    """An article's events, and the option that distant supervision labels correct for each."""

    steps: Sequence[Step]
    path: Sequence[int]


class _Averaged:
    """An averaged perceptron. It keeps the weights' sum over time, which ranks like the mean."""

    def __init__(self) -> None:
        self.weights: Counter[str] = Counter()
        self._missed: Counter[str] = Counter()
        self._clock = 0

    def learn(self, change: Mapping[str, int]) -> None:
        """Call this for every example, with an empty change if the prediction was correct."""
        for feature, amount in change.items():
            self.weights[feature] += amount
            self._missed[feature] += amount * self._clock
        self._clock += 1

    def summed(self) -> dict[str, int]:
        sums = {f: weight * self._clock - self._missed[f] for f, weight in self.weights.items()}
        return {feature: total for feature, total in sums.items() if total}


def binary_passes(examples: Sequence[Example]) -> Iterator[dict[str, int]]:
    """Yields the weights after each pass, forever. Each (event, anchor) pair is an instance."""
    pairs = [
        (option.features, 1 if number == right else -1)
        for example in examples
        for step, right in zip(example.steps, example.path, strict=True)
        for number, option in enumerate(step.options)
        if option.features
    ]
    model, chance = _Averaged(), random.Random(SEED)
    while True:
        chance.shuffle(pairs)
        for features, sign in pairs:
            is_right = sign * score(features, model.weights) > 0
            model.learn({} if is_right else dict.fromkeys(features, sign))
        yield model.summed()


def alignment_passes(examples: Sequence[Example]) -> Iterator[dict[str, int]]:
    """Yields the weights after each pass, forever. Each article is an instance."""
    order = list(examples)
    model, chance = _Averaged(), random.Random(SEED)
    while True:
        chance.shuffle(order)
        for example in order:
            change = path_features(example.steps, example.path)
            change.subtract(path_features(example.steps, viterbi(example.steps, model.weights)))
            model.learn(change)
        yield model.summed()

"""Fits a log-linear model that chooses among options, from corpora with different conventions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

SHARED = ""
MIN_OCCURRENCES = 2
MIN_WEIGHT = 0.005


@dataclass(frozen=True)
class Choice:
    """One example: each option's features, the index of the correct one, and its corpus.

    `also` has the indexes of any other options that are just as good.
    """

    options: Sequence[Sequence[str]]
    right: int
    corpus: str
    also: Sequence[int] = ()


def fit_choices(choices: Sequence[Choice], target: str, penalty: float) -> dict[str, float]:
    """Returns the weights for the `target` corpus's conventions.

    Each feature has a shared weight and one weight per corpus (Daumé 2007). A large corpus can then
    teach what all corpora agree on without overwhelming the small target corpus.
    """
    seen = Counter(f for choice in choices for option in choice.options for f in option)
    columns: dict[tuple[str, str], int] = {}
    rows = [
        [
            columns.setdefault((scope, feature), len(columns))
            for feature in option
            if seen[feature] >= MIN_OCCURRENCES
            for scope in (SHARED, choice.corpus)
        ]
        for choice in choices
        for option in choice.options
    ]
    ends = np.cumsum([0, *map(len, rows)])
    matrix = csr_array((np.ones(ends[-1]), [column for row in rows for column in row], ends))
    sizes = np.array([len(choice.options) for choice in choices])
    starts = np.cumsum(sizes) - sizes
    is_right = np.zeros(len(rows), dtype=bool)
    for start, choice in zip(starts, choices, strict=True):
        is_right[start:][[int(choice.right), *choice.also]] = True

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights
        right = np.where(is_right, scores, -np.inf)
        norms, wanted = (np.logaddexp.reduceat(one, starts) for one in (scores, right))
        errors = np.exp(scores - np.repeat(norms, sizes)) - np.exp(right - np.repeat(wanted, sizes))
        value = norms.sum() - wanted.sum() + penalty * weights @ weights / 2
        return float(value), matrix.T @ errors + penalty * weights

    fitted = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    summed: dict[str, float] = {}
    for (scope, feature), column in columns.items():
        if scope in {SHARED, target}:
            summed[feature] = summed.get(feature, 0.0) + float(fitted[column])
    return {f: round(weight, 3) for f, weight in summed.items() if abs(weight) >= MIN_WEIGHT}

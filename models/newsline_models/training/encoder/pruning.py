"""Makes the trained encoder's layers narrower, and refits what remains by least squares.

Every attention head is kept, at a lower rank. That loses less than dropping whole heads.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.linalg import block_diag

from newsline_models.annotate.english.encoder.reading import Floats, Inputs
from newsline_models.training.encoder.regression import covariance_of, regression
from newsline_models.training.encoder.weights import Attention, Dense, FeedForward, Layer, Weights

ROUNDS = 8  # units are dropped a few at a time, because one may be needless only thanks to another

Size = tuple[int, int]  # the width of a layer's attention heads, and its feed-forward units


def pruned(weights: Weights, sizes: Sequence[Size], windows: Sequence[Inputs]) -> Iterator[Layer]:
    """Each part is fitted to give the whole encoder's states from those of the pruned parts."""
    ends = np.cumsum([len(window["ids"]) for window in windows])[:-1]

    def mixed(attention: Attention, states: Floats) -> Floats:
        return np.concatenate([attention.mixed(one) for one in np.split(states, ends)])

    own = right = np.concatenate([weights.embedded(window) for window in windows])
    for layer, (width, count) in zip(weights.layers, sizes, strict=True):
        whole, forward = layer.attention, layer.feed_forward
        right_mixed = mixed(whole, right)
        attention = _narrowed(whole, own, right_mixed, width)
        own_mixed, right = mixed(attention, own), right + whole.output(right_mixed)
        attention = replace(attention, output=regression(own_mixed, right - own))
        own, right = whole.norm(own + attention.output(own_mixed)), whole.norm(right)
        units, right = forward.units(own), right + forward.narrowing(forward.units(right))
        kept = _best_units(units, right - own, count)
        narrowing = regression(units[:, kept], right - own)
        own, right = layer.norm(own + narrowing(units[:, kept])), layer.norm(right)
        widening = Dense(forward.widening.weights[:, kept], forward.widening.bias[kept])
        yield Layer(attention, FeedForward(widening, narrowing), layer.norm)


def _narrowed(whole: Attention, states: Floats, mixed: Floats, width: int) -> Attention:
    """The result still needs an output map of its own."""
    parts = (whole.query(states), whole.key(states), mixed, whole.output.weights.T)
    to_query, to_key, to_value = [], [], []
    for queries, keys, values, output in zip(
        *(np.split(part, whole.heads, axis=1) for part in parts), strict=True
    ):
        # The keys' mean adds the same to all of a query's odds, but the queries' mean counts.
        of_query, of_key = _factors(queries.T @ queries / len(queries), covariance_of(keys), width)
        to_query.append(of_query * (width / whole.head_width) ** 0.25)
        to_key.append(of_key * (width / whole.head_width) ** 0.25)
        to_value.append(_factors(covariance_of(values), output.T @ output, width)[0])
    return replace(
        whole,
        query=_projected(whole.query, to_query),
        key=_projected(whole.key, to_key),
        value=_projected(whole.value, to_value),
    )


def _factors(one: np.ndarray, other: np.ndarray, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """Returns the maps to `rank` columns that best keep the products of two kinds of vector.

    `one` and `other` are their second moments.
    """
    first, second = np.linalg.cholesky(one).T, np.linalg.cholesky(other).T
    left, sizes, right = np.linalg.svd(first @ second.T)
    scale = np.sqrt(sizes[:rank])
    return (
        np.linalg.solve(first, left[:, :rank] * scale),
        np.linalg.solve(second, right.T[:, :rank] * scale),
    )


def _projected(dense: Dense, by_head: Sequence[np.ndarray]) -> Dense:
    projection = block_diag(*by_head).astype(np.float32)
    return Dense(dense.weights @ projection, dense.bias @ projection)


def _best_units(units: Floats, right: Floats, count: int) -> np.ndarray:
    """Drops the units that the others can best stand in for, as in Optimal Brain Surgeon."""
    covariance, kept = covariance_of(units), np.arange(units.shape[1])
    targets = (units - units.mean(axis=0)).T @ right / len(units)
    for left in np.linspace(len(kept), count, ROUNDS + 1)[1:]:
        inverse = np.linalg.inv(covariance[np.ix_(kept, kept)])
        losses = np.square(inverse @ targets[kept]).sum(axis=1) / inverse.diagonal()
        kept = np.sort(kept[np.argsort(-losses, kind="stable")[: round(left)]])
    return kept

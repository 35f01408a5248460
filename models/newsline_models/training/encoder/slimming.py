"""Works out, from sample windows, a cheaper way to run the word pieces whose outputs nobody reads.

Such a piece matters only as context for the others, and a fraction of each feed-forward network is
enough for that. The fraction is fitted by least squares; the trained weights are left as they are.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import UNWANTED, WANTED, Floats, Inputs
from newsline_models.training.encoder.weights import Dense, FeedForward, Weights

# The share of its units that a slim network keeps: in the lower layers, and in the last but one.
LOWER_SHARE, UPPER_SHARE = 0.5, 0.25
ROUNDS = 12  # units are dropped a few at a time, because one may be needless only thanks to another
RIDGE = 1e-3
HOPELESS = -6.0  # lower log odds of news need not be told apart


@dataclass(frozen=True)
class Slimming:
    """`feed_forwards` has a slim network for each layer but the last.

    `preview` estimates a word's log odds of news before the last two layers.
    """

    feed_forwards: list[FeedForward]
    preview: Dense


def slim(weights: Weights, windows: Sequence[Inputs]) -> Slimming:
    interest = np.concatenate([window["interest"] for window in windows])
    ends = np.cumsum([len(window["ids"]) for window in windows])[:-1]
    states = [np.concatenate([weights.embedded(window) for window in windows])]
    feed_forwards = []
    for above, layer in zip(range(len(weights.layers))[::-1], weights.layers, strict=True):
        hidden = np.concatenate([layer.attention(own) for own in np.split(states[-1], ends)])
        units = np.concatenate([layer.feed_forward.units(own) for own in np.split(hidden, ends)])
        if above:
            share = UPPER_SHARE if above == 1 else LOWER_SHARE
            feed_forwards.append(_pruned(layer.feed_forward, units[interest != WANTED], share))
        states.append(layer.norm(hidden + layer.feed_forward.narrowing(units)))
    judged = interest != UNWANTED
    news = np.maximum(weights.heads(states[-1][judged])[:, [outputs.NEWS]], HOPELESS)
    return Slimming(feed_forwards, _regression(states[-3][judged], news))


def _pruned(whole: FeedForward, units: Floats, share: float) -> FeedForward:
    """Drops the units that the others can best stand in for, as in Optimal Brain Surgeon."""
    covariance, kept = _covariance(units), np.arange(units.shape[1])
    targets = covariance @ whole.narrowing.weights
    for count in np.linspace(len(kept), share * len(kept), ROUNDS + 1)[1:]:
        inverse = np.linalg.inv(covariance[np.ix_(kept, kept)])
        losses = np.square(inverse @ targets[kept]).sum(axis=1) / inverse.diagonal()
        kept = np.sort(kept[np.argsort(-losses, kind="stable")[: round(count)]])
    weights = np.linalg.solve(covariance[np.ix_(kept, kept)], targets[kept]).astype(np.float32)
    mean = units.mean(axis=0)
    return FeedForward(
        Dense(whole.widening.weights[:, kept], whole.widening.bias[kept]),
        Dense(weights, whole.narrowing(mean) - mean[kept] @ weights),
    )


def _regression(inputs: Floats, right: Floats) -> Dense:
    mean = inputs.mean(axis=0)
    products = (inputs - mean).T @ right / len(inputs)
    weights = np.linalg.solve(_covariance(inputs), products).astype(np.float32)
    return Dense(weights, right.mean(axis=0) - mean @ weights)


def _covariance(values: Floats) -> np.ndarray:
    centred = values - values.mean(axis=0)
    covariance: np.ndarray = (centred.T @ centred / len(values)).astype(np.float64)
    covariance += RIDGE * covariance.diagonal().mean() * np.eye(len(covariance))
    return covariance

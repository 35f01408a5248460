"""Fits the linear model that says which words are worth running through the last layer."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import UNWANTED, Inputs
from newsline_models.training.encoder.regression import regression
from newsline_models.training.encoder.weights import Dense, Weights

HOPELESS = -6.0  # lower log odds of news need not be told apart


def fit_preview(weights: Weights, windows: Sequence[Inputs]) -> Dense:
    """Returns an estimate of a word's log odds of news, from its state before the last layer."""
    *lower, last = weights.layers
    states, news = [], []
    for window in windows:
        hidden, is_judged = weights.embedded(window), window["interest"] != UNWANTED
        for layer in lower:
            hidden = layer(hidden)
        states.append(hidden[is_judged])
        news.append(weights.heads(last(hidden)[is_judged])[:, [outputs.NEWS]])
    return regression(np.concatenate(states), np.maximum(np.concatenate(news), HOPELESS))

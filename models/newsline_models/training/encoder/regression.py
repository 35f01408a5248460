"""Least squares with a small ridge, for fitting parts of the encoder without training it."""

from __future__ import annotations

import numpy as np

from newsline_models.annotate.english.encoder.reading import Floats
from newsline_models.training.encoder.weights import Dense

RIDGE = 1e-3


def regression(inputs: Floats, right: Floats) -> Dense:
    mean = inputs.mean(axis=0)
    products = (inputs - mean).T @ right / len(inputs)
    weights = np.linalg.solve(covariance_of(inputs), products).astype(np.float32)
    return Dense(weights, right.mean(axis=0) - mean @ weights)


def covariance_of(values: Floats) -> np.ndarray:
    centred = values - values.mean(axis=0)
    covariance: np.ndarray = (centred.T @ centred / len(values)).astype(np.float64)
    covariance += RIDGE * covariance.diagonal().mean() * np.eye(len(covariance))
    return covariance

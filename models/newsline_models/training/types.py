"""Fits the linear model of event types on the model-labelled news."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from newsline_models.annotate.english.news.types import TypeModel, type_features
from newsline_models.models import Models
from newsline_models.records import EVENT_TYPES
from newsline_models.training.encoder.labels import read_labelled
from newsline_models.training.encoder.written import read_written

PENALTY, ITERATIONS = 0.3, 60


def train_types(corpora: Path, models: Models, out: Path) -> None:
    """An event with many mentions would count too much, so each of those has less weight."""
    mentions = [
        (type_features(article.title, getattr(article, field), start), event)
        for article, labels in chain(read_labelled(corpora), read_written(models))
        if not labels.held_out
        for event in labels.events
        for field, start in event.mentions
    ]
    seen = Counter(feature for features, _ in mentions for feature in features)
    numbers = {name: n for n, name in enumerate(name for name in seen if seen[name] > 1)}
    cells = (
        (value, row, numbers[name])
        for row, (features, _) in enumerate(mentions)
        for name, value in features.items()
        if name in numbers
    )
    values, rows, columns = zip(*cells, strict=True)
    matrix = csr_array((values, (rows, columns)))
    right = np.eye(len(EVENT_TYPES))[[EVENT_TYPES.index(event.type) for _, event in mentions]]
    shares = np.array([[len(event.mentions) ** -0.5] for _, event in mentions])

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ flat.reshape(len(numbers), -1)
        scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
        value = PENALTY * flat @ flat / 2 - (shares * right * scores).sum()
        return float(value), (
            matrix.T @ (shares * (np.exp(scores) - right))
        ).ravel() + PENALTY * flat

    start = np.zeros(len(numbers) * len(EVENT_TYPES))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}).x
    TypeModel(numbers, fitted.reshape(len(numbers), -1)).save(out)

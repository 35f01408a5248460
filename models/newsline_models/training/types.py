"""Fits the linear models of an event's type and impact on the model-labelled news."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from newsline_models.annotate.english.news.types import impact_features
from newsline_models.annotate.english.news.word_model import WordModel, word_features
from newsline_models.models import IMPACT_FILE, TYPES_FILE, Models
from newsline_models.records import EVENT_TYPES, Article
from newsline_models.training.encoder.labels import Labels, read_labelled
from newsline_models.training.encoder.written import read_written

TYPE_PENALTY, ITERATIONS = 0.3, 60
IMPACT_DAMPING = 2.5
NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")

Labelled = Sequence[tuple[Article, Labels]]


def train_types(corpora: Path, models: Models, out: Path) -> None:
    real = list(read_labelled(corpora))
    fit_types([*real, *read_written(models)]).save(out / TYPES_FILE)
    fit_impacts(real).save(out / IMPACT_FILE)


def fit_types(labelled: Labelled) -> WordModel:
    """An event with many mentions would count too much, so each of those has less weight."""
    mentions = [
        (word_features(article.title, getattr(article, field), start), event)
        for article, labels in labelled
        for event in labels.events
        for field, start in event.mentions
    ]
    numbers, matrix = _matrix([features for features, _ in mentions])
    right = np.eye(len(EVENT_TYPES))[[EVENT_TYPES.index(event.type) for _, event in mentions]]
    shares = np.array([[len(event.mentions) ** -0.5] for _, event in mentions])

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ flat.reshape(len(numbers), -1)
        scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
        value = TYPE_PENALTY * flat @ flat / 2 - (shares * right * scores).sum()
        slope = (matrix.T @ (shares * (np.exp(scores) - right))).ravel()
        return float(value), slope + TYPE_PENALTY * flat

    start = np.zeros(len(numbers) * len(EVENT_TYPES))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}).x
    return WordModel(numbers, fitted.reshape(len(numbers), -1))


def fit_impacts(labelled: Labelled) -> WordModel:
    """Names and headlines are left out, or all news of a firm that once failed would seem grave."""
    rows, impacts = [], []
    for article, labels in labelled:
        text = NAME.sub(lambda name: "_" * len(name[0]), article.text)
        for event in labels.events:
            for start in (start for field, start in event.mentions if field == "text"):
                words = word_features("", text, start)
                rows.append(impact_features(words, event.type, event.status))
                impacts.append(event.impact)
    numbers, matrix = _matrix(rows)
    return WordModel(numbers, lsqr(matrix, np.array(impacts), IMPACT_DAMPING)[0][:, None])


def _matrix(rows: Sequence[dict[str, float]]) -> tuple[dict[str, int], csr_array]:
    """Returns the column of each feature that occurs more than once, and their values."""
    seen = Counter(feature for features in rows for feature in features)
    numbers = {name: n for n, name in enumerate(name for name in seen if seen[name] > 1)}
    cells = (
        (value, row, numbers[name])
        for row, features in enumerate(rows)
        for name, value in features.items()
        if name in numbers
    )
    values, *places = zip(*cells, strict=True)
    return numbers, csr_array((values, tuple(places)))

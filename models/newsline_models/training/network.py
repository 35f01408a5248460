"""Fits a binary classifier with one hidden layer, on dense inputs and numbered features."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
BATCH = 256
RATE = 0.05


@dataclass(frozen=True)
class Examples:
    """`sparse` holds the numbers of each example's features, padded with 0."""

    dense: Floats
    sparse: NDArray[np.int32]
    labels: Floats
    weights: Floats


@dataclass(frozen=True)
class Network:
    """The log odds are `relu(x @ dense + sum(sparse[features]) + bias) @ output + offset`."""

    dense: Floats
    sparse: Floats
    bias: Floats
    output: Floats
    offset: Floats


def fit(
    examples: Examples, *, width: int, epochs: int, dropout: float, decay: float, seed: int = 0
) -> Network:
    """Runs AdaGrad on the weighted log loss. `dropout` applies to dense and sparse inputs."""
    random = np.random.default_rng(seed)

    def normal(scale: float, *shape: int) -> Floats:
        return scale * random.standard_normal(shape, dtype=np.float32)

    def kept(shape: tuple[int, ...]) -> NDArray[np.bool_]:
        return random.random(shape, dtype=np.float32) >= dropout

    inputs, features = examples.dense.shape[1], int(examples.sparse.max(initial=0)) + 1
    shapes = [(inputs, width), (features, width), (width,), (width,), (1,)]
    scales = [inputs**-0.5, 0, 0, width**-0.5, 0]
    arrays = [normal(scale, *shape) for scale, shape in zip(scales, shapes, strict=True)]
    squares = [np.full(shape, 1.0, dtype=np.float32) for shape in shapes]
    dense, sparse, bias, output, offset = arrays
    for _ in range(epochs):
        order = random.permutation(len(examples.labels))
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            x = examples.dense[batch] * kept((len(batch), inputs))
            numbers = examples.sparse[batch] * kept((len(batch), examples.sparse.shape[1]))
            hidden = np.maximum(x @ dense + sparse[numbers].sum(axis=1) + bias, 0)
            chance = (1 + np.tanh((hidden @ output + offset) / 2)) / 2
            error = (chance - examples.labels[batch]) * examples.weights[batch]
            back = error[:, None] * output * (hidden > 0)
            rows, by_row = _by_feature(numbers, back)
            steps: list[tuple[slice | NDArray[np.int32], Floats]] = [
                (slice(None), x.T @ back + decay * dense),
                (rows, by_row),
                (slice(None), back.sum(axis=0)),
                (slice(None), error @ hidden + decay * output),
                (slice(None), error.sum()),
            ]
            for array, square, (part, gradient) in zip(arrays, squares, steps, strict=True):
                square[part] += gradient**2
                array[part] -= RATE * gradient / np.sqrt(square[part])
    # Rescale the weights, because no input is dropped at prediction time.
    return Network(dense * (1 - dropout), sparse * (1 - dropout), bias, output, offset)


def _by_feature(numbers: NDArray[np.int32], back: Floats) -> tuple[NDArray[np.int32], Floats]:
    """Returns the features that occur and, for each, the sum of its examples' rows of `back`."""
    example, slot = np.nonzero(numbers)
    present = numbers[example, slot]
    order = np.argsort(present, kind="stable")
    rows, starts = np.unique(present[order], return_index=True)
    return rows, np.add.reduceat(back[example[order]], starts) if len(rows) else back[:0]

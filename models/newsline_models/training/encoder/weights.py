"""The trained encoder's weights as plain arrays, and the arithmetic that pruning it needs."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import erf, softmax

from newsline_models.annotate.english.encoder.reading import Floats, Inputs

EPSILON = 1e-12


@dataclass(frozen=True)
class Dense:
    """`weights` has a row for each input and a column for each output."""

    weights: Floats
    bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        return inputs @ self.weights + self.bias


@dataclass(frozen=True)
class Norm:
    gain: Floats
    bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        spread = np.sqrt(inputs.var(axis=1, keepdims=True) + EPSILON)
        normal: Floats = (inputs - inputs.mean(axis=1, keepdims=True)) / spread
        return normal * self.gain + self.bias


@dataclass(frozen=True)
class Attention:
    heads: int
    query: Dense
    key: Dense
    value: Dense
    output: Dense
    norm: Norm

    @property
    def head_width(self) -> int:
        return len(self.query.bias) // self.heads

    def __call__(self, hidden: Floats) -> Floats:
        return self.norm(hidden + self.output(self.mixed(hidden)))

    def mixed(self, hidden: Floats) -> Floats:
        queries, keys, values = (
            part(hidden).reshape(len(hidden), self.heads, -1).swapaxes(0, 1)
            for part in (self.query, self.key, self.value)
        )
        shares = softmax(queries @ keys.swapaxes(1, 2) * self.head_width**-0.5, axis=-1)
        mixed: Floats = (shares @ values).swapaxes(0, 1).reshape(len(hidden), -1)
        return mixed


@dataclass(frozen=True)
class FeedForward:
    widening: Dense
    narrowing: Dense

    def units(self, hidden: Floats) -> Floats:
        sums = self.widening(hidden)
        units: Floats = sums * (1 + erf(sums * 0.5**0.5)) / 2
        return units


@dataclass(frozen=True)
class Layer:
    attention: Attention
    feed_forward: FeedForward
    norm: Norm

    def __call__(self, hidden: Floats) -> Floats:
        hidden = self.attention(hidden)
        return self.norm(hidden + self.feed_forward.narrowing(self.feed_forward.units(hidden)))


@dataclass(frozen=True)
class Weights:
    """The first five are tables of embeddings."""

    words: Floats
    positions: Floats
    segments: Floats
    marks: Floats
    syntax: Floats
    norm: Norm
    layers: list[Layer]
    heads: Dense

    def embedded(self, window: Inputs) -> Floats:
        ids = window["ids"]
        own = self.words[ids] + self.positions[: len(ids)] + self.segments[window["segments"]]
        return self.norm(own + self.marks[ids[1]] + self.syntax[window["syntax"]].sum(axis=1))

"""Runs only where onnx is installed, as it is with the `train` extra."""

import numpy as np
import onnxruntime
import pytest

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import POSSIBLE, UNWANTED, WANTED
from newsline_models.training.encoder.slimming import slim
from newsline_models.training.encoder.weights import (
    Attention,
    Dense,
    FeedForward,
    Layer,
    Norm,
    Weights,
)

pytest.importorskip("onnx")
graph = pytest.importorskip("newsline_models.training.encoder.graph")

WIDTH, UNITS, ROWS = 32, 64, 60
RANDOM = np.random.default_rng(0)


def drawn(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


def dense(inputs=WIDTH, width=WIDTH):
    return Dense(drawn(inputs, width) / inputs**0.5 / 2, drawn(width) / 10)


def norm():
    return Norm(1 + drawn(WIDTH) / 10, drawn(WIDTH) / 10)


def window(length):
    ids, interest = RANDOM.integers(ROWS, size=length), RANDOM.integers(3, size=length)
    interest[:3] = UNWANTED, WANTED, POSSIBLE
    syntax = RANDOM.integers(ROWS, size=(length, 4))
    return {"ids": ids, "segments": ids % 2, "syntax": syntax, "interest": interest}


def random_weights(news_bias):
    layers = [
        Layer(
            Attention(4, dense(), dense(), dense(), dense(), norm()),
            FeedForward(dense(WIDTH, UNITS), dense(UNITS, WIDTH)),
            norm(),
        )
        for _ in range(3)
    ]
    heads = dense(WIDTH, outputs.WIDTH)
    heads.bias[outputs.NEWS] = news_bias
    return Weights(*(drawn(ROWS, WIDTH) for _ in range(5)), norm(), layers, heads)


def exact_rows(weights, inputs):
    hidden = weights.embedded(inputs)
    for layer in weights.layers:
        hidden, forward = layer.attention(hidden), layer.feed_forward
        hidden = layer.norm(hidden + forward.narrowing(forward.units(hidden)))
    return weights.heads(hidden)


@pytest.mark.parametrize("length", [4, 50])
@pytest.mark.parametrize(("news_bias", "least_judged"), [(-10, WANTED), (0, POSSIBLE)])
def test_only_wanted_and_promising_pieces_are_judged(news_bias, least_judged, length, tmp_path):
    weights, path, inputs = random_weights(news_bias), tmp_path / "encoder.onnx", window(length)
    graph.write_graph(weights, slim(weights, [window(50) for _ in range(40)]), path)
    (rows,) = onnxruntime.InferenceSession(path).run(None, inputs)
    is_judged = inputs["interest"] >= least_judged
    assert np.allclose(rows[is_judged], exact_rows(weights, inputs)[is_judged], atol=0.15)
    assert set(rows[~is_judged, outputs.NEWS]) == {graph.NO_NEWS}

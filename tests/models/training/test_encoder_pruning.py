from dataclasses import replace

import numpy as np

from fixtures.random_encoder import (
    HEADS,
    LAYERS,
    UNITS,
    WIDTH,
    exact_rows,
    random_weights,
    random_windows,
)
from newsline_models.training.encoder import pruning

HALF = WIDTH // HEADS // 2, UNITS // 2


def sharp_weights():
    """Its attention is far from even, so that wrong queries or keys show."""
    weights = random_weights()
    for layer in weights.layers:
        layer.attention.query.weights[:] *= 8
    return weights


def halved(weights):
    """Returns the pruned weights, and their greatest error on a new window."""
    new, *sample = random_windows(60)
    smaller = replace(weights, layers=list(pruning.pruned(weights, [HALF] * LAYERS, sample)))
    return smaller, np.abs(exact_rows(smaller, new) - exact_rows(weights, new)).max()


def test_pruning_loses_nothing_if_half_of_every_layer_repeats_the_other_half(monkeypatch):
    monkeypatch.setattr(pruning, "ROUNDS", UNITS // 2)  # or twins would be dropped together
    weights = sharp_weights()
    for layer in weights.layers:
        for dense in (layer.attention.key, layer.attention.value, layer.feed_forward.widening):
            dense.weights[:, 1::2], dense.bias[1::2] = dense.weights[:, ::2], dense.bias[::2]
    smaller, error = halved(weights)
    sizes = [(x.attention.head_width, len(x.feed_forward.widening.bias)) for x in smaller.layers]
    assert sizes == [HALF] * LAYERS
    assert error < 0.05 < halved(sharp_weights())[1] / 4

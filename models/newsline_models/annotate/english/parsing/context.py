"""Runs spaCy's "tok2vec" networks, with their own weights, to give each token a context vector.

Such a network first embeds each token by itself, and then mixes it with its neighbours in four
rounds. spaCy embeds every token anew; here that is done once for each word.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language

Floats = NDArray[np.float32]
Features = NDArray[np.uint64]

FEATURES = ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE", "ORTH"]
DECISIVE = [FEATURES.index(name) for name in ("ORTH", "NORM", "SPACY")]  # the others follow
WIDTH, PIECES = 96, 3
CACHED_WORDS = 60_000  # more than the tokens of a batch
# Winograd's F(4, 3) convolution mixes a tile of four tokens with half the multiplications.
TILE = 4
OF_INPUTS = np.array([
    [4, 0, -5, 0, 1, 0], [0, -4, -4, 1, 1, 0], [0, 4, -4, -1, 1, 0],
    [0, -2, -1, 2, 1, 0], [0, 2, -1, -2, 1, 0], [0, 4, 0, -5, 0, 1],
], np.float32)  # fmt: skip
OF_WEIGHTS = np.array([
    [1 / 4, 0, 0], [-1 / 6, -1 / 6, -1 / 6], [-1 / 6, 1 / 6, -1 / 6],
    [1 / 24, 1 / 12, 1 / 6], [1 / 24, -1 / 12, 1 / 6], [0, 0, 1],
], np.float32)  # fmt: skip
OF_PRODUCTS = np.array(
    [[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]], np.float32
)


class ContextEncoder:
    """Runs several networks of one pipeline, which share the cache of embedded words."""

    def __init__(self, nlp: Language, models: Sequence[Any]) -> None:
        self._vectors: Any = nlp.vocab.vectors
        self._networks = [_Network(model) for model in models]
        self._rows: dict[tuple[int, ...], int] = {}
        self._embedded = np.empty((len(models), CACHED_WORDS, WIDTH), np.float32)

    def vectors(self, features: Features, lengths: Sequence[int]) -> list[Floats]:
        """Returns, for each network, a row for each token. `lengths` are those of the paragraphs.

        `features` has a row for each token, which starts with FEATURES.
        """
        rows = np.array(self._rows_of(features))
        numbers = np.repeat(np.arange(len(lengths)), lengths)
        return [
            network.mixed(embedded[rows], numbers)
            for network, embedded in zip(self._networks, self._embedded, strict=True)
        ]

    def _rows_of(self, features: Features) -> list[int]:
        rows = self._rows
        if len(rows) + len(features) > CACHED_WORDS:
            rows.clear()
        keys = list(zip(*features[:, DECISIVE].T.tolist(), strict=True))
        if new := {key: token for token, key in enumerate(keys) if key not in rows}:
            own, start = features[list(new.values())], len(rows)
            found = self._vectors.find(keys=own[:, FEATURES.index("ORTH")].tolist())
            vectors = self._vectors.data[found]
            vectors[found < 0] = 0
            for network, embedded in zip(self._networks, self._embedded, strict=True):
                embedded[start : start + len(new)] = network.embedded(own, vectors)
            rows.update({key: row for row, key in enumerate(new, start)})
        return [rows[key] for key in keys]


class _Network:
    def __init__(self, model: Any) -> None:
        def layers(name: str) -> list[Any]:
            return [one for one in model.walk(order="dfs_pre") if one.name == name]

        self._first, *self._rounds = map(_Maxout, layers("maxout"), layers("layernorm"))
        self._tiled = [_tiled(layer.weights) for layer in self._rounds]
        self._projection = layers("static_vectors")[0].get_param("W").T.copy()
        # The first layer is applied to each table beforehand, which leaves only rows to add up.
        *of_tables, of_vector = np.hsplit(self._first.weights[:, :-1], len(layers("hashembed")) + 1)
        self._of_vector = of_vector.T.copy()
        self._tables = [
            (table, table.get_param("E") @ weights.T)
            for table, weights in zip(layers("hashembed"), of_tables, strict=True)
        ]

    def embedded(self, features: Features, vectors: Floats) -> Floats:
        """Multiplies word by word, so that no word's last bits depend on which others were new."""
        sums = (vectors[:, None] @ self._projection @ self._of_vector)[:, 0]
        sums += self._first.weights[:, -1]
        for table, rows in self._tables:
            values = np.ascontiguousarray(features[:, table.attrs["column"]])
            keys = table.ops.hash(values, table.attrs["seed"]) % len(rows)
            sums += np.add.reduce(rows.take(keys.T, axis=0))
        return self._first.outputs(sums[..., None])[..., 0]

    def mixed(self, embedded: Floats, paragraphs: NDArray[np.intp]) -> Floats:
        # As in spaCy, blank tokens keep one paragraph out of the next one's reach.
        gap = len(self._rounds)
        tiles, places = np.divmod(np.arange(len(embedded)) + gap * (paragraphs + 1), TILE)
        inputs = np.zeros((TILE + 2, WIDTH + 1, tiles[-1] + 2), np.float32)
        own = inputs[1:-1, :-1]
        own[places, :, tiles], inputs[:, -1] = embedded, 1
        for layer, weights in zip(self._rounds, self._tiled, strict=True):
            inputs[0, :, 1:], inputs[-1, :, :-1] = inputs[-2, :, :-1], inputs[1, :, 1:]
            own += layer.outputs(_combined(OF_PRODUCTS, weights @ _combined(OF_INPUTS, inputs)))
        mixed: Floats = own[places, :, tiles]
        return mixed


def _combined(factors: Floats, arrays: Floats) -> Floats:
    return (factors @ arrays.reshape(len(arrays), -1)).reshape(len(factors), *arrays.shape[1:])


def _tiled(weights: Floats) -> Floats:
    """Takes the weights for the tokens before, at and after a position, and then the bias."""
    taps = np.zeros((3, len(weights), WIDTH + 1), np.float32)
    taps[..., :-1], taps[1, :, -1] = np.hsplit(weights[:, :-1], 3), weights[:, -1]
    return _combined(OF_WEIGHTS, taps)


class _Maxout:
    """A maxout layer and its normalisation. Tokens are columns, and the last input is always 1."""

    def __init__(self, maxout: Any, norm: Any) -> None:
        weights = np.dstack([maxout.get_param("W"), maxout.get_param("b")])
        self.weights: Floats = weights.transpose(1, 0, 2).reshape(PIECES * WIDTH, -1)
        self._gain, self._bias = (norm.get_param(name)[:, None] for name in ("G", "b"))
        self._mean = np.full((1, WIDTH), 1 / WIDTH, np.float32)

    def outputs(self, sums: Floats) -> Floats:
        best: Floats = np.maximum(sums[..., :WIDTH, :], sums[..., WIDTH : 2 * WIDTH, :])
        np.maximum(best, sums[..., 2 * WIDTH :, :], out=best)
        best -= self._mean @ best
        best *= 1 / np.sqrt(self._mean @ np.square(best) + 1e-8)
        best *= self._gain
        best += self._bias
        return best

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
from spacy.tokens import Doc

Floats = NDArray[np.float32]
Features = NDArray[np.uint64]

FEATURES: list[int | str] = ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE", "ORTH"]
DECISIVE = [FEATURES.index(name) for name in ("ORTH", "NORM", "SPACY")]  # the others follow
WIDTH, PIECES = 96, 3
CACHED_WORDS = 60_000  # more than the tokens of a batch


class ContextEncoder:
    """Runs several networks of one pipeline, which share the cache of embedded words."""

    def __init__(self, nlp: Language, models: Sequence[Any]) -> None:
        self._vectors: Any = nlp.vocab.vectors
        self._networks = [_Network(model) for model in models]
        self._rows: dict[tuple[int, ...], int] = {}
        self._embedded = np.empty((len(models), CACHED_WORDS, WIDTH), np.float32)

    def vectors(self, docs: Sequence[Doc]) -> list[Floats]:
        """Returns, for each network, a row for each token of `docs`."""
        rows = self._rows_of(np.concatenate([doc.to_array(FEATURES) for doc in docs]))
        numbers = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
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

        self._tables = layers("hashembed")
        self._projection = layers("static_vectors")[0].get_param("W").T.copy()
        self._first, *self._rounds = map(_Maxout, layers("maxout"), layers("layernorm"))

    def embedded(self, features: Features, vectors: Floats) -> Floats:
        """Multiplies word by word, so that no word's last bits depend on which others were new."""
        parts = [table.predict(features[:, table.attrs["column"]]) for table in self._tables]
        parts += [(vectors[:, None] @ self._projection)[:, 0], np.ones_like(vectors[:, :1])]
        return self._first.outputs(np.hstack(parts)[..., None])[..., 0]

    def mixed(self, embedded: Floats, paragraphs: NDArray[np.intp]) -> Floats:
        # As in spaCy, blank tokens keep one paragraph out of the next one's reach.
        gap = len(self._rounds)
        columns = np.arange(len(embedded)) + gap * (paragraphs + 1)
        inputs = np.zeros((3 * WIDTH + 1, columns[-1] + 1 + gap), np.float32)
        before, own, after = inputs[:-1].reshape(3, WIDTH, -1)
        own[:, columns], inputs[-1] = embedded.T, 1
        for layer in self._rounds:
            before[:, 1:], after[:, :-1] = own[:, :-1], own[:, 1:]
            own += layer.outputs(inputs)
        mixed: Floats = own.T[columns]
        return mixed


class _Maxout:
    """A maxout layer and its normalisation. Tokens are columns, and the last input is always 1."""

    def __init__(self, maxout: Any, norm: Any) -> None:
        weights = np.dstack([maxout.get_param("W"), maxout.get_param("b")])
        self._weights: Floats = weights.transpose(1, 0, 2).reshape(PIECES * WIDTH, -1)
        self._gain, self._bias = (norm.get_param(name)[:, None] for name in ("G", "b"))
        self._mean = np.full((1, WIDTH), 1 / WIDTH, np.float32)

    def outputs(self, inputs: Floats) -> Floats:
        sums = self._weights @ inputs
        best: Floats = np.maximum(sums[..., :WIDTH, :], sums[..., WIDTH : 2 * WIDTH, :])
        np.maximum(best, sums[..., 2 * WIDTH :, :], out=best)
        best -= self._mean @ best
        best *= 1 / np.sqrt(self._mean @ np.square(best) + 1e-8)
        best *= self._gain
        best += self._bias
        return best

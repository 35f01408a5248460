"""The learned event detector: a small network that scores a word in its sentence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsline_models.annotate.english.events.trigger_features import dense_features, named_features
from newsline_models.annotate.english.parsing.document import Document, Word

FILE = "triggers.npz"


@dataclass(frozen=True)
class Detector:
    """The network's weights.

    `numbers` maps a feature name to its row of `sparse`. Row 0 is all zeros and is used for unknown
    features.
    """

    numbers: dict[str, int]
    dense: NDArray[np.float32]
    sparse: NDArray[np.float32]
    bias: NDArray[np.float32]
    output: NDArray[np.float32]
    offset: NDArray[np.float32]

    def log_odds(self, words: Sequence[Word], document: Document) -> list[float]:
        """Returns, for each word, the log odds that it is an event trigger."""
        if not words:
            return []
        number = self.numbers.get
        rows: list[int] = []
        starts = []
        for word in words:
            starts.append(len(rows))
            rows += map(number, named_features(word), repeat(0))
        hidden = dense_features(words, document) @ self.dense + self.bias
        hidden += np.add.reduceat(self.sparse.take(rows, axis=0), starts)
        odds: list[float] = (np.maximum(hidden, 0) @ self.output + self.offset).tolist()
        return odds

    def save(self, folder: Path) -> None:
        np.savez_compressed(
            folder / FILE,
            names=np.frombuffer("\n".join(self.numbers).encode(), dtype=np.uint8),
            dense=self.dense,
            sparse=self.sparse.astype(np.float16),
            bias=self.bias,
            output=self.output,
            offset=self.offset,
        )


def decode_detector(content: bytes) -> Detector:
    with np.load(BytesIO(content)) as stored:
        names = stored["names"].tobytes().decode().split("\n")
        return Detector(
            {name: number for number, name in enumerate(names, 1)},
            stored["dense"],
            stored["sparse"].astype(np.float32),
            stored["bias"],
            stored["output"],
            stored["offset"],
        )

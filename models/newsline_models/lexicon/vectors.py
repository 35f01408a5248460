"""Word vectors as a small table of integers, so that sums and dot products are exact.

They are reduced from the vectors of spaCy's en_core_web_lg (Explosion, CC0). The parser's own
vectors are too coarse, because dozens of words share each one: "die" has the vector of "kill".
"""

from __future__ import annotations

from dataclasses import dataclass
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

LENGTH = 100  # the length of every vector, apart from rounding


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Lemmas are numbered from 1, most frequent first. Row 0 is zeros, for unknown words."""

    numbers: dict[str, int]
    rows: NDArray[np.int8]


def decode_vectors(content: bytes) -> WordVectors:
    with np.load(BytesIO(content)) as stored:
        words = stored["words"].tobytes().decode().split()
        return WordVectors({word: n for n, word in enumerate(words, 1)}, stored["rows"])

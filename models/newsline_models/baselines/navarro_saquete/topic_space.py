"""The distributional knowledge base: a word-topic table (Navarro-Colorado and Saquete, 3.1.5)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = "topics.npz"


class TopicSpace:
    """A fixed table of small integers, with a row for each stem and a column for each topic."""

    def __init__(self, stems: Sequence[str], table: NDArray[np.uint8]) -> None:
        self.rows = {stem: row for row, stem in enumerate(stems)}
        self.table = table

    def vector(self, stems: Iterable[str]) -> NDArray[np.int64]:
        """Returns the sum of the stems' rows, ignoring unknown stems."""
        rows = [self.rows[stem] for stem in stems if stem in self.rows]
        total: NDArray[np.int64] = self.table[rows].sum(axis=0, dtype=np.int64)
        return total

    def save(self, folder: Path) -> None:
        stems = np.frombuffer("\n".join(self.rows).encode(), np.uint8)
        np.savez_compressed(folder / FILE, stems=stems, table=self.table)


def decode_space(content: bytes) -> TopicSpace:
    with np.load(BytesIO(content)) as arrays:
        return TopicSpace(arrays["stems"].tobytes().decode().split("\n"), arrays["table"])

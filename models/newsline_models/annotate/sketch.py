"""A MinHash of an article's text, by which syndicated copies are later recognised."""

from __future__ import annotations

import re
import zlib

import numpy as np

HASHES = 24
SHINGLE_WORDS = 4
_MIXERS = np.array([zlib.crc32(bytes([seed])) | 1 for seed in range(HASHES)], dtype=np.uint32)


def sketch(text: str) -> bytes:
    """A few bytes that agree between two texts about as much as their wording does."""
    words = re.findall(r"\w+", text.casefold())
    pieces = " ".join(words).encode().split(b" ")
    runs = zip(*(pieces[start:] for start in range(min(SHINGLE_WORDS, len(pieces)))), strict=False)
    shingles = list(map(zlib.crc32, map(b" ".join, runs)))
    mixed = np.array(shingles, dtype=np.uint32)[:, None] * _MIXERS
    return bytes(mixed.min(axis=0).astype("<u2").tobytes())

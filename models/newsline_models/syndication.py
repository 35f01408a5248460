"""Tells copies of one story from independent reports, by MinHash of the text."""

from __future__ import annotations

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from newsline_models.clustering.components import components

HASHES = 24
SHINGLE_WORDS = 4
# Copies differ in credit lines and cuts; independent reports share little more than quotes.
COPY_AGREEMENT = 0.6
_MIXERS = np.array([zlib.crc32(bytes([seed])) | 1 for seed in range(HASHES)], dtype=np.uint32)


def sketch(text: str) -> bytes:
    """A few bytes that agree between two texts about as much as their wording does."""
    words = re.findall(r"\w+", text.casefold())
    starts = range(max(1, len(words) - SHINGLE_WORDS + 1))
    shingles = [zlib.crc32(" ".join(words[i : i + SHINGLE_WORDS]).encode()) for i in starts]
    mixed = np.array(shingles, dtype=np.uint32)[:, None] * _MIXERS
    return bytes(mixed.min(axis=0).astype("<u2").tobytes())


def count_reports(sketches: Sequence[bytes]) -> int:
    """The number of independent stories among the sketched texts."""
    distinct = sorted(set(sketches))
    if len(distinct) < 2:
        return len(distinct)
    # Texts that agree in over half their hashes agree in both of at least one adjacent pair.
    sharing = defaultdict(list)
    for number, one in enumerate(distinct):
        for band in range(0, len(one), 4):
            sharing[band, one[band : band + 4]].append(number)
    candidates = {pair for group in sharing.values() for pair in combinations(group, 2)}
    if not candidates:
        return len(distinct)
    rows = np.frombuffer(b"".join(distinct), dtype="<u2").reshape(len(distinct), -1)
    pairs = np.array(list(candidates))
    is_copy = (rows[pairs[:, 0]] == rows[pairs[:, 1]]).mean(axis=1) >= COPY_AGREEMENT
    return len(components(len(distinct), pairs[is_copy].tolist()))

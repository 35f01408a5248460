"""Distinguishes syndicated copies from independent reports, using a MinHash of the text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from newsline_models.components import components

# Copies differ in credit lines and cuts; independent reports share little more than quotes.
COPY_AGREEMENT = 0.6


def count_reports(sketches: Sequence[bytes]) -> int:
    """Returns the number of independent reports among the texts with these MinHash sketches."""
    distinct = sorted(set(sketches))
    if len(distinct) < 2:
        return len(distinct)
    # Texts that agree in over half their hashes must agree in both hashes of some adjacent pair.
    sharing = defaultdict(list)
    for number, one in enumerate(distinct):
        for band in range(0, len(one), 4):
            sharing[band, one[band : band + 4]].append(number)
    candidates = {pair for group in sharing.values() for pair in combinations(group, 2)}
    if not candidates:
        return len(distinct)
    import numpy as np  # slow to import, and commands that only read timelines never get here

    rows = np.frombuffer(b"".join(distinct), dtype="<u2").reshape(len(distinct), -1)
    pairs = np.array(list(candidates))
    is_copy = (rows[pairs[:, 0]] == rows[pairs[:, 1]]).mean(axis=1) >= COPY_AGREEMENT
    return len(components(len(distinct), pairs[is_copy].tolist()))

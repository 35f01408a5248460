"""Tunes the cyclic garbage collector for Newsline's own processes."""

from __future__ import annotations

import gc

# At Python's default of 700, an article's word objects survive two collections and soon trigger a
# full one, which walks through all the models.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

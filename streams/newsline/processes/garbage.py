"""How often Newsline's own processes look for unreachable cycles."""

from __future__ import annotations

import gc

# At Python's 700, an article's words outlive two collections and soon set off a full one, which
# walks through all the models.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

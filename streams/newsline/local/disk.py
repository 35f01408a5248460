"""Watches the free space where the local servers keep their data."""

from __future__ import annotations

import shutil
from pathlib import Path

LOW_BYTES, FULL_BYTES = 2**30, 2**25


def disk_trouble(folder: Path, below: int = LOW_BYTES) -> str | None:
    """Returns a sentence if the folder's disk has less than `below` bytes free."""
    free = shutil.disk_usage(folder).free
    if free >= below:
        return None
    state = "is full" if free < FULL_BYTES else "is nearly full"
    return (
        f"The disk of {folder} {state}: {free // 2**20:,} MB are free. "
        "Kafka and Redis stop when they cannot write. Free some space, or move NEWSLINE_HOME."
    )

"""Tunes the cyclic garbage collector for Newsline's own processes."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# At Python's default of 700, an article's word objects survive two collections and soon trigger a
# full one, which walks through all the models.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def long_lived() -> Iterator[None]:
    """For loading modules and models, through which the collector then never walks."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if was_enabled:
            gc.enable()


def leave_to_exit() -> None:
    """Stops the interpreter from taking the models apart, object by object, when it exits."""
    gc.freeze()

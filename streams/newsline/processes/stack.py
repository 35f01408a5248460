"""Gives the interpreter's stack of frames room to grow."""

from __future__ import annotations

from collections.abc import Callable

SLOTS = 20_000  # of 8 bytes, for which CPython takes a block of 256 KB


def run_with_room(task: Callable[[], object]) -> None:
    """Runs the task above one very large frame, whose block has room for all the later frames.

    CPython keeps frames in blocks of 16 KB. A loop that happens to call across the end of one maps
    and unmaps the next for every call, which can triple the time that compiling a pattern takes.
    """

    def run() -> None:
        task()

    run.__code__ = run.__code__.replace(co_stacksize=SLOTS)
    run()

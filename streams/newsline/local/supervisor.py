"""Keeps child processes running, and leaves none behind."""

import logging
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from newsline.local.child import Child
from newsline.local.errors import ProcessError

__all__ = ["FATAL_EXIT", "Child", "Supervisor"]

logger = logging.getLogger(__name__)

FATAL_EXIT = 78  # EX_CONFIG of sysexits.h: a restart would not help
EARLY_SECONDS = 10.0  # a run shorter than this counts as a failed start
MAX_FAILED_STARTS = 5


@dataclass
class _Supervised:
    child: Child
    started: float = 0.0
    failed_starts: int = 0
    restart_at: float | None = None  # set while the child is dead


class Supervisor:
    """Owns children for the length of a `with` block.

    `grace` is the seconds between SIGTERM and SIGKILL. `back_off` is the shortest wait before a
    restart, which doubles with each consecutive failed start.
    """

    def __init__(self, *, grace: float = 15.0, back_off: float = 0.25) -> None:
        self._grace = grace
        self._back_off = back_off
        self._children: dict[str, _Supervised] = {}
        # Linux kills a tethered child when the thread that started it ends, so one long-lived
        # thread starts them all. Also, Ctrl-C cannot interrupt that thread before it saves the
        # process id.
        self._spawner = ThreadPoolExecutor(1, thread_name_prefix="supervisor")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with _interrupts_deferred() as interrupted:
            self._spawner.submit(lambda: None).result()  # a start may still be under way
            while self._children:
                _, entry = self._children.popitem()  # last in, first out
                if entry.restart_at is None:
                    self._stop(entry.child, interrupted)
            self._spawner.shutdown()

    def start(self, child: Child) -> None:
        if child.name in self._children:
            raise ProcessError(f"There is already a child named {child.name}")
        entry = self._children[child.name] = _Supervised(child)
        try:
            self._spawn(entry)
        except ProcessError:
            del self._children[child.name]
            raise

    def pid(self, name: str) -> int:
        """The process id of the child's latest run."""
        process = self._children[name].child.process
        assert process is not None
        return process.pid

    def poll(self) -> None:
        """Restarts dead children after their back-off. Raises if restarting one would not help."""
        for entry in list(self._children.values()):
            if entry.restart_at is None and entry.child.status() is not None:
                self._schedule_restart(entry)
            if entry.restart_at is not None and time.monotonic() >= entry.restart_at:
                self._spawn(entry)

    def _spawn(self, entry: _Supervised) -> None:
        entry.started, entry.restart_at = time.monotonic(), None
        self._spawner.submit(entry.child.spawn).result()

    def _schedule_restart(self, entry: _Supervised) -> None:
        child, now = entry.child, time.monotonic()
        child.kill()  # kill any processes that it left behind
        if child.status() == FATAL_EXIT:
            raise ProcessError(
                f"{child.name} cannot run with its current settings.{child.log_tail()}"
            )
        entry.failed_starts = entry.failed_starts + 1 if now - entry.started < EARLY_SECONDS else 0
        if entry.failed_starts >= MAX_FAILED_STARTS:
            raise ProcessError(
                f"{child.ending()}, and has died right after its start "
                f"{entry.failed_starts} times in a row.{child.log_tail()}"
            )
        delay = self._back_off * 2**entry.failed_starts
        entry.restart_at = now + delay
        logger.warning("%s; restarting it in %g s", child.ending(), delay)

    def _stop(self, child: Child, interrupted: threading.Event) -> None:
        if child.process is None:
            return
        child.process.terminate()
        deadline = time.monotonic() + self._grace
        while child.status() is None and not interrupted.is_set():
            if time.monotonic() > deadline:
                logger.warning("%s did not stop within %g s; killing it", child.name, self._grace)
                break
            time.sleep(0.02)
        child.kill()


@contextmanager
def _interrupts_deferred() -> Iterator[threading.Event]:
    """Stops signals from interrupting the block. Ctrl-C sets the yielded event instead."""
    pressed = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield pressed  # signal handlers never run in this thread
        return
    previous = {
        signal.SIGINT: signal.signal(signal.SIGINT, lambda *_: pressed.set()),
        signal.SIGTERM: signal.signal(signal.SIGTERM, lambda *_: None),
        signal.SIGHUP: signal.signal(signal.SIGHUP, lambda *_: None),
    }
    try:
        yield pressed
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)

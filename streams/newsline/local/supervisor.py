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
MAX_EARLY_DEATHS = 5


@dataclass
class _Watch:
    child: Child
    started: float = 0.0
    early_deaths: int = 0
    restart_at: float | None = None  # set while the child is dead


class Supervisor:
    """Owns children for the length of a `with` block.

    `grace` is the seconds between SIGTERM and SIGKILL. `back_off` is the shortest wait before a
    restart, which doubles with each early death in a row.
    """

    def __init__(self, *, grace: float = 15.0, back_off: float = 0.25) -> None:
        self._grace = grace
        self._back_off = back_off
        self._watches: dict[str, _Watch] = {}
        # Linux ties a child to the thread that started it, so one lasting thread starts them all.
        # Nor can Ctrl-C fall there between starting a process and noting its id.
        self._spawner = ThreadPoolExecutor(1, thread_name_prefix="supervisor")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with _interrupts_deferred() as impatient:
            self._spawner.submit(lambda: None).result()  # a start may still be under way
            while self._watches:
                _, watch = self._watches.popitem()  # last in, first out
                if watch.restart_at is None:
                    self._stop(watch.child, impatient)
            self._spawner.shutdown()

    def start(self, child: Child) -> None:
        if child.name in self._watches:
            raise ProcessError(f"There is already a child named {child.name}")
        watch = self._watches[child.name] = _Watch(child)
        try:
            self._spawn(watch)
        except ProcessError:
            del self._watches[child.name]
            raise

    def pid(self, name: str) -> int:
        """The process id of the child's latest run."""
        process = self._watches[name].child.process
        assert process is not None
        return process.pid

    def poll(self) -> None:
        """Restarts dead children whose wait is over, or raises if one is beyond help."""
        for watch in list(self._watches.values()):
            if watch.restart_at is None and watch.child.status() is not None:
                self._schedule_restart(watch)
            if watch.restart_at is not None and time.monotonic() >= watch.restart_at:
                self._spawn(watch)

    def _spawn(self, watch: _Watch) -> None:
        watch.started, watch.restart_at = time.monotonic(), None
        self._spawner.submit(watch.child.spawn).result()

    def _schedule_restart(self, watch: _Watch) -> None:
        child, now = watch.child, time.monotonic()
        child.kill()  # whatever it started
        if child.status() == FATAL_EXIT:
            raise ProcessError(f"{child.name} cannot run as it is set up.{child.log_tail()}")
        watch.early_deaths = watch.early_deaths + 1 if now - watch.started < EARLY_SECONDS else 0
        if watch.early_deaths >= MAX_EARLY_DEATHS:
            raise ProcessError(
                f"{child.ending()}, and has died right after its start "
                f"{watch.early_deaths} times in a row.{child.log_tail()}"
            )
        delay = self._back_off * 2**watch.early_deaths
        watch.restart_at = now + delay
        logger.warning("%s; restarting it in %g s", child.ending(), delay)

    def _stop(self, child: Child, impatient: threading.Event) -> None:
        if child.process is None:
            return
        child.process.terminate()
        deadline = time.monotonic() + self._grace
        while child.status() is None and not impatient.is_set():
            if time.monotonic() > deadline:
                logger.warning("%s did not stop within %g s; killing it", child.name, self._grace)
                break
            time.sleep(0.02)
        child.kill()


@contextmanager
def _interrupts_deferred() -> Iterator[threading.Event]:
    """Keeps signals from breaking off the block. The event is set by Ctrl-C."""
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

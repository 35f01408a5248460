"""Keeps a worker's method and its namespace's method the same."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Mapping

from newsline.errors import SetupError
from newsline.store import generations
from newsline.store.connection import Store
from newsline.store.generations import IN_USE_SECONDS, Generation
from newsline.store.namespace import stored_fingerprint
from newsline_models.method import MethodVersion

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.5


class MethodGuard:
    """The worker that started last decides the method, and workers with another one stop.

    `partitions` gives the partitions of the link and the attach stage.
    """

    def __init__(
        self, store: Store, method: MethodVersion, partitions: Mapping[str, range]
    ) -> None:
        self._store = store
        self._method = method
        self._partitions = partitions
        self._generation = 0
        self._lock = threading.Lock()

    def take_over(self) -> None:
        """Puts this method in charge, when a worker starts.

        A new version of the running method takes over at once, as in a rolling restart. Another
        method, or a version that was replaced, must wait until the running workers are gone.
        Otherwise two sets of workers, each restarted by its supervisor, would take turns for ever.
        """
        deadline = time.monotonic() + IN_USE_SECONDS + 1
        while rival := self._running_rival():
            if time.monotonic() > deadline:
                raise SetupError(
                    f"Workers with the method {rival} are running in the namespace "
                    f"{self._store.keys.namespace!r}, but this is {self._method.fingerprint}. "
                    "Use their method and models, or stop them all before changing it."
                )
            time.sleep(PAUSE_SECONDS)
        self.generation()

    def generation(self, seen: int = 0) -> int:
        """The namespace's generation. Raises SetupError if another method has taken over.

        If Redis has lost a generation that this worker knows or has `seen`, a new one starts.
        """
        with self._lock:
            while True:
                stored, known = generations.read_generation(self._store), self._generation
                if stored.is_run_by(self._method) and stored.number >= max(known, seen):
                    self._generation = stored.number
                    return stored.number
                if stored.method and stored.method != self._method and 0 < known < stored.number:
                    raise SetupError(
                        f"A worker with the method {stored.method.fingerprint} has taken over the "
                        f"namespace {self._store.keys.namespace!r}, so this one stops."
                    )
                self._start(stored, max(stored.number, known, seen))

    def keep_in_use(self) -> None:
        self.generation()
        generations.mark_in_use(self._store, self._method.fingerprint)

    def _start(self, stored: Generation, highest: int) -> None:
        previous, own = stored_fingerprint(self._store), self._method.fingerprint
        if previous and previous != own:
            logger.info("Upgrading from the method %s to %s", previous, own)
        # By the clock, so that it is above the generations that a wiped Redis has forgotten.
        number = max(time.time_ns() // 1_000_000, highest + 1)
        generations.start_generation(self._store, stored, number, self._method, self._partitions)

    def _running_rival(self) -> str | None:
        stored, own = generations.read_generation(self._store), self._method
        if stored.method is None or stored.method == own:
            return None
        is_newer = stored.method.name == own.name and own.fingerprint not in stored.former
        rival = stored.method.fingerprint
        return rival if not is_newer and generations.is_in_use(self._store, rival) else None

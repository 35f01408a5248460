"""Keeps the web server's index of entities current.

The journal names the entities that have had updates. A listing can also change or vanish without
an update, so now and then all are read again.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from newsline.delivery.entity_index import EntityIndex
from newsline.delivery.entity_table import EntityTable
from newsline.errors import CursorError, ServerError
from newsline.store import entities
from newsline.store.connection import Store
from newsline.store.journal import journal_end, pointers_after
from newsline.web.apart import Apart
from newsline.web.caching import LOCK_SECONDS, locked

logger = logging.getLogger(__name__)

FEW = 2000  # so many entities are quick to read and scan for a request, and need no table
MANY = 20_000  # more are worth a child process
MOST_CHANGES = 10_000  # every search scans them
JOURNAL_STEP = 2000
TICK_SECONDS = 1.0
# The least pause between two full readings, in seconds and in times as long as one took.
PAUSE_SECONDS, PAUSE, URGENT_PAUSE = 60.0, 50, 1

EMPTY = EntityIndex.of(EntityTable([]))


@dataclass(frozen=True)
class _State:
    index: EntityIndex
    position: str  # in the journal


class LiveIndex:
    def __init__(self, store: Store, apart: Apart) -> None:
        self._store = store
        self._apart = apart
        self._state: _State | None = None
        self._has_gap = False  # the journal has lost entries
        self._read_at = self._reading_seconds = 0.0
        self._reading_ended = threading.Event()
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def start(self) -> None:
        """Following needs its own thread, or changes would pile up during a full reading."""
        for step in (self._follow, self._read_if_due):
            threading.Thread(target=self._repeat, args=[step], name="index", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def current(self) -> EntityIndex:
        """Returns an index that has every update published so far."""
        if entities.count_listings(self._store) <= FEW:
            with locked(self._lock):
                position = journal_end(self._store)
                index = EMPTY.updated(entities.known_entities(self._store))
                self._state, self._has_gap = _State(index, position), False
            self._reading_ended.set()
            return index
        self._reading_ended.wait(LOCK_SECONDS)
        if (state := self._follow()) is None:
            raise ServerError("The server is still reading the list of entities. Try again later.")
        return state.index

    def read_all(self) -> None:
        """Requests go on using the old index meanwhile."""
        started, had_gap, self._has_gap = time.monotonic(), self._has_gap, False
        try:
            position = journal_end(self._store)
            pages = list(map(msgspec.msgpack.encode, entities.listing_pages(self._store)))
            is_large = entities.count_listings(self._store) > MANY
            table = self._apart.run(_table_of, pages) if is_large else _table_of(pages)
            state = self._caught_up(_State(EntityIndex.of(table), position))
            with locked(self._lock):
                self._state = self._caught_up(state)
        except Exception:
            self._has_gap |= had_gap
            raise
        finally:
            self._read_at = time.monotonic()
            self._reading_seconds = self._read_at - started
        self._reading_ended.set()

    def _repeat(self, step: Callable[[], object]) -> None:
        while not self._closing.is_set():
            try:
                with suppress(ServerError):  # requests report an outage
                    step()
            except Exception:
                if not self._closing.is_set():
                    logger.exception("Cannot update the index of entities")
            self._closing.wait(TICK_SECONDS)

    def _read_if_due(self) -> None:
        state = self._state
        if state is None or self._has_gap or len(state.index.changes) > MOST_CHANGES:
            pause = URGENT_PAUSE * self._reading_seconds
        else:
            pause = max(PAUSE_SECONDS, PAUSE * self._reading_seconds)
        if time.monotonic() >= self._read_at + pause:
            self.read_all()

    def _follow(self) -> _State | None:
        with locked(self._lock):
            self._state = self._state and self._caught_up(self._state)
            return self._state

    def _caught_up(self, state: _State) -> _State:
        index, position = state.index, state.position
        while True:
            try:
                pointers = pointers_after(self._store, position, JOURNAL_STEP)
            except CursorError:
                self._has_gap = True
                return _State(index, journal_end(self._store))
            if pointers:
                changed = entities.read_entities(self._store, [one.entity for one in pointers])
                index, position = index.updated(changed), pointers[-1].place
            if len(pointers) < JOURNAL_STEP:
                return _State(index, position)


def _table_of(pages: Sequence[bytes]) -> EntityTable:
    return EntityTable(entities.entities_in(map(msgspec.msgpack.decode, pages)))

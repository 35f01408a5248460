"""Keeps the suggested joins. Finding them compares all entities, so it is done seldom."""

from __future__ import annotations

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence

import msgspec

from newsline.delivery.entity_index import EntityIndex
from newsline.errors import ServerError
from newsline.local.errors import ProcessError
from newsline.watching.joins import SuggestedJoin, probable_joins
from newsline.web import live_index
from newsline.web.apart import Apart
from newsline.web.caching import LOCK_SECONDS, locked

logger = logging.getLogger(__name__)

REST = 30  # they are kept this many times as long as they took to find


class SuggestedJoins:
    """Among many entities, requests get the last suggestions while the next are being found."""

    def __init__(self, index: Callable[[], EntityIndex], apart: Apart) -> None:
        self._index = index
        self._apart = apart
        self._by_entity: dict[str | None, list[SuggestedJoin]] = {}
        self._due = 0.0
        self._lock = threading.Lock()
        self._found = threading.Event()

    def of(self, entity: str | None) -> Sequence[SuggestedJoin]:
        """Given None, returns those of all entities."""
        with locked(self._lock):
            if time.monotonic() >= self._due:
                index = self._index()
                if len(index.table) + len(index.changes) <= live_index.FEW:
                    self._find(lambda: probable_joins(index.entities()))
                else:
                    self._due = float("inf")
                    arguments = [lambda: self._find_apart(index)]
                    threading.Thread(
                        target=self._find, args=arguments, name="joins", daemon=True
                    ).start()
        if not self._found.wait(LOCK_SECONDS):
            raise ServerError("The server is still looking for joins. Try again later.")
        return self._by_entity.get(entity, ())

    def _find_apart(self, index: EntityIndex) -> list[SuggestedJoin]:
        return msgspec.msgpack.decode(self._apart.run(_packed, index), type=list[SuggestedJoin])

    def _find(self, find: Callable[[], list[SuggestedJoin]]) -> None:
        started, rest = time.monotonic(), 1
        try:
            by_entity: dict[str | None, list[SuggestedJoin]] = defaultdict(list)
            for join in find():
                for key in (None, join.entity.id, join.alias.id):
                    by_entity[key].append(join)
            self._by_entity, rest = by_entity, REST
            self._found.set()
        except ProcessError as error:
            if not self._apart.is_closed:
                logger.warning("Cannot suggest joins. %s", error)
        finally:
            self._due = time.monotonic() + rest * (time.monotonic() - started)


def _packed(index: EntityIndex) -> bytes:
    return msgspec.msgpack.encode(probable_joins(index.entities()))

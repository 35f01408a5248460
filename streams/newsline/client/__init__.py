"""Reads and follows timelines over HTTP."""

from __future__ import annotations

import logging
import random
import time
from collections.abc import Generator, Iterator
from contextlib import closing

from newsline.client.connection import Connection, NotFound
from newsline.client.replica import Replica
from newsline.errors import CursorError, ServerError
from newsline_models.errors import InputError
from newsline_models.link import entity_id
from newsline_models.records import Entity, Timeline

__all__ = ["Client"]

logger = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 15.0


class Client:
    """A Newsline server, such as `Client("http://localhost:8470")`. Threads may share one.

    An entity is given by its name, an alias or its id. Failures raise NewslineError.
    """

    def __init__(self, url: str, token: str | None = None) -> None:
        self._connection = Connection(url, token)

    def timeline(self, entity: str) -> Timeline:
        """Returns a consistent snapshot of the whole timeline. Raises if the entity has none."""
        id_ = _id_of(entity)
        replica = Replica(self._connection.pages(id_))
        if not replica.is_whole:
            with closing(self._connection.updates(id_, replica.cursor)) as updates:
                for update in filter(None, updates):
                    replica.apply(update)
                    if replica.is_whole:
                        break
        return replica.timeline()

    def follow(self, entity: str) -> Generator[Timeline, None, None]:
        """Yields the timeline now, and again after each update. The entity need not exist yet.

        It reconnects after any outage, and raises only for errors that retrying cannot fix.
        """
        id_ = _id_of(entity)
        replica, pauses, is_disconnected = None, _pauses(), False
        while True:
            try:
                if replica is None:
                    replica = self._read(Entity(id=id_, name=entity))
                    if replica.is_whole:
                        yield replica.timeline()
                with closing(self._connection.updates(id_, replica.cursor)) as updates:
                    for update in updates:
                        if update is not None:
                            replica.apply(update)
                        pauses, is_disconnected = _pauses(), False
                        if update is not None and replica.is_whole:
                            yield replica.timeline()
            except CursorError as error:
                logger.warning("%s Reading the timeline of %r again.", error, entity)
                replica = None
            except ServerError as error:
                if not is_disconnected:
                    logger.warning("%s Trying again until it answers.", error)
                is_disconnected = True
            time.sleep(next(pauses))

    def _read(self, entity: Entity) -> Replica:
        try:
            return Replica(self._connection.pages(entity.id))
        except NotFound:
            # The entity may have had events once. Start from the latest cursor so that they are not
            # replayed, then read again in case an event arrived in between.
            cursor = self._connection.latest_cursor(entity.id)
        try:
            return Replica(self._connection.pages(entity.id))
        except NotFound:
            return Replica([Timeline(entity=entity, events=(), cursor=cursor)])


def _id_of(entity: str) -> str:
    if not (id_ := entity_id(entity)):
        raise InputError(f"{entity!r} is not a name: it has no letter or digit.")
    return id_


def _pauses() -> Iterator[float]:
    """Exponential back-off with jitter, so that subscribers do not all reconnect at once."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        yield random.uniform(pause / 2, pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

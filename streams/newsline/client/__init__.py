"""Reads briefs, and reads, follows and edits timelines, over HTTP."""

from __future__ import annotations

import logging
import random
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date, timedelta

from newsline.client.connection import Connection, NotFound
from newsline.client.replica import Replica
from newsline.delivery.naming import candidates, checked_name
from newsline.delivery.selection import Selection
from newsline.errors import CursorError, ServerError
from newsline_models.link import entity_id
from newsline_models.records import Brief, Entity, Event, Timeline, Update

__all__ = ["Client"]

logger = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 15.0


class Client:
    """A Newsline server, such as `Client("http://localhost:8470")`. Threads may share one.

    An entity is given by its name, an alias, a ticker or its id. Failures raise NewslineError.
    `main`, `top`, `type` (one or several) and `with_` filter the events as the API's filters do.
    """

    def __init__(self, url: str, token: str | None = None) -> None:
        self._connection = Connection(url, token)

    def brief(
        self,
        entities: str | Iterable[str] = (),
        *,
        since: str | date | timedelta | None = None,
        until: str | date | timedelta | None = None,
        type: str | Iterable[str] = (),
        with_: str | None = None,
        text: str = "",
        starred: bool = False,
        upcoming: bool = False,
        time_zone: str | None = None,
    ) -> Brief:
        """Returns the main events of `entities`, else of the watchlist, else of all, once each.

        `since` and `until` go by the first report. Each is an age such as "24h", a date or a time.
        """
        lists = {"entity": entities, "type": type}
        texts = {
            "since": since,
            "until": until,
            "with": with_,
            "text": text,
            "time_zone": time_zone,
        }
        flags = {"starred": starred, "upcoming": upcoming}
        return self._connection.brief(
            {
                **{name: [v] if isinstance(v, str) else list(v) for name, v in lists.items()},
                **{name: _typed(value) for name, value in (texts | flags).items() if value},
            }
        )

    def edit(
        self, entity: str, event: str | Event, **fields: str | date | bool | None
    ) -> Event | None:
        """Sets `hidden`, `starred`, `date`, `type` or `summary`. `event` may be an id.

        None undoes a field's edit. Returns the edited event, or None if the edit is saved but the
        workers have yet to apply it.
        """
        values = {name: str(v) if isinstance(v, date) else v for name, v in fields.items()}
        id_ = event.id if isinstance(event, Event) else event
        return self._connection.edit(checked_name(entity), id_, values)

    def timeline(
        self,
        entity: str,
        *,
        main: bool = False,
        top: int | None = None,
        type: str | Iterable[str] = (),
        with_: str | None = None,
    ) -> Timeline:
        """Returns a consistent snapshot of the whole timeline. Raises if the entity has none."""
        name, selection = checked_name(entity), self._with(_selection(main, top, type), with_)
        replica = Replica(self._connection.pages(name))
        if not replica.is_whole:
            with closing(self._connection.updates(name, replica.cursor)) as updates:
                for update in filter(None, updates):
                    replica.apply(update)
                    if replica.is_whole:
                        break
        return selection.of(replica.timeline())

    def follow(
        self,
        entity: str,
        *,
        main: bool = False,
        top: int | None = None,
        type: str | Iterable[str] = (),
        with_: str | None = None,
    ) -> Generator[Timeline, None, None]:
        """Yields the timeline now, and again after each update. The entity need not exist yet.

        It reconnects after any outage, and raises only for errors that retrying cannot fix.
        """
        name, selection = checked_name(entity), _selection(main, top, type)
        replica, pauses, is_disconnected = None, _pauses(), False
        while True:
            try:
                if replica is None:
                    selection = self._with(selection, with_)
                    replica = self._read(name)
                    if replica.is_whole:
                        yield selection.of(replica.timeline())
                with closing(self._connection.updates(name, replica.cursor)) as updates:
                    for update in updates:
                        if update is not None:
                            self._apply(update, replica, name)
                        pauses, is_disconnected = _pauses(), False
                        if update is not None and replica.is_whole:
                            yield selection.of(replica.timeline())
            except CursorError as error:
                logger.warning("%s Reading the timeline of %r again.", error, entity)
                replica = None
            except ServerError as error:
                if not is_disconnected:
                    logger.warning("%s Trying again until it answers.", error)
                is_disconnected = True
            time.sleep(next(pauses))

    def _apply(self, update: Update, replica: Replica, name: str) -> None:
        """Updates do not describe the entity, so it is read when its first events arrive."""
        if replica.is_empty:
            with suppress(NotFound):
                replica.entity = self._connection.entity(name)
        replica.apply(update)

    def _with(self, selection: Selection, party: str | None) -> Selection:
        """The copy is filtered here, as updates are not, but the server says who the party is."""
        if party is None:
            return selection
        try:
            return replace(selection, parties=[self._connection.entity(checked_name(party)).id])
        except NotFound:  # a party need not have a timeline of its own
            return replace(selection, parties=candidates(party))

    def _read(self, name: str) -> Replica:
        try:
            return Replica(self._connection.pages(name))
        except NotFound:
            # The entity may have had events once. Start from the latest cursor so that they are not
            # replayed, then read again in case an event arrived in between.
            cursor = self._connection.latest_cursor(name)
        try:
            return Replica(self._connection.pages(name))
        except NotFound:
            entity = Entity(id=entity_id(name), name=name)
            return Replica([Timeline(entity=entity, events=(), cursor=cursor)])


def _typed(value: object) -> str:
    return f"{value / timedelta(minutes=1):f}m" if isinstance(value, timedelta) else str(value)


def _selection(main: bool, top: int | None, types: str | Iterable[str]) -> Selection:
    return Selection(main=main, top=top, types=[types] if isinstance(types, str) else list(types))


def _pauses() -> Iterator[float]:
    """Exponential back-off with jitter, so that subscribers do not all reconnect at once."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        yield random.uniform(pause / 2, pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

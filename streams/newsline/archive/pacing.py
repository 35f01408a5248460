"""Releases records in time order, at a multiple of their original speed."""

from __future__ import annotations

import logging
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import timedelta

import msgspec

from newsline.archive.moments import Timed
from newsline.errors import SetupError

logger = logging.getLogger(__name__)

SLEEP_SECONDS = 0.2


def paced(records: Iterable[Timed], speed: float, idle: Callable[[], object]) -> Iterator[Timed]:
    """Records without a time come last, with no delay. `idle` is called repeatedly in a wait."""
    try:
        # An unnamed SQLite database is a temporary file, so the records need not fit in memory.
        with closing(sqlite3.connect("")) as spool:
            spool.execute("CREATE TABLE records (moment INTEGER, packed BLOB)")
            rows = ((one.moment, msgspec.msgpack.encode(one)) for one in records)
            spool.executemany("INSERT INTO records VALUES (?, ?)", rows)
            spool.execute("CREATE INDEX by_moment ON records (moment)")
            first, last = spool.execute("SELECT min(moment), max(moment) FROM records").fetchone()
            if first is not None:
                logger.info(
                    "At this speed the replay takes %s", _duration((last - first) / 1000 / speed)
                )
            started = time.monotonic()
            for moment, packed in spool.execute("SELECT * FROM records ORDER BY moment NULLS LAST"):
                due = started if moment is None else started + (moment - first) / 1000 / speed
                while time.monotonic() < due:
                    idle()
                    time.sleep(max(min(due - time.monotonic(), SLEEP_SECONDS), 0))
                yield msgspec.msgpack.decode(packed, type=Timed)
    except sqlite3.Error as error:
        raise SetupError(f"Cannot sort the records in the temporary folder: {error}") from error


def _duration(seconds: float) -> timedelta:
    return timedelta(seconds=round(min(seconds, timedelta.max.days)))

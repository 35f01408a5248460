"""Finds a record's time in milliseconds, by either clock: entry to the topic, or publication."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from newsline.broker.topics import Record
from newsline.formats.packing import unpack
from newsline.formats.revisions import Registers, updated_of
from newsline.processors.messages import Annotated
from newsline.sources.record import article_from_json
from newsline.store.replays import Clock, Leg
from newsline_models.errors import InputError
from newsline_models.records import instant

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY_MILLISECONDS = 86_400_000


@dataclass(frozen=True)
class Timed:
    """A record with its entry time, and its time on the chosen clock (`moment`).

    `moment` is None if the record has no such time. For example, a retraction has no publication
    time.
    """

    record: Record
    entry: int
    moment: int | None

    def is_after(self, until: int | None) -> bool:
        return until is not None and (self.entry if self.moment is None else self.moment) > until


def parse_moment(text: str, *, end: bool) -> int:
    """Parses an ISO 8601 time or day into milliseconds. It is UTC unless it has an offset.

    A day means its first millisecond, or its last if `end` is true.
    """
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError(
            f"{text!r} is not a day or time such as 2025-03-03 or 2025-03-03T14:30+01:00"
        ) from None
    start = (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) // timedelta(milliseconds=1)
    return start + DAY_MILLISECONDS - 1 if end and _is_day(text) else start


def _is_day(text: str) -> bool:
    try:
        return bool(date.fromisoformat(text))
    except ValueError:
        return False


def timed(record: Record, leg: Leg, clock: Clock) -> Timed | None:
    """Returns None for a record that must not be copied, such as an internal control record."""
    if not record.key and record.value is None:  # a nudge: an empty record that only wakes a stage
        return None
    if leg == "annotations":
        return _annotated(record, clock)
    moment = record.timestamp if clock == "entry" else _publication(record)
    return Timed(record, record.timestamp, moment)


def _publication(record: Record) -> int | None:
    """Prefers `updated`: a correction dates from when it was made, not from the first version."""
    try:
        article = article_from_json(record.value or b"", record.key)
    except InputError:
        return None
    return _milliseconds(article.updated or article.published)


def _annotated(record: Record, clock: Clock) -> Timed | None:
    """Uses the article's own times, not the time when it was annotated."""
    try:
        message = unpack(record.value, Annotated)
    except InputError:
        return None  # unreadable, so already a dead letter in the source namespace
    if message.relink is not None:  # a watchlist edit; its offsets apply only to the source
        return None
    if message.edits:  # they are sent before the replay's records
        return None
    entry = Registers(message.revision, message.retraction).entered_at
    if clock == "entry":
        return Timed(record, entry, entry)
    if (updated := updated_of(message.revision)) is not None:
        return Timed(record, entry, round(updated / 1000))
    published = message.annotation.published if message.annotation else None
    return Timed(record, entry, _milliseconds(published))


def _milliseconds(time: str | None) -> int | None:
    return round(instant(time) * 1000) if time else None

"""When a record happened, in milliseconds: as it entered the topic, or as it was published."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from newsline.broker.topics import Record
from newsline.formats.packing import unpack
from newsline.formats.revisions import revision_of
from newsline.processors.messages import Annotated
from newsline.sources.record import article_from_json
from newsline.store.replays import Clock, Leg
from newsline_models.errors import InputError
from newsline_models.records import Article, instant

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY_MILLISECONDS = 86_400_000
# A revision is `updated` in microseconds from some origin, the time of entry, and a hash.
UPDATED, ENTRY = slice(0, 8), slice(8, 16)
UPDATED_AT_EPOCH = int.from_bytes(
    revision_of(Article(id="", text="", updated=EPOCH.isoformat()), 0)[UPDATED]
)


@dataclass(frozen=True)
class Timed:
    """`moment` is None where the clock cannot tell, as for the publication of a retraction."""

    record: Record
    entry: int
    moment: int | None

    def is_after(self, until: int | None) -> bool:
        return until is not None and (self.entry if self.moment is None else self.moment) > until


def parse_moment(text: str, *, end: bool) -> int:
    """An ISO 8601 time, or the first or last millisecond of a day. UTC unless it says otherwise."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError(
            f"{text!r} is no day or time such as 2025-03-03 or 2025-03-03T14:30+01:00"
        ) from None
    start = (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) // timedelta(milliseconds=1)
    return start + DAY_MILLISECONDS - 1 if end and _is_day(text) else start


def _is_day(text: str) -> bool:
    try:
        return bool(date.fromisoformat(text))
    except ValueError:
        return False


def timed(record: Record, leg: Leg, clock: Clock) -> Timed | None:
    """None for a record that means something only where it is."""
    if not record.key and record.value is None:  # a nudge
        return None
    if leg == "annotations":
        return _annotated(record, clock)
    moment = record.timestamp if clock == "entry" else _publication(record)
    return Timed(record, record.timestamp, moment)


def _publication(record: Record) -> int | None:
    """A correction was known when it was made, not when its article first came out."""
    try:
        article = article_from_json(record.value or b"", record.key)
    except InputError:
        return None
    return _milliseconds(article.updated or article.published)


def _annotated(record: Record, clock: Clock) -> Timed | None:
    """The times are those of the article, not of its parsing."""
    try:
        message = unpack(record.value, Annotated)
    except InputError:
        return None  # it is a dead letter of the source
    if message.relink is not None:  # a watchlist edit, with offsets of its own partition
        return None
    entry = int.from_bytes(message.revision[ENTRY] if message.annotation else message.retraction)
    if clock == "entry":
        return Timed(record, entry, entry)
    if updated := int.from_bytes(message.revision[UPDATED]):
        return Timed(record, entry, round((updated - UPDATED_AT_EPOCH) / 1000))
    published = message.annotation.published if message.annotation else None
    return Timed(record, entry, _milliseconds(published))


def _milliseconds(time: str | None) -> int | None:
    return round(instant(time) * 1000) if time else None

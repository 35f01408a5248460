"""Reading the ISO 8601 times that articles carry."""

from __future__ import annotations

from calendar import monthrange
from datetime import UTC, date, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def local_day(published: str | None) -> date | None:
    """The publisher's own day, which is what "today" means in the text."""
    return datetime.fromisoformat(published).date() if published else None


def instant(time: str) -> float:
    """Seconds since the epoch. A time without an offset counts as UTC on every machine."""
    moment = datetime.fromisoformat(time)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def utc_time(time: str) -> datetime:
    """To the second. A time near the ends of the calendar is moved to where it can be written."""
    earliest, latest = instant("1000-01-01"), instant("9999-12-31")
    return EPOCH + timedelta(seconds=min(max(instant(time), earliest), latest) // 1)


def utc_text(time: str | datetime) -> str:
    """Writes a time in a form that sorts as text, such as 2025-03-07T08:30:00Z."""
    return utc_time(str(time)).strftime("%Y-%m-%dT%H:%M:%SZ")


def last_day(period: str) -> str:
    """The last day of a year, month or day."""
    year, month, *day = (period if "-" in period else f"{period}-12").split("-")
    return period if day else f"{year}-{month}-{monthrange(int(year), int(month))[1]}"

"""Reading the ISO 8601 times that articles carry."""

from __future__ import annotations

from datetime import UTC, date, datetime


def local_day(published: str | None) -> date | None:
    """The publisher's own day, which is what "today" means in the text."""
    return datetime.fromisoformat(published).date() if published else None


def instant(time: str) -> float:
    """Seconds since the epoch. A time without an offset counts as UTC on every machine."""
    moment = datetime.fromisoformat(time)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()

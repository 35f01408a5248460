"""An event's date at its known precision (year, month or day), and when it was last reported."""

from __future__ import annotations

from calendar import monthrange
from datetime import date, datetime

from newsline_models.records import EPOCH, Event, utc_time

# Listed here because the standard library's month names depend on the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
PRECISIONS = ("undated", "year", "month", "day")


def date_parts(event: Event) -> list[int]:
    """Returns [year, month, day], leaving out the parts that are not known."""
    return [int(part) for part in event.date.split("-")] if event.date else []


def precision(event: Event) -> str:
    return PRECISIONS[len(date_parts(event))]


def date_in_words(event: Event) -> str:
    return period_in_words(event.date) if event.date else "Undated"


def period_in_words(period: str) -> str:
    match [int(part) for part in period.split("-")]:
        case [year, month, day]:
            return f"{day} {MONTHS[month - 1]} {year}"
        case [year, month]:
            return f"{MONTHS[month - 1]} {year}"
    return period


def days(event: Event) -> tuple[date, date] | None:
    """Returns the event's first and last possible day, or None if it has no valid date."""
    try:
        match date_parts(event):
            case [year, month, day]:
                return date(year, month, day), date(year, month, day)
            case [year, month]:
                return date(year, month, 1), date(year, month, monthrange(year, month)[1])
            case [year]:
                return date(year, 1, 1), date(year, 12, 31)
    except ValueError:
        pass
    return None


def last_reported(event: Event) -> datetime:
    """An event that the first release stored has no such field, so its mentions count too."""
    times = (event.last_reported, *(one.published for one in event.mentions))
    return max(map(utc_time, filter(None, times)), default=EPOCH)

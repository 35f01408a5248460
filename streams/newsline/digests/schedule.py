"""When a digest is due."""

from __future__ import annotations

import re
from datetime import UTC, datetime, time, timedelta
from typing import get_args

from newsline.delivery.brief.period import time_zone
from newsline.store.digests import DigestSettings, DigestState, Weekday
from newsline_models.errors import InputError
from newsline_models.records import utc_text

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
CLOCK = re.compile(r"(\d\d?)(?:[:.]?([0-5]\d))? *([ap]m)?", re.ASCII)


def checked_clock(text: str) -> str:
    """Turns 7, 7:30 or 7:30 pm into HH:MM."""
    if found := CLOCK.fullmatch(text.strip().lower()):
        hour, minute, half = int(found[1]), found[2] or "00", found[3]
        if half and 1 <= hour <= 12:
            return f"{hour % 12 + 12 * (half == 'pm'):02}:{minute}"
        if not half and hour < 24:
            return f"{hour:02}:{minute}"
    raise InputError(f"{text[:40]!r} is not a time of day such as 07:30.")


def checked_weekday(text: str) -> Weekday:
    typed = text.strip().lower()
    if len(found := [day for day in WEEKDAYS if day.startswith(typed)]) != 1:
        raise InputError(f"{text[:40]!r} is not a day of the week such as monday.")
    return found[0]


def next_due(settings: DigestSettings, after: datetime) -> datetime:
    """When the clocks change, a skipped time comes late, and a repeated one counts once."""
    zone = time_zone(settings.time_zone)
    day, clock = after.astimezone(zone).date(), time.fromisoformat(settings.at)
    while True:
        due = datetime.combine(day, clock, zone).astimezone(UTC)
        if due > after and settings.weekday in (None, WEEKDAYS[day.weekday()]):
            return due
        day += timedelta(days=1)


def first_state(settings: DigestSettings, now: datetime) -> DigestState:
    start = now - timedelta(days=7 if settings.weekday else 1)
    return DigestState(due=utc_text(next_due(settings, now)), until=utc_text(start))

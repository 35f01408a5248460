"""Reads the times that bound a brief: an age such as 24h, a date, or an ISO 8601 time."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from newsline.delivery.search import suggestion
from newsline.delivery.selection import is_period
from newsline_models.errors import InputError
from newsline_models.records import last_day, utc_text

AGE = re.compile(r"(\d{1,6}(?:\.\d+)?) *([a-z]+)(?: ago)?", re.ASCII)
UNITS = {
    timedelta(minutes=1): ("m", "min", "mins", "minute", "minutes"),
    timedelta(hours=1): ("h", "hr", "hrs", "hour", "hours"),
    timedelta(days=1): ("d", "day", "days"),
    timedelta(weeks=1): ("w", "week", "weeks"),
}
LENGTHS = {name: length for length, names in UNITS.items() for name in names}
DAYS_AGO = {"today": 0, "yesterday": 1}
LOST_PLUS = re.compile(r"(?<=\d:\d\d) (?=\d\d:?\d\d$)")  # in a URL, a bare "+" means a space


def time_zone(name: str | None) -> tzinfo:
    """Finds a zone by its IANA name, in any case. The default is UTC."""
    if not name or name.upper() == "UTC":
        return UTC
    known = _zones()
    if found := known.get(name.strip().lower().replace(" ", "_")):
        return ZoneInfo(found)
    hint = suggestion(name[:80], {key: zone for key, zone in known.items() if "/" in zone})
    raise InputError(f"{name[:80]!r} is not a time zone such as Europe/Berlin.{hint}")


def bound(text: str, now: datetime, zone: tzinfo, *, end: bool) -> str:
    """Returns a UTC time. A day, month or year gives its first second, or its last if `end`."""
    typed = text.strip()
    try:
        if (age := AGE.fullmatch(typed.lower())) and age[2] in LENGTHS:
            return utc_text(now - float(age[1]) * LENGTHS[age[2]])
        if typed.lower() in DAYS_AGO:
            typed = str(now.astimezone(zone).date() - timedelta(DAYS_AGO[typed.lower()]))
        if re.fullmatch(r"\d{8}", typed):
            typed = str(date.fromisoformat(typed))
        if is_period(typed):
            day = date.fromisoformat(last_day(typed) if end else f"{typed}-01-01"[:10])
            return utc_text(datetime.combine(day, time.max if end else time.min, zone))
        moment = datetime.fromisoformat(LOST_PLUS.sub("+", typed))
        return utc_text(moment.replace(tzinfo=moment.tzinfo or zone))
    except (ValueError, OverflowError):
        raise InputError(
            f"{text[:40]!r} is not an age such as 24h or 3d, a date such as 2025-03-07, "
            "or a time such as 2025-03-07T08:30+01:00."
        ) from None


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones()}

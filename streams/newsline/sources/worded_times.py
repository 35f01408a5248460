"""Parses non-ISO times with dateutil, without its guesses from the clock and the locale."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone, tzinfo

from dateutil import parser, tz

# The zones of RFC 822, and others that are unambiguous in news. Any other zone is left unknown.
ZONE_HOURS = {
    **{"UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8},
    **{"PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "SAST": 2},
    **{"HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
ZONE_NAME = re.compile(r"\[?\b([A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+)+)\]?")
# dateutil reads GMT+9 as POSIX does, nine hours west.
BEFORE_OFFSET = re.compile(r"(?:GMT|UTC?) ?(?=[+-]\d)")
COMMENT = re.compile(r"\([^()]*\)$")
WEEKDAY = re.compile(r"^[^\W\d]{2,10}\.?, ")
DOTTED_CLOCK = re.compile(r"(?<= )(\d\d?)\.(\d\d)(?= ?[ap]\.?m| [A-Z]{2,4}$|$)", re.IGNORECASE)
# The text is parsed with both defaults. Any part that it lacks then differs between the results.
DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))


class _Words(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        if year >= 100 or century_specified:
            return year
        return datetime.strptime(f"{year:02}", "%y").year


_PARSER = parser.parser(_Words())


def read_worded_time(written: str) -> str:
    """Raises ValueError unless the day, month and year are all there."""
    named = ZONE_NAME.search(written)
    for noise in (ZONE_NAME, COMMENT, WEEKDAY, BEFORE_OFFSET):
        written = noise.sub(" ", written)
    written = DOTTED_CLOCK.sub(r"\1:\2", written.strip())
    one, other = (_PARSER.parse(written, default=day, tzinfos=_zone) for day in DEFAULTS)
    if one.date() != other.date():
        raise ValueError(written)
    if one.hour != other.hour:
        return one.date().isoformat()
    if named and not one.tzinfo:
        one = one.replace(tzinfo=tz.gettz(named[1]))
    return one.isoformat()


def _zone(name: str | None, seconds: int | None) -> tzinfo | None:
    if seconds is not None:
        return timezone(timedelta(seconds=seconds))
    return timezone(timedelta(hours=ZONE_HOURS[name])) if name in ZONE_HOURS else None

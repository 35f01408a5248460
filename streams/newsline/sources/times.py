"""Converts times written by publishers and spreadsheets to ISO 8601, without using the clock."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from newsline_models.errors import InputError

DateOrder = Literal["dmy", "mdy"]

# Fixed, so that a record means the same whenever it is read or replayed.
PLAUSIBLE_YEARS = range(1700, 2061)
# Day zero of Unix (in any zone), spreadsheets and databases. These dates mean "not set".
PLACEHOLDER_DAYS = {"1753-01-01", "1899-12-30", "1900-01-01", "1969-12-31", "1970-01-01"}
MAX_CHARACTERS = 80

# A time in this form is kept as written. `fromisoformat` also lets stray characters through.
EXTENDED_ISO = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:[\d:.,]+ ?(Z|[+-][\d:.,]+)?)?", re.ASCII)
COMPACT = re.compile(r"((?:19|20)\d{6})(\d{6})?")
EPOCH = re.compile(r"(-1|0|\d{9,13})(\.\d+)?")
EPOCH_MILLISECONDS_FROM = 10**11
SPREADSHEET_NUMBER = re.compile(r"\d{5}([.,]\d+)?|\d[.,]\d+E\+\d+")
NUMERIC_DAY = re.compile(r"(?<![\d:./-])(\d\d?)([ ./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
DAY_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d[/-](?:\d\d?|[a-z]{3})[/-]\d\d?)[/-]")


class AmbiguousTime(InputError):
    """A date such as 03/04/2025, where nothing says which number is the day."""


def read_time(value: object, order: DateOrder | None = None) -> str:
    """Returns an ISO 8601 day, or a time with the UTC offset that it was written with.

    An error's message has no subject ("is ambiguous; ..."), because the caller adds one.
    """
    written = value.isoformat() if isinstance(value, date) else " ".join(str(value).split())
    try:
        if len(written) > MAX_CHARACTERS:
            raise ValueError(written)
        if compact := COMPACT.fullmatch(written):
            written = "T".join(filter(None, compact.groups()))
        elif EPOCH.fullmatch(written):
            return _from_epoch(float(written))
        return _from_iso(written) or _from_words(written, order)
    except (ValueError, ArithmeticError):  # dateutil lets `decimal`'s errors out
        if SPREADSHEET_NUMBER.fullmatch(written):
            raise InputError(
                "looks like a spreadsheet's number; format the column as a date and save it again"
            ) from None
        raise InputError(
            "is not a date with a day, month and year; write it as ISO 8601, "
            "such as 2025-03-07 or 2025-03-07T09:30:00+01:00"
        ) from None


def is_plausible(time: str) -> bool:
    day = datetime.fromisoformat(time).date()
    return day.year in PLAUSIBLE_YEARS and day.isoformat() not in PLACEHOLDER_DAYS


def day_in_address(url: str) -> str:
    """Returns the date in a URL such as /2025/03/07/story, or "" if it has none."""
    day = DAY_IN_ADDRESS.search(url)
    return day[1] if day else ""


def _from_epoch(number: float) -> str:
    seconds = number / 1000 if number >= EPOCH_MILLISECONDS_FROM else number
    return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).isoformat()


def _from_iso(written: str) -> str | None:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        return None
    if EXTENDED_ISO.fullmatch(written):
        return written
    return moment.isoformat() if len(written) > len("2025-03-07") else moment.date().isoformat()


def _from_words(written: str, order: DateOrder | None) -> str:
    from newsline.sources.worded_times import read_worded_time  # most input is ISO 8601

    return read_worded_time(NUMERIC_DAY.sub(lambda day: _year_first(day, order), written))


def _year_first(match: re.Match[str], order: DateOrder | None) -> str:
    first, second, year = int(match[1]), int(match[3]), match[4]
    if order is None:
        if second > 12 or (first == second and len(year) == 4):
            order = "mdy"
        elif first > 12 and len(year) == 4:  # 25/03/07 might start with its year
            order = "dmy"
        else:
            raise AmbiguousTime(
                "is ambiguous; give --date-order dmy (day first) or mdy, or write it as ISO 8601"
            )
    day, month = (first, second) if order == "dmy" else (second, first)
    if month > 12 >= day and max(first, second) <= 31:
        raise InputError(f"does not fit --date-order {order}")
    full_year = int(year) if len(year) == 4 else datetime.strptime(year, "%y").year
    return date(full_year, month, day).isoformat()

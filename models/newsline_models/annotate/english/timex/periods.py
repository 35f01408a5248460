"""Calendar periods, with their arithmetic and their TIMEX3 values."""

from __future__ import annotations

from calendar import monthrange
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, date

from newsline_models.annotate.english.timex.lexicon import SEASON_CODES

DAYS_IN = {"day": 1, "weekend": 7, "week": 7}
MONTHS_IN = {
    "month": 1, "quarter": 3, "season": 3, "half": 6, "year": 12, "decade": 120, "century": 1200,
}  # fmt: skip
UNKNOWN_VALUES = {
    "day": "XXXX-XX-XX",
    "weekend": "XXXX-WXX-WE",
    "week": "XXXX-WXX",
    "month": "XXXX-XX",
    "quarter": "XXXX-QX",
    "season": "XXXX-XX",
    "half": "XXXX-HX",
    "year": "XXXX",
    "decade": "XXX",
    "century": "XX",
}
FINEST_FIRST = list(UNKNOWN_VALUES)
# How many characters of an ISO date a timeline keeps: a week becomes YYYY-MM.
TIMELINE_WIDTHS = {
    "day": 10, "weekend": 7, "week": 7, "month": 7, "quarter": 4, "season": 4, "half": 4, "year": 4,
}  # fmt: skip
SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Period:
    """One day, week, month, quarter or other unit. Functions return None for an invalid date."""

    unit: str
    start: date

    @property
    def value(self) -> str:
        day, month = self.start.isoformat(), self.start.month
        match self.unit:
            case "week" | "weekend":
                year, week, _ = self.start.isocalendar()
                return f"{year:04}-W{week:02}" + ("-WE" if self.unit == "weekend" else "")
            case "quarter":
                return f"{day[:4]}-Q{(month + 2) // 3}"
            case "half":
                return f"{day[:4]}-H{(month + 5) // 6}"
            case "season":
                return f"{day[:4]}-{SEASON_CODES[month]}"
        return day[: len(UNKNOWN_VALUES[self.unit])]

    @property
    def timeline_date(self) -> str | None:
        """A week that spans two months belongs to the one that has most of its working days."""
        day = date.fromordinal(self.start.toordinal() + 2 * (self.unit == "week"))
        return day.isoformat()[: TIMELINE_WIDTHS.get(self.unit, 0)] or None

    def days_from(self, day: date) -> int:
        """Returns the days from `day` to the period: 0 if inside it, negative if it has ended."""
        ahead = (self.start - day).days
        if ahead >= 0:
            return ahead
        if self.unit in DAYS_IN:
            return min(0, ahead + (2 if self.unit == "weekend" else DAYS_IN[self.unit]) - 1)
        following = self.shifted(1)
        return min(0, (following.start - day).days - 1) if following else 0

    def shifted(self, steps: int) -> Period | None:
        if self.unit in DAYS_IN:
            return _from_day(self.unit, self.start.toordinal() + steps * DAYS_IN[self.unit])
        return _from_month(self.unit, _month_number(self.start) + steps * MONTHS_IN[self.unit])

    def is_within(self, unit: str) -> bool:
        """Whether this period is precise enough to determine which `unit` contains it."""
        return FINEST_FIRST.index(self.unit) <= FINEST_FIRST.index(unit)


def period(unit: str, year: int, month: int = 1, day: int = 1) -> Period | None:
    try:
        return Period(unit, date(year, month, day))
    except ValueError:
        return None


def period_around(day: date, unit: str, steps: int = 0) -> Period | None:
    """Returns the `unit` that contains `day`, moved by `steps`. A weekend ends its week."""
    if unit in DAYS_IN:
        into = {"day": 0, "week": day.weekday(), "weekend": day.weekday() - SATURDAY}[unit]
        return _from_day(unit, day.toordinal() - into + steps * DAYS_IN[unit])
    return _from_month(unit, (_month_number(day) // MONTHS_IN[unit] + steps) * MONTHS_IN[unit])


def days_of(month: Period) -> list[date]:
    start = month.start
    return [start.replace(day=day + 1) for day in range(monthrange(start.year, start.month)[1])]


def same_day(day: date, unit: str, steps: int) -> Period | None:
    """Returns the day `steps` units away, or the month's last day if that month is too short."""
    if unit in DAYS_IN:
        return _from_day("day", day.toordinal() + steps * DAYS_IN[unit])
    month = period_around(day, "month", steps * MONTHS_IN[unit])
    return month and Period("day", days_of(month)[: day.day][-1])


def _month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def _from_day(unit: str, ordinal: int) -> Period | None:
    return Period(unit, date.fromordinal(ordinal)) if 1 <= ordinal <= date.max.toordinal() else None


def _from_month(unit: str, number: int) -> Period | None:
    year, month = divmod(number, 12)
    return period(unit, year, month + 1) if MINYEAR <= year <= MAXYEAR else None

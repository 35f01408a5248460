"""Values of named times: "May 5", "Friday", "last summer", "the third quarter of 2023"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from newsline_models.timex import lexicon
from newsline_models.timex.durations import length_of
from newsline_models.timex.holidays import holiday_in
from newsline_models.timex.lexicon import ANAPHORIC, DEICTIC
from newsline_models.timex.numbers import whole_number, year_number
from newsline_models.timex.periods import (
    UNKNOWN_VALUES,
    Period,
    days_of,
    period,
    period_around,
    same_day,
)
from newsline_models.timex.phrases import Phrase
from newsline_models.timex.readings import Reading, Story, dated
from newsline_models.timex.relative import pointed_period, told_day
from newsline_models.timex.tense import Tense, tense_of
from newsline_models.wordlists import wordset

LEAP_YEAR = 2000
# With no tense to go by, a weekday this close ahead is likelier than the one gone by.
NEAR_DAYS_AHEAD = 2
YEAR_SLOTS = ("year", "short_year", "spelt_year")
# A week belongs to the month of its Thursday, a weekend to that of its Saturday.
TELLING_DAYS = {"week": 4, "weekend": 6}
FINAL_PARTS = wordset("final last latter")


@dataclass(frozen=True)
class Yearly:
    """A period that comes round every year."""

    unit: str
    month: int = 1
    day: int = 1
    holiday: str | None = None

    def in_year(self, year: int) -> Period | None:
        if self.holiday is None:
            return period(self.unit, year, self.month, self.day)
        day = holiday_in(self.holiday, year)
        return Period("day", day) if day else None

    def around(self, day: date) -> list[Period]:
        # 29 February may be years away.
        reach = 4 if (self.month, self.day) == (2, 29) else 1 + (self.unit == "season")
        return _existing(self.in_year(day.year + step) for step in range(-reach, reach + 1))

    @property
    def yearless_value(self) -> str:
        sample = None if self.holiday else self.in_year(LEAP_YEAR)
        return "XXXX" + sample.value[4:] if sample else UNKNOWN_VALUES[self.unit]


def read_named(phrase: Phrase, story: Story) -> Reading:
    slots = phrase.slots
    if "figures" in slots:
        return dated(_from_figures(slots["figures"], story), "day")
    if "decade" in slots:
        return dated(period("decade", _decade_start(slots["decade"], story)), "decade")
    if "century" in slots:
        return Reading("DATE", f"{max(0, whole_number(slots['century']) - 1):02}")
    if "era" in slots:
        return _read_era(slots["era"], int(slots["era_year"]))
    if "shift" in slots:
        return dated(_shifted_day(phrase, story), "day")
    if "nth" in slots:
        return _read_nth(phrase, story)
    if "reported" in slots:
        return _read_reported(int(slots["year"]), story)
    if "near_day" in slots:
        steps = lexicon.NEAR_DAYS[slots["near_day"]]
        return dated(story.from_publication("day", steps), "day")
    if yearly := yearly_of(phrase):
        return _read_yearly(phrase, yearly, story)
    if "ordinal_day" in slots:
        return dated(_day_of_month(phrase, story), "day")
    if "weekday" in slots:
        day = _weekday(phrase, story)
        unknown = f"XXXX-WXX-{lexicon.WEEKDAYS[slots['weekday']]}"
        return Reading("DATE", day.value if day else unknown, day)
    return dated(_implied_day(phrase, story), "day")


def yearly_of(phrase: Phrase) -> Yearly | None:
    slots = phrase.slots
    if "holiday" in slots:
        return Yearly("day", holiday=slots["holiday"])
    if "season" in slots:
        return Yearly("season", lexicon.SEASONS[slots["season"]])
    if quarter := phrase.slot("quarter", "quarter_number", "last_quarter"):
        return Yearly("quarter", 10 if quarter in FINAL_PARTS else 3 * whole_number(quarter) - 2)
    if half := phrase.slot("half", "half_number"):
        return Yearly("half", 7 if half in FINAL_PARTS else 6 * whole_number(half) - 5)
    if name := phrase.slot("month", "month_number"):
        month = lexicon.MONTHS.get(name) or int(name)
        day = phrase.slot("day", "ordinal_day")
        return Yearly("day", month, whole_number(day)) if day else Yearly("month", month)
    return Yearly("year") if phrase.slot(*YEAR_SLOTS) else None


def states_year(phrase: Phrase) -> bool:
    return phrase.slot(*YEAR_SLOTS, "year_pointer", "figures") is not None


def choose(periods: list[Period], day: date, tense: Tense) -> Period | None:
    """The nearest to `day`, where distance against the tense counts for more."""

    def cost(candidate: Period) -> float:
        days = candidate.days_from(day)
        return days * tense.value if days > 0 else -days

    return min(periods, key=cost, default=None)


def _existing(periods: Iterable[Period | None]) -> list[Period]:
    return [candidate for candidate in periods if candidate]


def _step(periods: list[Period], day: date, steps: int) -> Period | None:
    """The last period to end before `day`, or the first to start after it."""
    beyond = [candidate for candidate in periods if candidate.days_from(day) * steps > 0]
    return min(beyond, key=lambda candidate: abs(candidate.days_from(day)), default=None)


def _read_era(era: str, year: int) -> Reading:
    prefix = lexicon.ERAS[era]
    return Reading("DATE", f"{prefix}{year:04}", None if prefix else period("year", year))


def _read_reported(year: int, story: Story) -> Reading:
    """In a report of results, "the 2023 period" is that year's like quarter."""
    if story.quarter is None:
        return dated(period("year", year), "year")
    return dated(period("quarter", year, story.quarter.start.month), "quarter")


def _read_nth(phrase: Phrase, story: Story) -> Reading:
    """As in "the first Monday of May" or "the last week of this month"."""
    slots, yearly = phrase.slots, yearly_of(phrase)
    unit = slots.get("nth_unit", "day")
    if yearly:
        month = _read_yearly(phrase, yearly, story).period
    else:
        month = pointed_period(slots["month_pointer"], "month", phrase, story)
    if month is None:
        return dated(None, unit)
    weekday = lexicon.WEEKDAYS.get(slots.get("weekday", "")) or TELLING_DAYS.get(unit)
    days = [day for day in days_of(month) if weekday in (None, day.isoweekday())]
    day = days[-1 if slots["nth"] in FINAL_PARTS else whole_number(slots["nth"]) - 1]
    return dated(period_around(day, unit), unit)


def _shifted_day(phrase: Phrase, story: Story) -> Period | None:
    """As in "a week ago today" or "two weeks from Monday"."""
    slots, (count, unit) = phrase.slots, length_of(phrase)
    is_ahead = slots["shift"] == "from"
    if story.published is None or count is None:
        return None
    if "near_day" in slots:
        steps = lexicon.NEAR_DAYS[slots["near_day"]]
    else:
        ahead = (lexicon.WEEKDAYS[slots["weekday"]] - story.published.isoweekday()) % 7
        steps = ahead if is_ahead or ahead < 3 else ahead - 7
    origin = story.from_publication("day", steps)
    return origin and same_day(origin.start, unit, count if is_ahead else -count)


def _read_yearly(phrase: Phrase, yearly: Yearly, story: Story) -> Reading:
    if written := phrase.slot(*YEAR_SLOTS):
        year = year_number(written, story.year)
        # A day that the month lacks still tells the month.
        found = yearly.in_year(year) or period("month", year, yearly.month)
    elif "year_pointer" in phrase.slots:
        whole = pointed_period(phrase.slots["year_pointer"], "year", phrase, story)
        found = whole and yearly.in_year(whole.start.year)
    else:
        found = _infer_year(phrase, yearly, story)
    return Reading("DATE", found.value if found else yearly.yearless_value, found)


def _infer_year(phrase: Phrase, yearly: Yearly, story: Story) -> Period | None:
    pointer, today = phrase.slots.get("pointer"), story.published
    if pointer in ANAPHORIC and story.anchors and yearly.unit != "quarter":
        anchor, steps = story.anchors[0], ANAPHORIC[pointer]
        if anchor.unit == "year" or not steps:
            return yearly.in_year(anchor.start.year + steps)
        return _step(yearly.around(anchor.start), anchor.start, steps)
    if today is None:
        return None
    periods = yearly.around(today)
    if steps := DEICTIC.get(pointer or "", 0):
        if yearly.unit == "season" and yearly.month == 12 and steps < 0:
            return yearly.in_year(today.year - 1)
        return _step(periods, today, steps)
    if name := phrase.slots.get("short_weekday"):
        fitting = [day for day in periods if day.start.isoweekday() == lexicon.WEEKDAYS[name]]
        periods = fitting or periods
    tense = tense_of(phrase)
    if pointer == "this" and tense is not Tense.PAST and tense is not Tense.FUTURE:
        return yearly.in_year(today.year)
    if yearly.unit in ("quarter", "half"):
        # Forecasts of a quarter's results go on after it has ended.
        tense = Tense.UNKNOWN if tense.is_future and phrase.head.dep != "pobj" else tense.weakened
    return choose(periods, today, tense)


def _weekday(phrase: Phrase, story: Story) -> Period | None:
    number = lexicon.WEEKDAYS[phrase.slots["weekday"]]
    if "week_pointer" in phrase.slots:
        week = pointed_period(phrase.slots["week_pointer"], "week", phrase, story)
        return week and period_around(week.start, "day", number - 1)
    pointer, origin = phrase.slots.get("pointer", ""), story.published
    if pointer in ANAPHORIC and story.anchors:
        origin = story.anchors[0].start if story.anchors[0].is_within("week") else None
    if origin is None:
        return None
    ahead = (number - origin.isoweekday()) % 7
    if steps := DEICTIC.get(pointer) or ANAPHORIC.get(pointer):
        return period_around(origin, "day", ahead - 7 if steps < 0 else ahead or 7)
    tense = tense_of(phrase)
    is_near = pointer == "this" or ahead <= NEAR_DAYS_AHEAD
    is_ahead = tense.is_future or (is_near and tense is Tense.UNKNOWN)
    return period_around(origin, "day", ahead if is_ahead or not ahead else ahead - 7)


def _day_of_month(phrase: Phrase, story: Story) -> Period | None:
    number = whole_number(phrase.slots["ordinal_day"])
    if "month_pointer" in phrase.slots:
        month = pointed_period(phrase.slots["month_pointer"], "month", phrase, story)
        return month and period("day", month.start.year, month.start.month, number)
    if story.published is None:
        return None
    months = _existing(period_around(story.published, "month", steps) for steps in (-1, 0, 1))
    days = _existing(period("day", m.start.year, m.start.month, number) for m in months)
    return choose(days, story.published, tense_of(phrase))


def _implied_day(phrase: Phrase, story: Story) -> Period | None:
    """The day of "last night", "that morning" or a bare "at 7 a.m."."""
    if "pointer" in phrase.slots:
        return pointed_period(phrase.slots["pointer"], "day", phrase, story)
    return told_day(phrase, story)


def _from_figures(figures: str, story: Story) -> Period | None:
    """Dots mean day first; otherwise the month is first, unless only the other order is a date."""
    first, second, written = re.split("[-./]", figures)
    year = year_number(written, story.year)
    month, day = (int(second), int(first)) if "." in figures else (int(first), int(second))
    return period("day", year, month, day) or period("day", year, day, month)


def _decade_start(text: str, story: Story) -> int:
    digits = re.sub(r"\D", "", text) or f"{lexicon.DECADES[text]}0"
    if len(digits) == 4:
        return int(digits)
    latest = story.year or LEAP_YEAR
    return latest - (latest - int(digits)) % 100

"""Finds the year of a time that recurs every year: "May 5", "last summer", "Easter"."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from newsline_models.annotate.english.timex import lexicon
from newsline_models.annotate.english.timex.clauses import Tense
from newsline_models.annotate.english.timex.holidays import holiday_in
from newsline_models.annotate.english.timex.lexicon import ANAPHORIC, BEYOND, DEICTIC
from newsline_models.annotate.english.timex.numbers import whole_number, year_number
from newsline_models.annotate.english.timex.periods import UNKNOWN_VALUES, Period, period
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.readings import Reading, Story
from newsline_models.annotate.english.timex.relative import pointed_period
from newsline_models.annotate.english.timex.tense import dates_clause, tense_of
from newsline_models.lexicon.wordlists import wordset

LEAP_YEAR = 2000
YEAR_SLOTS = ("year", "short_year", "spelt_year")
FINAL_PARTS = wordset("final last latter")


@dataclass(frozen=True)
class Yearly:
    """A period that recurs every year."""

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
        return existing(self.in_year(day.year + step) for step in range(-reach, reach + 1))

    @property
    def yearless_value(self) -> str:
        sample = None if self.holiday else self.in_year(LEAP_YEAR)
        return "XXXX" + sample.value[4:] if sample else UNKNOWN_VALUES[self.unit]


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
    """Returns the period nearest to `day`, penalising those on the wrong side for the tense."""

    def cost(candidate: Period) -> float:
        days = candidate.days_from(day)
        return days * tense.value if days > 0 else -days

    return min(periods, key=cost, default=None)


def existing(periods: Iterable[Period | None]) -> list[Period]:
    return [candidate for candidate in periods if candidate]


def _step(periods: list[Period], day: date, steps: int) -> Period | None:
    """Returns the first period after `day`, or the last one before it if `steps` is negative."""
    beyond = [candidate for candidate in periods if candidate.days_from(day) * steps > 0]
    return min(beyond, key=lambda candidate: abs(candidate.days_from(day)), default=None)


def read_yearly(phrase: Phrase, yearly: Yearly, story: Story) -> Reading:
    # In "30 December-2 January 2025", the year is that of the range's end.
    wraps = lexicon.MONTHS.get(phrase.slots.get("end_month", ""), yearly.month) < yearly.month
    if written := phrase.slot(*YEAR_SLOTS):
        year = year_number(written, story.year) - wraps
        # An impossible day, such as "February 30, 2024", still identifies the month.
        found = yearly.in_year(year) or period("month", year, yearly.month)
    elif "year_pointer" in phrase.slots:
        whole = pointed_period(phrase.slots["year_pointer"], "year", phrase, story)
        found = whole and yearly.in_year(whole.start.year - wraps)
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
    further = BEYOND.get(phrase.slots.get("beyond", ""), 0)
    if steps := further or DEICTIC.get(pointer or "", 0):
        if yearly.unit == "season" and yearly.month == 12 and steps < 0:
            return yearly.in_year(today.year - 1 + further)
        found = _step(periods, today, steps)
        return found and yearly.in_year(found.start.year + further)
    if name := phrase.slots.get("short_weekday"):
        fitting = [day for day in periods if day.start.isoweekday() == lexicon.WEEKDAYS[name]]
        periods = fitting or periods
    tense = tense_of(phrase)
    if pointer == "this" and tense is not Tense.PAST and tense is not Tense.FUTURE:
        return yearly.in_year(today.year)
    if yearly.unit in ("quarter", "half"):
        # Results are still forecast after a quarter ends, so a future tense proves little.
        tense = Tense.UNKNOWN if tense.is_future and phrase.head.dep != "pobj" else tense.weakened
    elif yearly.unit == "day" and not dates_clause(phrase):
        tense = tense.weakened  # "was hopeful of a deal at the May 5 summit"
    return choose(periods, today, tense)

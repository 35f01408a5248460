"""Resolves named times: "May 5", "Friday", "last summer", "the third quarter of 2023"."""

from __future__ import annotations

import re

from newsline_models.annotate.english.timex import lexicon
from newsline_models.annotate.english.timex.clauses import Tense
from newsline_models.annotate.english.timex.durations import length_of
from newsline_models.annotate.english.timex.lexicon import ANAPHORIC, BEYOND, DEICTIC
from newsline_models.annotate.english.timex.numbers import whole_number, year_number
from newsline_models.annotate.english.timex.periods import (
    Period,
    days_of,
    period,
    period_around,
    same_day,
)
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.readings import Reading, Story, dated
from newsline_models.annotate.english.timex.relative import current_story_day, pointed_period
from newsline_models.annotate.english.timex.tense import tense_of
from newsline_models.annotate.english.timex.yearly import (
    FINAL_PARTS,
    LEAP_YEAR,
    choose,
    existing,
    read_yearly,
    yearly_of,
)

# When the tense is unknown, a weekday at most this many days ahead is taken to be the coming one.
NEAR_DAYS_AHEAD = 2
# A week belongs to the month of its Thursday, and a weekend to the month of its Saturday.
DECIDING_WEEKDAYS = {"week": 4, "weekend": 6}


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
        return read_yearly(phrase, yearly, story)
    if "ordinal_day" in slots:
        return dated(_day_of_month(phrase, story), "day")
    if "weekday" in slots:
        day = _weekday(phrase, story)
        unknown = f"XXXX-WXX-{lexicon.WEEKDAYS[slots['weekday']]}"
        return Reading("DATE", day.value if day else unknown, day)
    return dated(_implied_day(phrase, story), "day")


def _read_era(era: str, year: int) -> Reading:
    prefix = lexicon.ERAS[era]
    return Reading("DATE", f"{prefix}{year:04}", None if prefix else period("year", year))


def _read_reported(year: int, story: Story) -> Reading:
    """In an earnings report, "the 2023 period" means the corresponding quarter of 2023."""
    if story.quarter is None:
        return dated(period("year", year), "year")
    return dated(period("quarter", year, story.quarter.start.month), "quarter")


def _read_nth(phrase: Phrase, story: Story) -> Reading:
    """Resolves phrases such as "the first Monday of May" and "the last week of this month"."""
    slots, yearly = phrase.slots, yearly_of(phrase)
    unit = slots.get("nth_unit", "day")
    if yearly:
        month = read_yearly(phrase, yearly, story).period
    else:
        month = pointed_period(slots["month_pointer"], "month", phrase, story)
    if month is None:
        return dated(None, unit)
    weekday = lexicon.WEEKDAYS.get(slots.get("weekday", "")) or DECIDING_WEEKDAYS.get(unit)
    days = [day for day in days_of(month) if weekday in (None, day.isoweekday())]
    day = days[-1 if slots["nth"] in FINAL_PARTS else whole_number(slots["nth"]) - 1]
    return dated(period_around(day, unit), unit)


def _shifted_day(phrase: Phrase, story: Story) -> Period | None:
    """Resolves phrases such as "a week ago today" and "two weeks from Monday"."""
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
    if steps := BEYOND.get(phrase.slots.get("beyond", "")):
        return period_around(origin, "day", ahead - 14 if steps < 0 else (ahead or 7) + 7)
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
    months = existing(period_around(story.published, "month", steps) for steps in (-1, 0, 1))
    days = existing(period("day", m.start.year, m.start.month, number) for m in months)
    return choose(days, story.published, tense_of(phrase))


def _implied_day(phrase: Phrase, story: Story) -> Period | None:
    """Returns the day implied by "last night", "that morning" or a bare "at 7 a.m."."""
    if "beyond" in phrase.slots:
        return story.from_publication("day", 2 * BEYOND[phrase.slots["beyond"]])
    if "pointer" in phrase.slots:
        return pointed_period(phrase.slots["pointer"], "day", phrase, story)
    return current_story_day(phrase, story)


def _from_figures(figures: str, story: Story) -> Period | None:
    """Reads 5.3.2024 day first and 5/3/2024 month first, swapping them if the date is invalid."""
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

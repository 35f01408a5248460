"""Resolves an article's time phrases in order, using the earlier ones as context."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.timex.clock import time_of_day
from newsline_models.annotate.english.timex.durations import duration_value, set_value
from newsline_models.annotate.english.timex.grammar import Form
from newsline_models.annotate.english.timex.lexicon import REFERENCES
from newsline_models.annotate.english.timex.named import read_named
from newsline_models.annotate.english.timex.narrative import read_in_history
from newsline_models.annotate.english.timex.periods import UNKNOWN_VALUES, Period
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.ranges import read_in_range
from newsline_models.annotate.english.timex.readings import Reading, Story
from newsline_models.annotate.english.timex.relative import read_delay, read_offset, read_pointed
from newsline_models.annotate.english.timex.scanning import find_phrases
from newsline_models.annotate.english.timex.tense import dates_speech
from newsline_models.records import TimexType

WORDS_TO_DAY = 4
PHRASES_AHEAD = 4


@dataclass(frozen=True)
class TimeExpression:
    """A TIMEX3 expression. `date` is its timeline date: YYYY, YYYY-MM, YYYY-MM-DD or None.

    `days_ahead` counts from publication to the period's start or, if negative, back to its end. It
    is 0 if the period includes the day of publication, and None if either is unknown.
    """

    first: Word
    last: Word
    type: TimexType
    value: str
    date: str | None
    days_ahead: int | None = None


def find_time_expressions(document: Document, published: date | None) -> list[TimeExpression]:
    """Returns the time expressions of the title and the text, in order and without overlaps.

    Without `published`, a relative expression has an X for each unknown digit, and no date.
    """
    phrases = find_phrases(document)
    story = Story(published)
    expressions = []
    previous: tuple[Phrase, Reading] | None = None
    for number, phrase in enumerate(phrases):
        if _is_bare_time(phrase) and (day := _day_after_time(phrases[number : number + 4], story)):
            story.day = day
        later = phrases[number + 1 : number + 1 + PHRASES_AHEAD]
        reading = (
            read_in_range(phrase, previous, later[0] if later else None, story)
            or read_in_history(phrase, previous, later, story)
            or _read(phrase, story)
        )
        _remember(phrase, reading, story)
        previous = phrase, reading
        expressions.append(_expression(phrase, reading, published))
    return expressions


def _read(phrase: Phrase, story: Story) -> Reading:
    match phrase.rule.form:
        case Form.NAMED:
            return read_named(phrase, story)
        case Form.POINTED:
            return read_pointed(phrase, story)
        case Form.OFFSET:
            return read_offset(phrase, story)
        case Form.DURATION:
            return read_delay(phrase, story) or Reading("DURATION", duration_value(phrase))
        case Form.SET:
            return Reading("SET", set_value(phrase))
        case Form.REFERENCE:
            return Reading("DATE", REFERENCES[phrase.slots["reference"]])


def _is_bare_time(phrase: Phrase) -> bool:
    return phrase.rule.name == "clock" and not phrase.slot(
        "weekday", "near_day", "month", "pointer"
    )


def _day_after_time(phrases: list[Phrase], story: Story) -> Period | None:
    """Returns the day that follows a run of clock times: "at 6 p.m. (2300 GMT) on Thursday"."""
    for earlier, later in pairwise(phrases):
        is_near = later.first.index - earlier.last.index <= WORDS_TO_DAY
        if not is_near or later.first.sentence is not earlier.first.sentence:
            break
        if not _is_bare_time(later):
            found = _read(later, story).period
            return found if found and found.unit == "day" else None
    return None


def _remember(phrase: Phrase, reading: Reading, story: Story) -> None:
    period = reading.period
    if period is None or period.timeline_date is None:
        return
    if period.unit == "day":
        story.day = period
    is_comparison = phrase.rule.form is Form.OFFSET or phrase.slot("year", "year_pointer")
    is_forecast = story.published is not None and period.days_from(story.published) >= 0
    if period.unit == "quarter" and not (story.quarter and (is_comparison or is_forecast)):
        story.quarter = period
    if not (story.anchors and dates_speech(phrase)):
        story.anchors.appendleft(period)


def _expression(phrase: Phrase, reading: Reading, published: date | None) -> TimeExpression:
    kind, value = reading.type, reading.value
    if phrase.rule.form is Form.NAMED and (time := time_of_day(phrase)):
        names_day = len(value) == len(UNKNOWN_VALUES["day"])
        kind, value = ("TIME", f"{value}T{time}") if names_day else (kind, value)
    period = reading.period
    day = period.timeline_date if period else None
    ahead = period.days_from(published) if period and published else None
    if period and published and period.unit == "week" and ahead == 0:
        day = published.isoformat()[: len("YYYY-MM")]  # "this week" may have begun last month
    return TimeExpression(phrase.first, phrase.last, kind, value, day, ahead)

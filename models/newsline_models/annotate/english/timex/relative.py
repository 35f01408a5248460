"""Resolves times relative to publication ("last week") or to an earlier date ("a day later")."""

from __future__ import annotations

from datetime import MAXYEAR

from newsline_models.annotate.english.timex.clauses import Tense
from newsline_models.annotate.english.timex.durations import duration_value, length_of
from newsline_models.annotate.english.timex.lexicon import ANAPHORIC, BEYOND, DEICTIC, UNITS, spelt
from newsline_models.annotate.english.timex.numbers import amount
from newsline_models.annotate.english.timex.periods import (
    SATURDAY,
    UNKNOWN_VALUES,
    Period,
    period_around,
    same_day,
)
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.readings import Reading, Story, dated
from newsline_models.annotate.english.timex.tense import tense_of
from newsline_models.lexicon.wordlists import wordset

FROM_PUBLICATION = spelt({"ago|back": -1, "from now|from today": 1})
FROM_ANCHOR = spelt(
    {"earlier|before|previously|prior": -1, "later|after|afterward|afterwards|on": 1}
)
CLOCK_UNITS = wordset("second minute hour")
# In an earnings report, these words refer to the quarter being reported: "the latest quarter".
REPORTED = wordset("latest same that")


def read_pointed(phrase: Phrase, story: Story) -> Reading:
    unit, pointer = phrase.slots.get("calendar_unit", "quarter"), phrase.slots.get("pointer")
    today = story.published
    if "beyond" in phrase.slots:
        return dated(story.from_publication(unit, 2 * BEYOND[phrase.slots["beyond"]]), unit)
    is_reported = unit == "quarter" and (pointer is None or pointer in REPORTED)
    if is_reported and (story.quarter or phrase.rule.name != "edge"):
        return dated(story.quarter or story.from_publication(unit, -1), unit)
    if unit == "weekend" and pointer in (None, "this") and today:
        is_behind = today.weekday() < SATURDAY and not _is_ahead(phrase, pointer)
        return dated(period_around(today, unit, -is_behind), unit)
    if unit == "day" and pointer is None:
        return dated(current_story_day(phrase, story), unit)
    return dated(pointed_period(pointer or "this", unit, phrase, story), unit)


def current_story_day(phrase: Phrase, story: Story) -> Period | None:
    """Returns the last day that the article named.

    Falls back to the publication day if no day was named, or if that day would put a past event in
    the future.
    """
    day, today = story.day, story.published
    if day is None or (today and day.start > today and tense_of(phrase) is Tense.PAST):
        return story.from_publication("day")
    return day


def pointed_period(pointer: str, unit: str, phrase: Phrase, story: Story) -> Period | None:
    if pointer == "the next" and unit != "day" and tense_of(phrase) is not Tense.PAST:
        pointer = "next"
    if pointer in ANAPHORIC:
        return _from_anchor(unit, ANAPHORIC[pointer], phrase, story)
    if story.published is None:
        return None
    steps = DEICTIC[pointer]
    if unit == "weekend" and "coming" in pointer and story.published.weekday() < SATURDAY:
        steps = 0
    return period_around(story.published, unit, steps)


def read_offset(phrase: Phrase, story: Story) -> Reading:
    direction = phrase.slots["direction"]
    sign = FROM_PUBLICATION.get(direction) or FROM_ANCHOR[direction]
    count, unit = length_of(phrase)
    is_remote = unit == "year" and count is not None and count >= (story.year or MAXYEAR)
    if (count is None or is_remote) and direction in FROM_PUBLICATION:
        return Reading("DATE", "PAST_REF" if sign < 0 else "FUTURE_REF")
    if count is None or unit in CLOCK_UNITS:
        return Reading("DURATION", duration_value(phrase))
    if "second_unit" in phrase.slots and unit in UNKNOWN_VALUES:
        return _read_compound(phrase, sign, story)
    if (count, unit, sign) == (1, "year", -1) and story.quarter:
        return dated(story.quarter.shifted(-4), "quarter")  # the same quarter of the year before
    if direction in FROM_PUBLICATION:
        return dated(story.from_publication(unit, sign * count), unit)
    return dated(_from_anchor(unit, sign * count, phrase, story), unit)


def _read_compound(phrase: Phrase, sign: int, story: Story) -> Reading:
    """Resolves "two years and three months ago", which is as precise as its last unit."""
    slots = phrase.slots
    lengths = [length_of(phrase)] + [
        (round(amount(slots[f"{place}_count"])), UNITS[slots[f"{place}_unit"]])
        for place in ("second", "third")
        if f"{place}_unit" in slots
    ]
    finest = lengths[-1][1]
    if slots["direction"] in FROM_PUBLICATION:
        found = story.from_publication("day")
    else:
        found = story.anchors[0] if story.anchors and story.anchors[0].is_within(finest) else None
    for count, unit in lengths:
        found = found and same_day(found.start, unit, sign * (count or 0))
    return dated(found and period_around(found.start, finest), finest)


def read_delay(phrase: Phrase, story: Story) -> Reading | None:
    """Returns a date for "will open in two weeks", but None for "built it in two weeks"."""
    count, unit = length_of(phrase)
    if phrase.text == "one day" and phrase.head.dep == "npadvmod" and tense_of(phrase).is_future:
        return Reading("DATE", "FUTURE_REF")
    if phrase.before[-1] != "in" or "count" not in phrase.slots or count is None:
        return None
    preposition = phrase.head.head
    on_verb = preposition is not None and preposition.head is not None and preposition.head.is_verb
    if unit not in UNKNOWN_VALUES or phrase.first.lower == "the":
        return None
    tense = tense_of(phrase)
    if phrase.text.endswith(" time"):
        is_delay = tense is not Tense.PAST
    else:
        is_delay = on_verb and tense is Tense.FUTURE and phrase.before[-2] not in ("time", "once")
    if not is_delay:
        return None
    return dated(story.from_publication(unit, count), unit)


def _is_ahead(phrase: Phrase, pointer: str | None) -> bool:
    tense = tense_of(phrase)
    return tense.is_future or (pointer == "this" and tense is Tense.UNKNOWN)


def _from_anchor(unit: str, steps: int, phrase: Phrase, story: Story) -> Period | None:
    """Counts from the last date named, skipping any that would put a past event in the future."""
    today = story.published
    if unit == "quarter" and story.quarter:
        return story.quarter.shifted(steps)
    is_past = tense_of(phrase) is Tense.PAST
    for anchor in story.anchors:
        if not anchor.is_within("week" if unit == "weekend" else unit):
            return None
        found = period_around(anchor.start, unit, steps)
        if not (found and today and is_past and found.start > today):
            return found
    if today is None or (is_past and steps > 0):
        return None
    return period_around(today, unit, steps)

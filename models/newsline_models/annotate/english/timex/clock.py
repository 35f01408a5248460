"""Reads the time of day from a phrase. Times are not converted to another time zone."""

from __future__ import annotations

import re

from newsline_models.annotate.english.timex.lexicon import DAY_PARTS, NAMED_HOURS
from newsline_models.annotate.english.timex.numbers import whole_number
from newsline_models.annotate.english.timex.phrases import Phrase

LATE_PARTS = ("afternoon", "evening", "night", "lunchtime")
# "Two o'clock at night" is after midnight; "nine o'clock at night" is not.
SMALL_HOURS = range(5)


def time_of_day(phrase: Phrase) -> str | None:
    """Returns the part of a TIME value after the T ("07:30", "NI"), or None for a plain date."""
    slots = phrase.slots
    part = slots.get("part") or ("night" if slots.get("near_day") == "tonight" else None)
    if "named_hour" in slots:
        return NAMED_HOURS[slots["named_hour"]]
    if "military" in slots:
        return f"{slots['military'][:2]}:{slots['military'][-2:]}"
    written = phrase.slot("clock", "hour")
    if written is None:
        return DAY_PARTS[part] if part else None
    hours, *rest = re.split("[:.]", written)
    hour = whole_number(hours)
    if "meridiem" in slots:
        hour = hour % 12 + (12 if slots["meridiem"] == "pm" else 0)
    elif part == "night" and hour % 12 in SMALL_HOURS and hour <= 12:
        hour %= 12
    elif part in LATE_PARTS and hour < 12:
        hour += 12
    return ":".join([f"{hour:02}", *(rest or ["00"])])

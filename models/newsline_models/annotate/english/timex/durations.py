"""Computes the TIMEX3 values of durations ("two weeks") and sets ("every Monday")."""

from __future__ import annotations

from fractions import Fraction

from newsline_models.annotate.english.timex import lexicon
from newsline_models.annotate.english.timex.numbers import amount
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.lexicon.wordlists import wordset

FORMATS = {
    "second": "PT{}S",
    "minute": "PT{}M",
    "hour": "PT{}H",
    "day": "P{}D",
    "weekend": "P{}WE",
    "week": "P{}W",
    "fortnight": "P{}W",
    "month": "P{}M",
    "quarter": "P{}Q",
    "year": "P{}Y",
    "decade": "P{}DE",
    "century": "P{}CE",
    "millennium": "P{}Y",
}
SMALLER = {
    "minute": (60, "second"),
    "hour": (60, "minute"),
    "day": (24, "hour"),
    "week": (7, "day"),
    "fortnight": (2, "week"),
    "month": (30, "day"),
    "quarter": (3, "month"),
    "year": (12, "month"),
    "decade": (10, "year"),
    "century": (100, "year"),
    "millennium": (1000, "year"),
}
ALWAYS_CONVERTED = wordset("fortnight decade century millennium")


def length_of(phrase: Phrase) -> tuple[int | None, str]:
    """Returns (count, unit): "a year and a half" is (18, "month"), "a few days" (None, "day")."""
    unit = lexicon.UNITS[phrase.slot("unit", "units", "calendar_unit") or "day"]
    if phrase.slot("vague", "units"):
        return None, unit
    count = amount(phrase.slots.get("count", "2" if "other" in phrase.slots else "1"))
    if "and_half" in phrase.slots:
        count += Fraction(1, 2)
    if unit in ALWAYS_CONVERTED or (count.denominator > 1 and unit in SMALLER):
        factor, unit = SMALLER[unit]
        count *= factor
    return round(count), unit


def duration_value(phrase: Phrase) -> str:
    count, unit = length_of(phrase)
    written = phrase.slots.get("count", "")
    if unit == "second" and "." in written and phrase.slots["unit"].startswith("sec"):
        return FORMATS[unit].format(written)
    return FORMATS[unit].format("X" if count is None else count)


def set_value(phrase: Phrase) -> str:
    slots = phrase.slots
    part = "T" + lexicon.DAY_PARTS[slots["part"]] if "part" in slots else ""
    if "frequency" in slots:
        return lexicon.FREQUENCIES[slots["frequency"]]
    if "weekday" in slots:
        return f"XXXX-WXX-{lexicon.WEEKDAYS[slots['weekday']]}{part}"
    if "month" in slots:
        return f"XXXX-{lexicon.MONTHS[slots['month']]:02}"
    if "season" in slots:
        return f"XXXX-{lexicon.SEASON_CODES[lexicon.SEASONS[slots['season']]]}"
    if part or slots["unit"] == "night":
        return f"XXXX-XX-XX{part or 'TNI'}"
    return duration_value(phrase)

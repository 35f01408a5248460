"""Guards for months, days and times of day: "may", "the Sunday Times", "won 3:10"."""

from __future__ import annotations

from newsline_models.annotate.english.parsing.labels import NAME_LABELS
from newsline_models.annotate.english.timex.guards.context import (
    CLOSERS,
    QUANTITY_SIGNS,
    TIME_PREPOSITIONS,
    YEAR_LEADS,
    Guard,
    counts_something,
    word_for,
)
from newsline_models.annotate.english.timex.lexicon import MONTHS, UNITS
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.tense import SPEECH_VERBS
from newsline_models.lexicon.wordlists import wordset

AMBIGUOUS_MONTHS = wordset("may march august jan feb mar apr jun jul aug sep sept oct nov dec")
NAME_ENDINGS = wordset(
    """times telegraph mail mirror express herald post journal independent show live football
    morning programme"""
)
NAME_OPENINGS = wordset("usa russia india bloody ruby")
FIRST_NAMES = wordset("april may june august jan")
NAMED_DAY_OPENINGS = wordset("bloody ruby black cyber")
CLOCK_LEADS = wordset("at by until till from to before after around about since between and ( ,")


def _written_as_month(phrase: Phrase) -> bool:
    word = word_for(phrase, "month")
    if phrase.slots["month"] not in AMBIGUOUS_MONTHS:
        return True
    return not word.text.islower() or (
        word.tag != "MD" and not word.is_verb and phrase.before[-1] in ("in", "on", "since")
    )


def _day(phrase: Phrase) -> bool:
    if phrase.before[-1] in QUANTITY_SIGNS or counts_something(phrase):
        return False
    if not ("year" in phrase.slots and "day" in phrase.slots) and not _written_as_month(phrase):
        return False
    month, last = word_for(phrase, "month"), phrase.last
    if last is month:
        if "pointer" in phrase.slots and "short_weekday" not in phrase.slots:
            return phrase.slots["pointer"] in ("last", "next", "this")
        return not (month.tag == "MD" and month.head and month.head.index == month.index + 1)
    if phrase.slots.get("ordinal_day", "").isalpha() or phrase.text.endswith(f"the {last.lower}"):
        return phrase.after[0] in CLOSERS or "year" in phrase.slots or last.head is month
    # 30 is a count in "in March 30 workers left", but a day in "the March 30 elections".
    counted = last.dep == "nummod" and last.head is not None and last.head.tag == "NNS"
    is_led = phrase.before[-1] == "in" or "pointer" in phrase.slots
    return not (counted and is_led and "year" not in phrase.slots)


def _day_range(phrase: Phrase) -> bool:
    return phrase.before[-1] not in QUANTITY_SIGNS and _written_as_month(phrase)


def _year_first(phrase: Phrase) -> bool:
    """Accepts "on 2014 Feb 17" and "in 2021, on May 4", if the two parts belong together."""
    lead, following = phrase.before[-1], phrase.neighbour(1)
    if counts_something(phrase) or not _written_as_month(phrase):
        return False
    if lead in MONTHS or (lead == "," and phrase.before[-2].isdigit()):
        return False  # the year ends another date
    if any(atom.isdigit() and len(atom) == 4 for atom in phrase.after[:2]):
        return False  # the day has its own year
    if {"on", "in", ","}.isdisjoint(phrase.text.split()):
        return True
    if following is not None and following.is_verb and following.tag != "VBG":
        return False  # "The firm, founded in 2021, on May 4 filed for bankruptcy"
    if "year_pointer" in phrase.slots:
        return lead not in TIME_PREPOSITIONS and lead != "than"
    return lead in ("in", "on")


def _month_year(phrase: Phrase) -> bool:
    return not counts_something(phrase) and _written_as_month(phrase)


def _month(phrase: Phrase) -> bool:
    word, name = word_for(phrase, "month"), phrase.slots["month"]
    if not _written_as_month(phrase):
        return False
    lead = phrase.before[-2] if phrase.before[-1] == "-" else phrase.before[-1]
    if "pointer" in phrase.slots:
        return word.tag != "MD" or phrase.slots["pointer"] in ("last", "next")
    if lead in YEAR_LEADS and lead not in ("before", "after"):
        return True
    following = phrase.neighbour(1)
    speaks = following is not None and following.lemma in SPEECH_VERBS
    if name in FIRST_NAMES and speaks and lead not in TIME_PREPOSITIONS:
        return False
    if _is_in_name(phrase) or word.label == "PERSON" or word.tag == "MD":
        return False
    if name in AMBIGUOUS_MONTHS:
        return word.label == "DATE" or lead in TIME_PREPOSITIONS or lead in MONTHS
    return True


def _is_in_name(phrase: Phrase) -> bool:
    neighbours = (phrase.neighbour(-1), phrase.neighbour(1))
    return phrase.last.label in NAME_LABELS and any(
        word and word.label == phrase.last.label and word.text[0].isupper() for word in neighbours
    )


def _weekday(phrase: Phrase) -> bool:
    following = phrase.neighbour(1)
    if following and following.lower in NAME_ENDINGS and following.text.istitle():
        return following.lower == "morning"
    if not phrase.first.text[0].isupper():
        return True
    if phrase.before[-1] in NAME_OPENINGS and phrase.text == "today":
        return False
    return phrase.before[-2:] != ["mail", "on"] and phrase.before[-1] not in NAMED_DAY_OPENINGS


def _day_of_month(phrase: Phrase) -> bool:
    if "month_pointer" in phrase.slots:
        return True
    if "weekday" in phrase.slots:
        return phrase.last.dep != "amod"  # "on Friday, the fourth fall in a row"
    return phrase.before[-1] in ("on", "until", "since") and phrase.after[0] in CLOSERS


def _holiday(phrase: Phrase) -> bool:
    modifies = phrase.head.dep in ("compound", "nmod", "amod")
    return not phrase.last.text.islower() and not modifies and phrase.after[0] != "island"


def _lone_part(phrase: Phrase) -> bool:
    if phrase.text == "overnight":
        return phrase.last.tag == "RB"
    return phrase.before[-1] in ("in", "during", "by") and phrase.head.dep == "pobj"


def _clock(phrase: Phrase) -> bool:
    if phrase.slots.keys() == {"clock"} and len(phrase.text.split()) == 1:
        return phrase.before[-1] in CLOCK_LEADS  # otherwise a score, a ratio or a race time
    return not (phrase.slots.get("hour", "").isalpha() and phrase.last.is_verb)


def _figures(phrase: Phrase) -> bool:
    return phrase.before[-1] not in QUANTITY_SIGNS


def _nth(phrase: Phrase) -> bool:
    return "month" not in phrase.slots or _written_as_month(phrase)


def _shifted_day(phrase: Phrase) -> bool:
    unit = UNITS[phrase.slots["unit"]]
    if phrase.slots["shift"] == "from":
        # "A week from Monday" is a day, but not in "closed for a week from Monday" or "up 3% in a
        # day from Friday".
        return unit in ("week", "fortnight") and phrase.before[-1] not in ("for", "in", "by")
    return unit in ("week", "fortnight") or (
        unit in ("month", "year") and "near_day" in phrase.slots
    )


GUARDS: dict[str, Guard] = {
    "day": _day,
    "day_range": _day_range,
    "year_first": _year_first,
    "month_year": _month_year,
    "month": _month,
    "weekday": _weekday,
    "day_of_month": _day_of_month,
    "figures": _figures,
    "nth": _nth,
    "shifted_day": _shifted_day,
    "holiday": _holiday,
    "lone_part": _lone_part,
    "clock": _clock,
}

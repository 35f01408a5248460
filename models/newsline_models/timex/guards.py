"""Tells time expressions from their look-alikes: "may", "2000 jobs", "the Sunday Times"."""

from __future__ import annotations

from collections.abc import Callable

from newsline_models.parsing.document import Word
from newsline_models.timex.lexicon import MONTHS, UNITS, WEEKDAYS, word_set
from newsline_models.timex.phrases import Phrase

TIME_PREPOSITIONS = word_set(
    "in on since until till by from before after during through throughout between for of to"
)
TIME_MODIFIERS = word_set("early late mid last next this earlier later")
YEAR_LEADS = word_set("in since until till during before after early late mid circa")
AMBIGUOUS_MONTHS = word_set("may march august jan feb mar apr jun jul aug sep sept oct nov dec")
NAME_LABELS = word_set("PERSON ORG WORK_OF_ART PRODUCT FAC GPE LOC LAW EVENT")
NAME_ENDINGS = word_set(
    """times telegraph mail mirror express herald post journal independent show live football
    morning programme"""
)
NAME_OPENINGS = word_set("usa russia india bloody ruby")
QUANTITY_SIGNS = word_set("$ £ € ¥ # no number flight room model version route resolution page")
MEASURES = word_set(
    """% percent per million billion trillion thousand hundred m bn k people dollars euros pounds
    yen points miles feet metres meters km kg tons tonnes acres times mhz ghz mb gb"""
)
AGE_LEADS = word_set("aged age ages")
ARTICLES = word_set("a an")
DETERMINERS = word_set("the a an his her their its my your our")
SPORT_WORDS = word_set(
    """goal goals score scored scoring touchdown touchdowns yard yards halftime game match rebounds
    quarterback header penalty referee striker"""
)
PRICE_WORDS = word_set("cents pence dollars euros pounds yen")
CLOSERS = word_set(". , ; : ) \" ” '' and but or when while")
CLOCK_LEADS = word_set("at by until till from to before after around about since between and ( ,")
BUSINESS_UNITS = word_set("weekend quarter year week month day")


def is_temporal(phrase: Phrase) -> bool:
    if phrase.before[-1] in ("/", "@", "_", "=") and not phrase.before[-2].isdigit():
        return False  # part of an address
    guard = GUARDS.get(phrase.rule.name)
    return guard is None or guard(phrase)


def _word_for(phrase: Phrase, slot: str) -> Word:
    text = phrase.slots[slot].split()[0]
    return next((word for word in phrase.words if text in word.lower), phrase.last)


def _counts_something(phrase: Phrase) -> bool:
    """Whether the phrase's final number is a quantity."""
    return phrase.last.text.isdigit() and (
        phrase.after[0] in MEASURES or (phrase.after[0] in UNITS and phrase.after[0][-1] == "s")
    )


def _written_as_month(phrase: Phrase) -> bool:
    word = _word_for(phrase, "month")
    if phrase.slots["month"] not in AMBIGUOUS_MONTHS:
        return True
    return not word.text.islower() or (
        word.tag != "MD" and not word.is_verb and phrase.before[-1] in ("in", "on", "since")
    )


def _day(phrase: Phrase) -> bool:
    if phrase.before[-1] in QUANTITY_SIGNS or _counts_something(phrase):
        return False
    if not ("year" in phrase.slots and "day" in phrase.slots) and not _written_as_month(phrase):
        return False
    month, last = _word_for(phrase, "month"), phrase.last
    if last is month:
        return not (month.tag == "MD" and month.head and month.head.index == month.index + 1)
    if phrase.slots.get("ordinal_day", "").isalpha():
        return phrase.after[0] in CLOSERS or "year" in phrase.slots or last.head is month
    # "In March 30 workers left", unlike "the March 30 elections".
    counted = last.dep == "nummod" and last.head is not None and last.head.tag == "NNS"
    return not (counted and phrase.before[-1] == "in" and "year" not in phrase.slots)


def _month_year(phrase: Phrase) -> bool:
    return not _counts_something(phrase) and _written_as_month(phrase)


def _month(phrase: Phrase) -> bool:
    word, name = _word_for(phrase, "month"), phrase.slots["month"]
    if not _written_as_month(phrase):
        return False
    lead = phrase.before[-2] if phrase.before[-1] == "-" else phrase.before[-1]
    if "pointer" in phrase.slots:
        return word.tag != "MD" or phrase.slots["pointer"] in ("last", "next")
    if lead in YEAR_LEADS and lead not in ("before", "after"):
        return True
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
    return phrase.before[-2:] != ["mail", "on"] and phrase.before[-1] not in ("bloody", "ruby")


def _day_of_month(phrase: Phrase) -> bool:
    if "weekday" in phrase.slots or "month_pointer" in phrase.slots:
        return True
    return phrase.before[-1] in ("on", "until", "since") and phrase.after[0] in CLOSERS


def _holiday(phrase: Phrase) -> bool:
    modifies = phrase.head.dep in ("compound", "nmod", "amod")
    return not phrase.last.text.islower() and not modifies and phrase.after[0] != "island"


def _lone_part(phrase: Phrase) -> bool:
    if phrase.text == "overnight":
        return phrase.last.tag == "RB"
    return phrase.before[-1] in ("in", "during") and phrase.head.dep == "pobj"


def _clock(phrase: Phrase) -> bool:
    if phrase.slots.keys() == {"clock"} and len(phrase.text.split()) == 1:
        return phrase.before[-1] in CLOCK_LEADS  # else a score, a ratio or a race time
    return not (phrase.slots.get("hour", "").isalpha() and phrase.last.is_verb)


def _season(phrase: Phrase) -> bool:
    word = _word_for(phrase, "season")
    if phrase.slot("year", "year_pointer", "spelt_year"):
        return not word.is_verb
    if phrase.slots.get("pointer") in ("last", "next", "this past", "this coming"):
        return True
    if word.is_verb or (word.text.istitle() and word.label != "DATE"):
        return False
    if phrase.slots["season"] == "fall" and "pointer" not in phrase.slots:
        led = phrase.before[-1] in TIME_PREPOSITIONS or phrase.before[-1] in TIME_MODIFIERS
        return led and word.label == "DATE" and phrase.after[0] not in ("of", "in")
    return "pointer" in phrase.slots or word.dep not in ("compound", "amod", "nmod")


def _is_sport(phrase: Phrase) -> bool:
    words = phrase.first.sentence.words
    place = phrase.first.index - words[0].index
    return any(word.lower in SPORT_WORDS for word in words[max(0, place - 30) : place + 30])


def _quarter(phrase: Phrase) -> bool:
    if phrase.slot("year", "year_pointer"):
        return True
    return not _is_sport(phrase) and phrase.after[0] not in ("final", "finals", "century", "&")


def _half(phrase: Phrase) -> bool:
    if "year" in phrase.text or "year" in phrase.slots:
        return True
    is_bare = phrase.after[0] not in ("of", "hour") and "half_number" not in phrase.slots
    return is_bare and phrase.last.label == "DATE" and not _is_sport(phrase)


def _decade(phrase: Phrase) -> bool:
    if phrase.slots["decade"][:4].isdigit():
        return phrase.text.startswith("the") or phrase.last.label == "DATE"
    return phrase.text.startswith(("the", "'")) and phrase.before[-1] != "into"


def _century(phrase: Phrase) -> bool:
    return phrase.after[0] != "fox"


def _year(phrase: Phrase) -> bool:
    word, year = phrase.first, int(phrase.slots["year"])
    lead = phrase.before[-1]
    if lead in QUANTITY_SIGNS or _counts_something(phrase) or phrase.after[0] in ("gmt", "utc"):
        return False
    if not word.text.removeprefix("mid-")[0].isdigit():
        return lead == "-" and phrase.before[-2] in ("pre", "post", "end", "mid", "early", "late")
    counts = word.dep == "nummod" and word.head is not None and word.head.tag == "NNS"
    if lead in YEAR_LEADS:
        return year >= 1800 or not counts
    if not 1800 <= year <= 2100:
        return word.label == "DATE" and lead in TIME_PREPOSITIONS and not counts
    if counts and word.head and lead not in DETERMINERS and lead != "'s":
        return word.label == "DATE" and not (word.head.dep == "dobj" and year % 50 == 0)
    previous = phrase.neighbour(-1)
    if previous and previous.tag == "NNP" and previous.lower not in WEEKDAYS:
        return word.label == "DATE" and word.head is not previous  # "Windows 2000"
    return word.label not in ("MONEY", "QUANTITY", "PERCENT", "PRODUCT")


def _spelt_year(phrase: Phrase) -> bool:
    if phrase.text.startswith("nineteen"):
        return True
    return phrase.before[-1] in YEAR_LEADS and phrase.head.dep == "pobj"


def _pointed(phrase: Phrase) -> bool:
    pointer, unit = phrase.slots["pointer"], phrase.slots["calendar_unit"]
    if phrase.text.startswith(("the last", "the past")):
        return unit in ("weekend", "quarter", "century") and phrase.after[0] != "of"
    if pointer in ("the next", "next", "coming") and unit in ("decade", "century"):
        return phrase.before[-1] not in ("over", "within", "for", "in")
    if pointer == "the next" and phrase.before[-1] in ("over", "within", "for", "in"):
        return False
    return not (pointer == "that" and phrase.first.dep == "mark")


def _the_unit(phrase: Phrase) -> bool:
    unit = phrase.slots["calendar_unit"]
    if unit not in BUSINESS_UNITS or phrase.after[0] in ("of", "-", "after", "before"):
        return False
    if phrase.last.text.istitle() or phrase.last.dep == "compound":
        return False
    return unit in ("weekend", "quarter", "year") or phrase.before[-1] in TIME_PREPOSITIONS


def _period(phrase: Phrase) -> bool:
    return phrase.slots["pointer"] in ("latest", "current", "most recent")


def _offset(phrase: Phrase) -> bool:
    direction = phrase.slots["direction"]
    if direction == "ago":
        return True
    if direction in ("earlier", "later", "previously") or " " in direction:
        return phrase.after[0] != "than" and (
            "calendar_unit" not in phrase.slots or phrase.before[-1] not in TIME_MODIFIERS
        )
    # "two days before the vote" is a duration; "two days before." is a date.
    is_bare = phrase.after[0] in CLOSERS - {"and", "or", '"'} or not phrase.after[0]
    return (is_bare or direction.startswith("afterward")) and phrase.before[-1] != "for"


def _duration(phrase: Phrase) -> bool:
    unit, count = phrase.slots["unit"], phrase.slots.get("count", "")
    following = phrase.after[1] if phrase.after[0] == "-" else phrase.after[0]
    if following in ("old", "olds", "older", "younger") or phrase.before[-1] in AGE_LEADS:
        return False
    if phrase.after[:2] == ["of", "age"] or phrase.before[-1] in QUANTITY_SIGNS:
        return False
    if unit == "second":
        return count not in ARTICLES and phrase.last.tag == "NN"
    if unit in ("quarter", "quarters"):
        return following != "of" and count not in ("a", "one", "three") and not _is_sport(phrase)
    if count in ARTICLES:
        return not _is_rate(phrase) and unit not in ("night", "weekend")
    return not (len(count) == 4 and count.isdigit() and not unit.endswith("s"))


def _is_rate(phrase: Phrase) -> bool:
    """As in "$5 a day" or "300 cars a month"."""
    previous = phrase.neighbour(-1)
    if previous is None or previous.lower in TIME_PREPOSITIONS:
        return False
    return previous.tag == "CD" or previous.lower in MEASURES or previous.tag == "NNS"


def _units(phrase: Phrase) -> bool:
    if phrase.slots["units"] in ("quarters", "seconds", "nights", "weekends", "secs", "mins"):
        return phrase.text.startswith(("recent", "coming", "the coming"))
    if phrase.after[0] in ("old", "-") or phrase.last.text.istitle():
        return False
    if " " in phrase.text:
        return True
    return not phrase.last.children_by("det", "poss", "amod", "compound", "nummod")


def _every(phrase: Phrase) -> bool:
    if "month" in phrase.slots:
        return not phrase.last.text.islower()
    return phrase.slots.get("unit") != "second" or phrase.last.tag == "NN"


def _frequency(phrase: Phrase) -> bool:
    return phrase.last.tag == "RB" and not phrase.last.text.istitle()


def _reference(phrase: Phrase) -> bool:
    if phrase.text in ("the past", "the future"):
        return phrase.last.tag == "NN" and phrase.last.dep == "pobj" and phrase.after[0] != "of"
    if phrase.text == "soon":
        return phrase.before[-1] not in ("as", "too") and phrase.after[0] != "after"
    return phrase.after[0] not in ("account", "that")


GUARDS: dict[str, Callable[[Phrase], bool]] = {
    "day": _day,
    "month_year": _month_year,
    "month": _month,
    "weekday": _weekday,
    "day_of_month": _day_of_month,
    "holiday": _holiday,
    "lone_part": _lone_part,
    "clock": _clock,
    "season": _season,
    "quarter": _quarter,
    "half": _half,
    "decade": _decade,
    "century": _century,
    "year": _year,
    "spelt_year": _spelt_year,
    "pointed": _pointed,
    "the_unit": _the_unit,
    "period": _period,
    "offset": _offset,
    "duration": _duration,
    "units": _units,
    "every": _every,
    "frequency": _frequency,
    "reference": _reference,
}

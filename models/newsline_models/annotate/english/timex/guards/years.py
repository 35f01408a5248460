"""Guards for years and their parts: "2000 jobs", "a fall", "scored in the first half"."""

from __future__ import annotations

from newsline_models.annotate.english.timex.guards.context import (
    QUANTITY_SIGNS,
    TIME_MODIFIERS,
    TIME_PREPOSITIONS,
    YEAR_LEADS,
    Guard,
    counts_something,
    is_sport,
    word_for,
)
from newsline_models.annotate.english.timex.lexicon import WEEKDAYS
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.lexicon.wordlists import wordset

DETERMINERS = wordset("the a an his her their its my your our")


def _season(phrase: Phrase) -> bool:
    word = word_for(phrase, "season")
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


def _quarter(phrase: Phrase) -> bool:
    if phrase.slot("year", "year_pointer"):
        return True
    return not is_sport(phrase) and phrase.after[0] not in ("final", "finals", "century", "&")


def _half(phrase: Phrase) -> bool:
    if "year" in phrase.text or "year" in phrase.slots:
        return True
    is_bare = phrase.after[0] not in ("of", "hour") and "half_number" not in phrase.slots
    return is_bare and phrase.last.label == "DATE" and not is_sport(phrase)


def _decade(phrase: Phrase) -> bool:
    if phrase.slots["decade"][:4].isdigit():
        return phrase.text.startswith("the") or phrase.last.label == "DATE"
    return phrase.text.startswith(("the", "'")) and phrase.before[-1] != "into"


def _century(phrase: Phrase) -> bool:
    return phrase.after[0] != "fox"


def _year(phrase: Phrase) -> bool:
    word, year = phrase.first, int(phrase.slots["year"])
    lead = phrase.before[-1]
    if lead in QUANTITY_SIGNS or counts_something(phrase) or phrase.after[0] in ("gmt", "utc"):
        return False
    if not word.text.removeprefix("mid-")[0].isdigit():
        return lead == "-" and phrase.before[-2] in ("pre", "post", "end", "mid", "early", "late")
    if lead == "-" and phrase.before[-2].isdigit() and len(phrase.before[-2]) == 3:
        return False  # a telephone number
    modifies = word.head is not None and word.head.is_noun and word.head.index > word.index
    if lead == "at" and not modifies:
        return False  # "closed at 2039", unlike "at 2019 levels"
    counts = word.dep == "nummod" and word.head is not None and word.head.tag == "NNS"
    if lead in YEAR_LEADS:
        return year >= 1800 or not counts
    if not 1800 <= year <= 2100:
        return word.label == "DATE" and lead in TIME_PREPOSITIONS and not counts
    if counts and word.head and lead not in DETERMINERS and lead != "'s":
        return word.label == "DATE" and not (word.head.dep == "dobj" and year % 50 == 0)
    previous = phrase.neighbour(-1)
    if previous and previous.tag == "NNP" and previous.lower not in WEEKDAYS:
        return word.label == "DATE" and modifies  # "Windows 2000"
    return word.label not in ("MONEY", "QUANTITY", "PERCENT", "PRODUCT")


def _spelt_year(phrase: Phrase) -> bool:
    if phrase.text.startswith("nineteen"):
        return True
    return phrase.before[-1] in YEAR_LEADS and phrase.head.dep == "pobj"


def _shorthand(phrase: Phrase) -> bool:
    return phrase.first is phrase.last and phrase.first.text.isupper()  # "1h30" is a length of time


def _era(phrase: Phrase) -> bool:
    is_capitals = word_for(phrase, "era").text.isupper()
    return is_capitals and phrase.before[-1] in TIME_PREPOSITIONS | YEAR_LEADS | {"around"}


GUARDS: dict[str, Guard] = {
    "season": _season,
    "quarter": _quarter,
    "shorthand": _shorthand,
    "era": _era,
    "half": _half,
    "decade": _decade,
    "century": _century,
    "year": _year,
    "spelt_year": _spelt_year,
}

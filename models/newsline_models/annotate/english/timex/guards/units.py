"""Guards for phrases built on a unit of time: "40 years old", "$5 a day", "a second try"."""

from __future__ import annotations

from newsline_models.annotate.english.timex.clauses import governing_verb
from newsline_models.annotate.english.timex.guards.context import (
    CLOSERS,
    MEASURES,
    QUANTITY_SIGNS,
    TIME_MODIFIERS,
    TIME_PREPOSITIONS,
    Guard,
    is_sport,
)
from newsline_models.annotate.english.timex.lexicon import MONTHS, SEASONS, UNITS, WEEKDAYS
from newsline_models.annotate.english.timex.numbers import amount
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.tense import tense_of
from newsline_models.lexicon.wordlists import wordset

AGE_LEADS = wordset("aged age ages")
AGE_ENDINGS = wordset("old olds older younger")
ARTICLES = wordset("a an")
SHIFTING = wordset("date go look push put reach roll set stretch turn")
BUSINESS_UNITS = wordset("weekend quarter year week month day")


def _pointed(phrase: Phrase) -> bool:
    pointer, unit = phrase.slots["pointer"], phrase.slots["calendar_unit"]
    if _is_title(phrase):
        return False
    if phrase.text.startswith(("the last", "the past")):
        return unit in ("weekend", "quarter") and phrase.after[0] != "of"
    if pointer in ("the next", "next", "coming") and unit in ("decade", "century"):
        return phrase.before[-1] not in ("over", "within", "for", "in")
    if pointer == "the next" and phrase.before[-1] in ("over", "within", "for", "in"):
        return False
    return not (pointer == "that" and phrase.first.dep == "mark")


def _is_title(phrase: Phrase) -> bool:
    """Whether the phrase is a title, such as the programme name "This Week"."""
    is_prose = any(word.text.islower() and word.is_verb for word in phrase.first.sentence.words)
    return is_prose and all(word.text.istitle() for word in phrase.words)


def _the_unit(phrase: Phrase) -> bool:
    unit = phrase.slots["calendar_unit"]
    if unit not in BUSINESS_UNITS or phrase.after[0] in ("of", "-", "after", "before"):
        return False
    if unit == "year" and phrase.after[0] in ("ended", "ending"):
        return False  # any twelve months, not a calendar year
    if phrase.last.text.istitle() or phrase.last.dep == "compound":
        return False
    if phrase.last.dep == "appos" or phrase.last.child("relcl"):
        return False  # "the year the war ended"
    return unit in ("weekend", "quarter", "year") or phrase.before[-1] in TIME_PREPOSITIONS


def _period(phrase: Phrase) -> bool:
    return phrase.slots["pointer"] in ("latest", "current", "most recent")


def _offset(phrase: Phrase) -> bool:
    direction = phrase.slots["direction"]
    if direction == "ago":
        return True
    if direction == "back":
        return _is_ago(phrase)
    if direction in ("earlier", "later", "previously") or " " in direction:
        return phrase.after[0] != "than" and (
            "calendar_unit" not in phrase.slots or phrase.before[-1] not in TIME_MODIFIERS
        )
    # "two days before the vote" is a duration; "two days before." is a date.
    is_bare = phrase.after[0] in CLOSERS - {"and", "or", '"'} or not phrase.after[0]
    return (is_bare or direction.startswith("afterward")) and phrase.before[-1] != "for"


def _is_ago(phrase: Phrase) -> bool:
    """Whether "back" means "ago", unlike in "set the project two years back" or "a day back"."""
    verb, following = governing_verb(phrase.head), phrase.neighbour(1)
    if "calendar_unit" in phrase.slots or phrase.after[0] in ("to", "-", "pay", "taxes", "rent"):
        return False
    if phrase.before[-1] in ("for", "first", "after") or (following and following.lower == "into"):
        return False
    return verb is None or (verb.lemma not in SHIFTING and not tense_of(phrase).is_future)


def _beyond(phrase: Phrase) -> bool:
    """Rejects "the week before last year's vote", where "last" belongs to the next word."""
    following = phrase.after[0]
    return not any(following in names for names in (UNITS, MONTHS, WEEKDAYS, SEASONS))


def _duration(phrase: Phrase) -> bool:
    unit, count = phrase.slots["unit"], phrase.slots.get("count", "")
    following = phrase.after[1] if phrase.after[0] == "-" else phrase.after[0]
    if following in AGE_ENDINGS or phrase.before[-1] in AGE_LEADS:
        return False
    if phrase.before[-1] in ("to", "or") and phrase.before[-3] in AGE_LEADS:
        return False
    if phrase.after[:2] == ["of", "age"] or phrase.before[-1] in QUANTITY_SIGNS:
        return False
    if unit == "second":
        return count not in ARTICLES and phrase.last.tag == "NN"
    if unit in ("quarter", "quarters"):
        is_fraction = phrase.text in ("a quarter", "one quarter", "three quarters")
        return following != "of" and not is_fraction and not is_sport(phrase)
    if count in ARTICLES:
        return not _is_rate(phrase) and not unit.endswith("s") and unit not in ("night", "weekend")
    return not (len(count) == 4 and count.isdigit() and not unit.endswith("s"))


def _lower_bound(phrase: Phrase) -> bool:
    is_age = phrase.before[-1] in AGE_LEADS or not AGE_ENDINGS.isdisjoint(phrase.after[:5])
    if is_age or phrase.before[-1] in QUANTITY_SIGNS or phrase.slots["count"] in ARTICLES:
        return False
    return phrase.slots["unit"].endswith("s") and amount(phrase.slots["count"]) < 1000


def _span(phrase: Phrase) -> bool:
    if phrase.text in ("the last minute", "the last second"):
        return False
    return not (phrase.slots["unit"] in ("minute", "quarter") and is_sport(phrase))


def _is_rate(phrase: Phrase) -> bool:
    """Whether the phrase is part of a rate, as in "$5 a day" or "300 cars a month"."""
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
    if phrase.text == "the moment":
        return phrase.before[-1] in ("at", "for") and not phrase.last.child("relcl", "prep")
    if phrase.text == "soon":
        return phrase.before[-1] not in ("as", "too") and phrase.after[0] != "after"
    return phrase.after[0] not in ("account", "that")


GUARDS: dict[str, Guard] = {
    "pointed": _pointed,
    "the_unit": _the_unit,
    "period": _period,
    "offset": _offset,
    "beyond": _beyond,
    "duration": _duration,
    "lower_bound": _lower_bound,
    "span": _span,
    "units": _units,
    "every": _every,
    "frequency": _frequency,
    "reference": _reference,
}

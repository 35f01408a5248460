"""Word lists and tests that the guards apply to the words around a phrase."""

from __future__ import annotations

from collections.abc import Callable

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.timex.lexicon import UNITS
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.lexicon.wordlists import wordset

Guard = Callable[[Phrase], bool]

TIME_PREPOSITIONS = wordset(
    "in on since until till by from before after during through throughout between for of to"
)
TIME_MODIFIERS = wordset("early late mid last next this earlier later")
YEAR_LEADS = wordset("in since until till during before after early late mid circa")
QUANTITY_SIGNS = wordset("$ £ € ¥ # no number flight room model version route resolution page")
MEASURES = wordset(
    """% percent per million billion trillion thousand hundred m bn k people dollars euros pounds
    yen points miles feet metres meters km kg tons tonnes acres times mhz ghz mb gb
    units jobs workers employees staff troops soldiers homes shares votes"""
)
SPORT_WORDS = wordset(
    """goal goals score scored scoring touchdown touchdowns yard yards halftime game match rebounds
    quarterback header penalty referee striker"""
)
CLOSERS = wordset(". , ; : ) \" ” '' and but or when while")


def word_for(phrase: Phrase, slot: str) -> Word:
    text = phrase.slots[slot].split()[0]
    return next((word for word in phrase.words if text in word.lower), phrase.last)


def counts_something(phrase: Phrase) -> bool:
    """Whether the phrase's final number is a quantity."""
    return phrase.last.text.isdigit() and (
        phrase.after[0] in MEASURES or (phrase.after[0] in UNITS and phrase.after[0][-1] == "s")
    )


def is_sport(phrase: Phrase) -> bool:
    words = phrase.first.sentence.words
    position = phrase.first.index - words[0].index
    return any(word.lower in SPORT_WORDS for word in words[max(0, position - 30) : position + 30])

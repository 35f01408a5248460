"""Finds the sums of money, percentages and counts in an event's clause."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal

from newsline_models.annotate.english.events.quantities import Quantity, quantities_in
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.timex.lexicon import UNITS
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records.annotation import Amount

# After these words a number is a label, a rank or an age: "No. 2", "chapter 11", "aged 40".
LABELLING = wordset(
    "# age aged ages article chapter class flight level model no no. number page phase route "
    "section series stage tier top type version"
)
NAME_LABELS = wordset("EVENT FAC LAW ORG PERSON PRODUCT WORK_OF_ART")
NOT_COUNTED = wordset("a.m. am half o'clock p.m. pm third thirds fifths tenths time times")
# These words may stand between a number and the thing counted: "900 more jobs".
MODIFIER_TAGS = wordset("CD HYPH JJ JJR JJS NN NNP NNPS VBG VBN")
PLURALS = wordset("aircraft crew personnel people police staff")
MEASURES = wordset("bpd bps ft gw gwh kg km kw kwh mph mw mwh twh")
# "3M" and "4K" are names, unlike "3m" and "40K". "2021" is a year, but "2000" may be a count.
NAME_OR_YEAR = re.compile(r"\d[A-Z]|(?:19|20)(?!00|50)\d\d")
MAX_MODIFIERS = 7


@dataclass(frozen=True)
class _Run:
    """Consecutive words of one sentence, and the text that they come from."""

    words: list[Word]
    source: str

    def overlapping(self, quantity: Quantity) -> list[Word]:
        return [w for w in self.words if w.end > quantity.start and w.start < quantity.end]


def amounts_in(words: Sequence[Word], document: Document, in_timex: Set[int]) -> tuple[Amount, ...]:
    """Returns the amounts among `words`, which must be in text order.

    A range gives an amount for each end, and both quote the whole range. `in_timex` holds the
    indexes of the words in time expressions, which are never counts.
    """
    found: list[Amount] = []
    for run in _runs(words, document):
        for quantity in quantities_in(run.source, run.words[0].start, run.words[-1].end):
            if quantity.unit:
                found += _amounts(
                    quantity, run.source[quantity.start : quantity.end], quantity.unit
                )
            else:
                found += _counts(quantity, run, document, in_timex)
    return tuple(dict.fromkeys(found))


def _runs(words: Sequence[Word], document: Document) -> Iterator[_Run]:
    start = 0
    for end, word in enumerate(words, start=1):
        if (
            end == len(words)
            or words[end].index != word.index + 1
            or words[end].sentence is not word.sentence
        ):
            yield _Run(list(words[start:end]), document.source(word.sentence.field))
            start = end


def _amounts(quantity: Quantity, text: str, unit: str) -> list[Amount]:
    return [Amount(text=text, value=float(value), unit=unit) for value in quantity.values]


def _counts(quantity: Quantity, run: _Run, document: Document, in_timex: Set[int]) -> list[Amount]:
    number = run.overlapping(quantity)
    if not number or (number[0].start, number[-1].end) != (quantity.start, quantity.end):
        return []  # part of a longer word, such as "COVID-19"
    if quantity.values == (Decimal(1),) or NAME_OR_YEAR.fullmatch(
        run.source, quantity.start, quantity.end
    ):
        return []
    if any(word.index in in_timex for word in number) or _is_label(number[0]):
        return []
    noun = _counted(number[-1], run.words[-1])
    if noun is None or noun.index in in_timex or noun.lower in NOT_COUNTED or noun.lower in UNITS:
        return []
    before = noun.neighbour(-1)
    is_compound = before is not None and before.lower in {"basis", "percentage", "square", "cubic"}
    unit = document.quote(before if before and is_compound else noun, noun)
    return _amounts(quantity, run.source[quantity.start : noun.end], unit)


def _is_label(number: Word) -> bool:
    """Whether the number is part of a name, as in "Model 3 cars" or "S&P 500 companies"."""
    before = number.neighbour(-1)
    if before is None:
        return False
    if before.lower in LABELLING or (before.text == "." and before.tag != "."):
        return not before.is_verb
    if before.text in {"-", "/"}:
        return before.end == number.start
    if not number.text.isdigit():
        return number.text.istitle() and number.label in NAME_LABELS
    if number.label in NAME_LABELS and not number.opens_name:
        return True
    is_name = before.tag in {"NNP", "NNPS", "CD"} or before.text[1:] != before.lower[1:]
    return is_name and not before.is_verb and before.dep not in {"dative", "dobj", "npadvmod"}


def _counted(number: Word, limit: Word) -> Word | None:
    """Returns the plural noun that the number counts: "workers" in "90 full-time workers"."""
    word = number.neighbour(1)
    if word is None or word.text == "-":
        return None  # "a 900-job cut", "the 12-member board"
    if word.lower == "of":  # "900 of its workers"
        owner = word.neighbour(1)
        word = owner.neighbour(1) if owner is not None and owner.tag == "PRP$" else None
    for _ in range(MAX_MODIFIERS):
        if word is None or word.index > limit.index:
            break
        following = word.neighbour(1)
        is_joined = following is not None and following.text == "-" and following.start == word.end
        if _is_plural(word) and not is_joined and not _modifies_plural(word):
            return word
        if word.lower in UNITS and not is_joined and word.lower != "day":
            break
        if word.tag not in MODIFIER_TAGS and not is_joined and not _is_plural(word):
            break
        word = following
    return None


def _is_plural(word: Word) -> bool:
    if word.tag == "NNS" or word.lower in PLURALS or word.lower in MEASURES:
        return True
    return word.tag in {"NNPS", "NNP"} and word.text.endswith("s") and word.dep != "compound"


def _modifies_plural(word: Word) -> bool:
    """Whether the noun only describes the next one, as in "sales jobs" or "staff members"."""
    following = word.neighbour(1)
    is_modifier = word.dep == "compound" and following is not None and word.head is following
    return is_modifier and following is not None and following.tag == "NNS"

"""The time expressions of an article."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from newsline_models.parsing.document import Document, Word
from newsline_models.records import TimexType

DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True)
class TimeExpression:
    """A TIMEX3. `date` is where a timeline puts it: YYYY, YYYY-MM, YYYY-MM-DD or None."""

    first: Word
    last: Word
    type: TimexType
    value: str
    date: str | None


def find_time_expressions(document: Document, published: date | None) -> list[TimeExpression]:
    """The expressions of the title and the text, in order and without overlaps."""
    found = []
    for word in document.words:
        if word.label == "DATE" and len(word.text) == 4 and word.text.isdecimal():
            found.append(TimeExpression(word, word, "DATE", word.text, word.text))
        elif published and (word.lower in DAYS or word.lower in WEEKDAYS):
            shift = DAYS.get(word.lower)
            if shift is None:
                shift = -((published.weekday() - WEEKDAYS.index(word.lower)) % 7)
            day = date.fromordinal(published.toordinal() + shift).isoformat()
            found.append(TimeExpression(word, word, "DATE", day, day))
    return found

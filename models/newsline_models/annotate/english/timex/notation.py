"""The grammar's notation: regular expressions over atoms (see `atoms.py`), with named slots.

`<month>` matches the pattern `SLOTS["month"]` and captures the text. A space also matches a hyphen,
and plain parentheses group without capturing. A pattern only matches whole atoms.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import count

from newsline_models.annotate.english.timex import lexicon, numbers
from newsline_models.annotate.english.timex.holidays import HOLIDAYS


def any_of(words: Iterable[str]) -> str:
    """Matches any of the words. Longer ones come first, so "christmas eve" beats "christmas"."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return "(" + "|".join(word.replace(".", r"\.") for word in ordered) + ")"


ONES = any_of(numbers.ONES)
FROM_TEN = f"({any_of(numbers.TENS)}( {ONES})?|{any_of(numbers.TEENS)})"
TO_99 = f"({FROM_TEN}|{ONES})"
SPELT_NUMBER = f"(({TO_99}|a) (hundred|thousand|dozen)(( and)? {TO_99})?|{TO_99})"
NUMBER = rf"(\d{{1,3}},\d{{3}}|\d{{1,4}}|{SPELT_NUMBER})"
ORDINAL = rf"(\d\d?(st|nd|rd|th)|((twenty|thirty) )?{any_of(numbers.ORDINALS)})"
DAY_NUMBER = r"(3[01]|[12]\d|0?[1-9])"
YEAR = r"(1\d|2[01])\d\d"
POINTERS = any_of({*lexicon.DEICTIC, *lexicon.ANAPHORIC})

SLOTS = {
    "year": YEAR,
    "short_year": r"\d\d",
    "spelt_year": f"nineteen ({FROM_TEN}|oh {ONES})|two thousand(( and)? {TO_99})?",
    "year_pointer": POINTERS,
    "month": any_of(lexicon.MONTHS),
    "end_month": any_of(lexicon.MONTHS),
    "month_number": "1[0-2]|0?[1-9]",
    "day": f"{DAY_NUMBER}(st|nd|rd|th)?",
    "ordinal_day": ORDINAL,
    "figures": r"\d\d?/\d\d?/(\d\d)?\d\d|\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d|\d\d?-\d\d?-\d{4}",
    "weekday": any_of(lexicon.FULL_WEEKDAYS),
    "short_weekday": any_of(lexicon.WEEKDAYS),
    "week_pointer": POINTERS,
    "month_pointer": POINTERS,
    "near_day": any_of(lexicon.NEAR_DAYS),
    "holiday": any_of(HOLIDAYS),
    "season": any_of(lexicon.SEASONS),
    "quarter": "first|second|third|fourth|final|1st|2nd|3rd|4th",
    "last_quarter": "last",
    "quarter_number": "[1-4]",
    "half": "first|second|1st|2nd|last|latter",
    "half_number": "[12]",
    "decade": rf"(1\d|20)\d0(s| 's)|' \d0s|\d0s|{any_of(lexicon.DECADES)}",
    "century": ORDINAL,
    "part": "morning|afternoon|evening|night|lunchtime|overnight",
    "clock": r"(2[0-4]|[01]?\d):[0-5]\d(:[0-5]\d)?",
    "hour": rf"(1[0-2]|0?[1-9])([:.][0-5]\d(:[0-5]\d)?)?|{ONES}|ten|eleven|twelve",
    "military": r"(2[0-3]|[01]\d)\.?[0-5]\d",
    "meridiem": "am|pm",
    "named_hour": any_of(lexicon.NAMED_HOURS),
    "pointer": POINTERS,
    "beyond": any_of(lexicon.BEYOND),
    "unit": any_of(lexicon.UNITS),
    "units": any_of(word for word in lexicon.UNITS if word.endswith("s") and len(word) > 3),
    "calendar_unit": "day|weekend|week|month|quarter|year|decade|century",
    "count": rf"\d{{1,3}}\.\d\d?|\d\d? [1-3]/[2-4]|{NUMBER}( and a half)?|"
    + any_of(numbers.SMALL_AMOUNTS),
    "second_count": NUMBER + "|an?",
    "second_unit": "months?|weeks?|days?",
    "third_count": NUMBER + "|a",
    "third_unit": "weeks?|days?",
    "and_half": "and a half",
    "vague": "(a )?few|several|many|some|(tens|dozens|hundreds|thousands|millions|a number) of"
    r"|[\d.]+ [mb]illion",
    "direction": "ago|back|earlier|later|before|previously|prior|after(wards?)?"
    "|from (now|today)|on",
    "nth": "first|second|third|fourth|last|final",
    "nth_unit": "week|weekend|day",
    "shift": "ago|from",
    "reported": "quarter|period",
    "era": any_of(lexicon.ERAS),
    "era_year": r"[1-9]\d{0,3}",
    "other": "other",
    "frequency": any_of(lexicon.FREQUENCIES),
    "reference": any_of(lexicon.REFERENCES),
}


def compile_pattern(pattern: str, *, ending: str = "(?![^ -])") -> re.Pattern[str]:
    """Groups are named `slot__n`, since a pattern may use a slot in several of its branches."""
    serial = count()
    expanded = re.sub(
        r"<(\w+)>", lambda slot: f"(?P<{slot[1]}__{next(serial)}>{SLOTS[slot[1]]})", pattern
    )
    expanded = re.sub(r"(?<!\\)\((?!\?)", "(?:", expanded).replace(" ", "[ -]")
    return re.compile(f"[ -](?:{expanded}){ending}", re.ASCII)


def filled_slots(match: re.Match[str]) -> dict[str, str]:
    return {
        name.partition("__")[0]: text if name.startswith("figures") else text.replace("-", " ")
        for name, text in match.groupdict().items()
        if text
    }

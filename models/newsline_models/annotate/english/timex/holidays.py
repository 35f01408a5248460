"""The days on which holidays fall."""

from __future__ import annotations

from datetime import MAXYEAR, MINYEAR, date, timedelta

from dateutil.easter import easter

from newsline_models.annotate.english.timex.lexicon import spelt

FIXED = spelt(
    {
        "new year 's day|new years day": (1, 1),
        "valentine 's day": (2, 14),
        "st patrick 's day|st . patrick 's day": (3, 17),
        "may day": (5, 1),
        "the fourth of july": (7, 4),
        "halloween": (10, 31),
        "veterans day|armistice day": (11, 11),
        "christmas eve": (12, 24),
        "christmas|christmas day": (12, 25),
        "boxing day": (12, 26),
        "new year 's eve|new years eve": (12, 31),
    }
)
# (weekday, month, day): the holiday is the first such weekday (Monday is 0) on or after that date,
# as in the United States.
FLOATING = spelt(
    {
        "memorial day": (0, 5, 25),
        "labor day": (0, 9, 1),
        "thanksgiving|thanksgiving day": (3, 11, 22),
        "black friday": (4, 11, 23),
        "cyber monday": (0, 11, 26),
    }
)
DAYS_AFTER_EASTER = spelt(
    {"palm sunday": -7, "good friday": -2, "easter|easter sunday|easter day": 0, "easter monday": 1}
)
HOLIDAYS = frozenset({*FIXED, *FLOATING, *DAYS_AFTER_EASTER})


def holiday_in(name: str, year: int) -> date | None:
    if not MINYEAR <= year <= MAXYEAR:
        return None
    if name in FIXED:
        return date(year, *FIXED[name])
    if name in FLOATING:
        weekday, month, day = FLOATING[name]
        earliest = date(year, month, day)
        return earliest + timedelta((weekday - earliest.weekday()) % 7)
    sunday: date = easter(year)
    return sunday + timedelta(DAYS_AFTER_EASTER[name])

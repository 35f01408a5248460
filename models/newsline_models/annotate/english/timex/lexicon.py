"""The vocabulary of time expressions, with the meaning of each word."""

from __future__ import annotations

from typing import TypeVar

from newsline_models.lexicon.wordlists import wordset

T = TypeVar("T")


def spelt(meanings: dict[str, T]) -> dict[str, T]:
    """Expands keys that list several spellings, as in `"autumn|fall"`."""
    return {word: meaning for words, meaning in meanings.items() for word in words.split("|")}


def numbered(text: str, start: int) -> dict[str, int]:
    return spelt({words: number for number, words in enumerate(text.split(), start)})


MONTHS = numbered(
    """january|jan february|feb march|mar april|apr may june|jun july|jul august|aug
    september|sept|sep october|oct november|nov december|dec""",
    1,
)
WEEKDAYS = numbered(
    """monday|mon tuesday|tues|tue wednesday|wed thursday|thurs|thur|thu friday|fri saturday|sat
    sunday|sun""",
    1,
)
FULL_WEEKDAYS = frozenset(name for name in WEEKDAYS if name.endswith("day"))
# The month in which each season starts in the northern hemisphere.
SEASONS = spelt({"spring": 3, "summer": 6, "autumn|fall": 9, "winter": 12})
SEASON_CODES = {3: "SP", 6: "SU", 9: "FA", 12: "WI"}
DAY_PARTS = spelt(
    {"morning": "MO", "afternoon|lunchtime": "AF", "evening": "EV", "night|overnight|tonight": "NI"}
)
NEAR_DAYS = spelt(
    {
        "the day before yesterday": -2,
        "yesterday": -1,
        "today|tonight": 0,
        "tomorrow": 1,
        "the day after tomorrow": 2,
    }
)
ERAS = spelt({"ad|ce": "", "bc|bce": "BC"})
NAMED_HOURS = spelt({"noon|midday": "12:00", "midnight": "24:00"})
TIME_ZONES = wordset(
    """gmt utc bst cet cest eet et est edt ct cst cdt mt mst mdt pt pst pdt ist jst kst aest aedt
    hkt sgt msk sast eastern central pacific local"""
)
UNITS = spelt(
    {
        "second|seconds|secs": "second",
        "minute|minutes|min|mins": "minute",
        "hour|hours|hr|hrs": "hour",
        "day|days|night|nights": "day",
        "week|weeks": "week",
        "weekend|weekends": "weekend",
        "fortnight|fortnights": "fortnight",
        "month|months": "month",
        "quarter|quarters": "quarter",
        "year|years|yr|yrs": "year",
        "decade|decades": "decade",
        "century|centuries": "century",
        "millennium|millennia": "millennium",
    }
)
DECADES = numbered("twenties thirties forties fifties sixties seventies eighties nineties", 2)
FREQUENCIES = spelt(
    {
        "hourly": "PT1H",
        "daily": "P1D",
        "nightly": "XXXX-XX-XXTNI",
        "weekly": "P1W",
        "fortnightly|biweekly": "P2W",
        "monthly": "P1M",
        "quarterly": "P1Q",
        "semiannually|semi annually": "P6M",
        "annually|yearly": "P1Y",
    }
)
REFERENCES = spelt(
    {
        "now|right now|currently|current|nowadays|these days|presently|the moment": "PRESENT_REF",
        "recently|the past|lately": "PAST_REF",
        "long ago|long long ago|a long time ago|a long while ago|some time ago|sometime ago|"
        "a while ago|a short while ago|a short time ago|ages ago|a while back|some time back|"
        "a long time back": "PAST_REF",
        "the future|the near future|the foreseeable future|soon": "FUTURE_REF",
        "the near term|a later date": "FUTURE_REF",
    }
)

# Pointer words, with the number of steps that each moves. DEICTIC words count from the day of
# publication ("last week"), ANAPHORIC words from a date named earlier ("the following week").
DEICTIC = spelt(
    {
        "last|past|this past|latest|most recent": -1,
        "this|current|present": 0,
        "next|coming|this coming|upcoming": 1,
    }
)
# These follow their noun, and go one step further than "last" and "next": "the year before last".
BEYOND = {"before last": -1, "after next": 1}
ANAPHORIC = spelt(
    {"previous|preceding|prior": -1, "that|same|that same": 0, "following|the next|subsequent": 1}
)

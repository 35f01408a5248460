"""The ends of years and of the calendar, missing dates and odd text."""

import re
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsline_models.annotate.english.timex.grammar import CUE_WORDS
from newsline_models.lexicon.wordlists import wordset

TIMELINE_DATE = re.compile(r"\d{4}(-\d\d){0,2}")
FRAGMENTS = sorted(
    wordset(
        """the a of in on at to from and or last next this that following ago later earlier will
        was first final 31st 99th 0 00 1 29 30 2.5 1/2 9999 1000 2024 0000 '99 00s 24:00 31/31/31
        Q4 1H25 FY AD BC May February Monday two half million long ended , . - – ' 's ( ٣ ² İ"""
    ).union(*CUE_WORDS.values())
)
PHRASES = [
    "yesterday", "tomorrow night", "on Monday", "next Friday", "last week", "this weekend",
    "next month", "in December", "on February 29", "last winter", "next Easter", "on the 31st",
    "in the first quarter", "next year", "last century", "9999 years ago", "in 9999 years",
    "a week ago today", "a year ago today", "a week from Sunday", "in the '90s", "on 1/1/00",
    "in the last week of December", "from December to January", "the next day", "at midnight",
]  # fmt: skip


def is_on_the_calendar(day):
    return TIMELINE_DATE.fullmatch(day) and date.fromisoformat(f"{day}-01-01"[:10])


@pytest.mark.parametrize(
    ("published", "text", "expected"),
    [
        ("2026-01-01", "It shut on Monday.", "2025-12-29"),
        ("2026-01-03", "It shut on December 30.", "2025-12-30"),
        ("2026-01-03", "It shut last month.", "2025-12"),
        ("2025-12-31", "It will shut tomorrow.", "2026-01-01"),
        ("2025-12-20", "It will shut on January 5.", "2026-01-05"),
        ("2024-12-31", "It shut this week.", "2025-W01"),
        ("2021-01-06", "It shut last week.", "2020-W53"),
        ("2024-03-01", "It shut yesterday.", "2024-02-29"),
        ("2023-03-01", "It shut yesterday.", "2023-02-28"),
        ("2026-06-01", "It shut on February 29.", "2024-02-29"),
        ("2026-06-01", "It will shut on February 29.", "2028-02-29"),
        ("2024-02-29", "It shut a year ago today.", "2023-02-28"),
    ],
)
def test_year_ends_and_leap_days_are_crossed(values, published, text, expected):
    assert values(text, date.fromisoformat(published)) == expected


@pytest.mark.parametrize(
    ("text", "value", "day"),
    [
        ("It shut yesterday.", "XXXX-XX-XX", None),
        ("It shut on Monday.", "XXXX-WXX-1", None),
        ("It shut on May 5.", "XXXX-05-05", None),
        ("It shut last year.", "XXXX", None),
        ("It shut two months ago.", "XXXX-XX", None),
        ("It shut on May 5, 2020.", "2020-05-05", "2020-05-05"),
    ],
)
def test_without_publication_only_stated_years_give_dates(expressions, text, value, day):
    assert [(found.value, found.date) for found in expressions(text, None)] == [(value, day)]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("It shut on February 30.", None),
        ("It shut on February 30, 2024.", "2024-02"),
        ("It shut on 29 February 2023.", "2023-02"),
        ("It shut on 31/31/2024.", None),
    ],
)
def test_an_impossible_day_keeps_at_most_its_month(expressions, text, day):
    assert [found.date for found in expressions(text)] == [day]


@pytest.mark.parametrize("published", [date.min, date.max])
@pytest.mark.parametrize("verb", ["shut", "will shut"])
def test_dates_stay_within_the_supported_years(expressions, published, verb):
    found = expressions(" ".join(f"It {verb} {phrase}." for phrase in PHRASES), published)
    assert len(found) >= len(PHRASES)
    assert all(is_on_the_calendar(each.date) for each in found if each.date)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    pieces=st.lists(st.sampled_from(FRAGMENTS + PHRASES) | st.text(max_size=4), max_size=25),
    joint=st.sampled_from([" ", " ", "-", "\n\n"]),
    published=st.none() | st.dates(),
)
def test_odd_text_gives_ordered_expressions_with_real_dates(expressions, pieces, joint, published):
    text = joint.join(pieces)
    found = expressions(text, published, title=text[:40])
    assert all(earlier.last.index < later.first.index for earlier, later in pairwise(found))
    assert all(is_on_the_calendar(each.date) for each in found if each.date)

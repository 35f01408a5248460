"""Offsets, durations and sets. Texts are published on Wednesday 12 March 2025."""

from datetime import date

import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It shut last week and will reopen next month.", "2025-W10 2025-04"),
        ("It reopened over the weekend.", "2025-W10-WE"),
        ("It will reopen this weekend.", "2025-W11-WE"),
        ("She joined two decades ago.", "2005"),
        ("It will expire in 90 days.", "2025-06-10"),
        ("It will be ready in two weeks' time.", "2025-W13"),
        ("They died out 66 million years ago.", "PAST_REF"),
        ("It was built 4,000 years ago.", "PAST_REF"),
        ("One day we will win.", "FUTURE_REF"),
        ("It is now profitable.", "PRESENT_REF"),
    ],
)
def test_offsets_count_from_publication(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They met on Monday. The next day, they signed.", "2025-03-10 2025-03-11"),
        ("It opened in 2004. Two years later it moved.", "2004 2006"),
        ("It opened in 2004. The following March it moved.", "2004 2005-03"),
        ("It opened in 2004. Three days later it burned down.", "2004 XXXX-XX-XX"),
        ("Fourth-quarter profit rose from a year earlier.", "2024-Q4 2023-Q4"),
    ],
)
def test_offsets_count_from_the_previous_date_in_the_text(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He was jailed for 12 years.", "P12Y"),
        ("They built it in two weeks.", "P2W"),
        ("It lasted a year and a half.", "P18M"),
        ("It lasted half an hour.", "PT30M"),
        ("He won in 9.58 seconds.", "PT9.58S"),
        ("It takes two to three weeks.", "P2W P3W"),
        ("Prices will fall in the coming months.", "PXM"),
        ("It ended a decades-long feud and a week-long strike.", "PXDE P1W"),
        ("Sales rose in the year ended Jan. 31.", "P1Y 2025-01-31"),
    ],
)
def test_durations_keep_their_unit(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It meets every two weeks.", "P2W"),
        ("It meets every May.", "XXXX-05"),
        ("It meets on Fridays.", "XXXX-WXX-5"),
        ("It opens each morning.", "XXXX-XX-XXTMO"),
        ("It is paid monthly.", "P1M"),
    ],
)
def test_a_sets_value_is_its_frequency(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "kind", "day"),
    [
        ("It shut at 9 a.m. on Monday.", "TIME", "2025-03-10"),
        ("It shut last week.", "DATE", "2025-03"),
        ("It shut in the third quarter of 2023.", "DATE", "2023"),
        ("It shut in the 1990s.", "DATE", None),
        ("It shut for two days.", "DURATION", None),
        ("It shuts every winter.", "SET", None),
    ],
)
def test_a_timeline_gets_a_day_a_month_a_year_or_nothing(expressions, text, kind, day):
    assert [(found.type, found.date) for found in expressions(text)] == [(kind, day)]


@pytest.mark.parametrize(
    ("day", "month"), [(date(2019, 1, 7), "2019-01"), (date(2025, 8, 5), "2025-07")]
)
def test_a_week_belongs_to_the_month_of_most_of_its_working_days(expressions, day, month):
    assert [found.date for found in expressions("It shut last week.", day)] == [month]

"""Named times. Texts are published on Wednesday 12 March 2025."""

import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The mill closed on Friday.", "2025-03-07"),
        ("The mill will close on Monday.", "2025-03-17"),
        ("The mill closed on Wednesday.", "2025-03-12"),
        ("The funeral is on Saturday.", "2025-03-15"),
        ("The union has scheduled a vote on Thursday.", "2025-03-13"),
        ("The court has given the firm until Monday to pay.", "2025-03-17"),
        ("Until Tuesday, the police had not named him.", "2025-03-11"),
        ("Neither she nor her lawyer could be reached on Tuesday.", "2025-03-11"),
        ("Results are due Thursday.", "2025-03-13"),
        ("The hearing was postponed until Monday.", "2025-03-17"),
        ("The firm will cut jobs, it said Tuesday.", "2025-03-11"),
        ("The firm will cut jobs, according to a filing on Monday.", "2025-03-10"),
        ("Monday's crash killed four people.", "2025-03-10"),
        ("Sunday's election will decide the coalition.", "2025-03-16"),
        ("Investors await Friday's jobs report.", "2025-03-14"),
        ("The mill closed in November.", "2024-11"),
        ("The mill will close in January.", "2026-01"),
        ("It was sold last March and will list next March.", "2024-03 2026-03"),
        ("Crude for delivery in April rose.", "2025-04"),
        ("Unions have called a strike on March 20.", "2025-03-20"),
        ("He was upbeat about a deal at the March 20 summit.", "2025-03-20"),
        ("The firm closed its mill on March 20.", "2024-03-20"),
        ("It was sold last Oct. 23.", "2024-10-23"),
        ("Last May 30 workers left.", "2024-05"),
        ("It opened in 2004. He said that February was weak.", "2004 2025-02"),
        ("She lost her seat in April's election.", "2024-04"),
        ("Shares neared the record high set on Aug. 6.", "2024-08-06"),
        ("Parliament voted to hold elections on May 18.", "2025-05-18"),
    ],
)
def test_a_weekday_or_month_follows_the_tense(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It opened on the 5th of March, 2021.", "2021-03-05"),
        ("It opened on Tues., Mar. 4.", "2025-03-04"),
        ("It opened on 03/04/2024 and shut on 31/01/2025.", "2024-03-04 2025-01-31"),
        ("It opened on 5.6.2023.", "2023-06-05"),
        ("It opened on 2023-06-05.", "2023-06-05"),
        ("It opened on Christmas Eve and shut on Good Friday 2024.", "2024-12-24 2024-03-29"),
        ("It opened on the first Monday of February.", "2025-02-03"),
        ("It opened on the last Friday of last month.", "2025-02-28"),
        ("It opened a week ago today.", "2025-03-05"),
        ("It will open a week from Monday.", "2025-03-24"),
        ("It fell on Friday, the fourth decline in a row.", "2025-03-07"),
        ("In October the 23 members met.", "2024-10"),
        ("In October the 23rd regiment left.", "2024-10"),
        ("It opened on October the 23rd.", "2024-10-23"),
        ("PARIS, March 13 (AFP) - The mill closed.", "2025-03-13"),
    ],
)
def test_days_are_read_in_any_usual_spelling(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It began at 2.30am on Saturday.", "2025-03-08T02:30"),
        ("Polls will close at 8 p.m. ET.", "2025-03-12T20:00"),
        ("It ended at 12 a.m. on Monday.", "2025-03-10T00:00"),
        ("It will end at noon tomorrow.", "2025-03-13T12:00"),
        ("He died last night.", "2025-03-11TNI"),
        ("It shut at 8: 12 PM on Monday.", "2025-03-10T20:12"),
        ("The storm hit overnight Monday.", "2025-03-10TNI"),
        ("It rose at 6 p.m. (2300 GMT) on Monday.", "2025-03-10T18:00 2025-03-10T23:00 2025-03-10"),
    ],
)
def test_times_of_day_join_their_day(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It will launch this fall.", "2025-FA"),
        ("It launched in summer 2023.", "2023-SU"),
        ("Sales rose in the fourth quarter.", "2024-Q4"),
        ("The deal will close in the third quarter of the year.", "2025-Q3"),
        ("Sales rose in Q4 FY2024 and 1H23.", "2024-Q4 2023-H1"),
        ("It launched in the first week of March.", "2025-W10"),
        ("It grew in the 1990s.", "199"),
        ("It was built in the 19th century.", "18"),
        ("Rome fell in 476 AD, long after 44 BC.", "0476 BC0044"),
    ],
)
def test_longer_periods_have_their_own_values(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was shut from March to May 2019.", "2019-03 2019-05"),
        ("Talks will run between 28 December and 3 January.", "2025-12-28 2026-01-03"),
        ("Talks ran from Monday to Wednesday.", "2025-03-10 2025-03-12"),
        ("It bought shares from Jan. 14 to Monday.", "2025-01-14 2025-03-10"),
        ("Talks ran on June 3-5, 2022.", "2022-06-03"),
        ("It was shut in December and January.", "2024-12 2025-01"),
    ],
)
def test_the_ends_of_a_range_share_a_year(values, text, expected):
    assert values(text) == expected

"""Less common forms of dates. Texts are published on Wednesday 12 March 2025."""

from datetime import date

import pytest


@pytest.mark.parametrize(
    ("time", "value"),
    [
        ("two years and four months ago", "2022-11"),
        ("a year and a month ago", "2024-02"),
        ("2 years, 3 months ago", "2022-12"),
        ("two weeks and three days ago", "2025-02-23"),
        ("one year, two months and five days ago", "2024-01-07"),
        ("five years back", "2020"),
        ("a couple of months back", "2025-01"),
        ("ten days back", "2025-03-02"),
        ("a few years back", "PAST_REF"),
        ("a long time ago", "PAST_REF"),
        ("not long ago", "PAST_REF"),
        ("a while back", "PAST_REF"),
        ("ages ago", "PAST_REF"),
        ("the week before last", "2025-W09"),
        ("in the quarter before last", "2024-Q3"),
        ("the Friday before last", "2025-02-28"),
        ("the night before last", "2025-03-10TNI"),
        ("the summer before last", "2023-SU"),
        ("the October before last", "2023-10"),
        ("on 30 January-3 February", "2025-01-30"),
        ("on 29 June – 12 July 2022", "2022-06-29"),
        ("on 30th December-2nd January 2021", "2020-12-30"),
        ("on 2016 Sept. 8", "2016-09-08"),
        ("on 2011-Oct-05", "2011-10-05"),
        ("on 2018, June 21st", "2018-06-21"),
        ("in 2017, on 9 August", "2017-08-09"),
        ("in 2017 on August 9", "2017-08-09"),
        ("in 2020, in July", "2020-07"),
        ("last year, on January 6", "2024-01-06"),
        ("on June 7,2019", "2019-06-07"),
        ("on Oct.17,2019", "2019-10-17"),
    ],
)
def test_a_past_time_is_one_expression(values, time, value):
    assert values(f"Orsk Bank closed the branch {time}.") == value


@pytest.mark.parametrize(
    ("time", "value"),
    [
        ("the year after next", "2027"),
        ("at a later date", "FUTURE_REF"),
        ("in the near term", "FUTURE_REF"),
        ("the week after next", "2025-W13"),
        ("the Monday after next", "2025-03-24"),
        ("on 30 May-1 June", "2025-05-30"),
        ("two years and two months from now", "2027-05"),
    ],
)
def test_a_future_time_is_one_expression(values, time, value):
    assert values(f"Orsk Bank will open the branch {time}.") == value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The fire set the project two years back.", "P2Y"),
        ("Orsk Bank, founded in 2011, on March 4 sold a branch.", "2011 2025-03-04"),
        ("It had its best day since 2011 on March 4.", "2011 2025-03-04"),
    ],
)
def test_lookalikes_keep_their_meaning(values, text, expected):
    assert values(text) == expected


def test_last_may_belong_to_the_next_word(values):
    assert values("It closed the week before last year's vote.").split()[-1] == "2024"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Orsk opened a branch in April 2012. In June, it was robbed. It closed in 2014.",
            "2012-04 2012-06 2014",
        ),
        (
            "Orsk sued on November 2, 2018. On February 5, Tarn replied. On May 6, a judge ruled. "
            "The appeal failed in 2020.",
            "2018-11-02 2019-02-05 2019-05-06 2020",
        ),
        ("Orsk sued Tarn in January 2015. Tarn settled in August.", "2015-01 2015-08"),
        ("Orsk opened it in June 2004 and sold it that November.", "2004-06 2004-11"),
        ("Orsk opened it in 2004 and sold it the following March.", "2004 2005-03"),
        ("In 2013, Orsk sold the branch on May 4.", "2013 2013-05-04"),
    ],
)
def test_a_date_within_a_history_takes_its_year(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Orsk was founded in 1998. In October, it sold a branch.",
        "Orsk, founded in May 1998, sold a branch in October.",
        "Orsk failed on Monday. It opened in May 1998. In October, it sold a branch.",
        "Orsk opened in 1998. In October, it sold a branch. It had bought the branch in 1999.",
    ],
)
def test_background_does_not_move_a_recent_month(values, text):
    assert "2024-10" in values(text).split()


def test_this_week_is_in_the_month_of_publication(expressions):
    (week,) = expressions("Orsk Bank closed a branch this week.", date(2025, 1, 3))
    assert (week.value, week.date) == ("2025-W01", "2025-01")

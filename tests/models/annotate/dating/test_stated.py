"""The event is the word after the asterisk. Texts are published on Wednesday 12 March 2025."""

import pytest

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.dating.stated import stated_times, vaguely_timed


@pytest.fixture(scope="module")
def find(parser):
    def run(function, marked):
        document, start = parser.parse("", marked.replace("*", "")), marked.index("*")
        analysis = analyse(document, "2025-03-12", {("text", start)})
        return analysis.triggers[0], function(document, analysis.expressions, {*analysis.triggers})

    return run


@pytest.fixture(scope="module")
def stated(find):
    def date(marked):
        word, times = find(stated_times, marked)
        return times[word].date if word in times else None

    return date


@pytest.mark.parametrize(
    "text",
    [
        "Orsk *posted a profit for the year ended June 30, 2024.",
        "Orsk *reported record sales for the three months ending January 31.",
        "Orsk *reported a loss for the three months to December 31.",
        "Orsk *reported a loss in the quarter that ended on December 28.",
        "Orsk *released its results for the fourth quarter of 2024.",
        "Orsk *filed its annual report for 2022.",
        "Orsk *restated its earnings for 2021 and 2022.",
        "Orsk *published its 2023 accounts.",
        "Orsk *reported fourth-quarter profit of $2 million.",
        "Orsk reported fourth-quarter *profit of $2 million.",
        "Orsk *posted a loss in the fourth quarter.",
        "Orsk *reported sales for February.",
        "Orsk *raised its forecast for 2025.",
        "Orsk *lowered its guidance for the 2026 financial year.",
        "Orsk *projected growth of 8 percent in 2025.",
        "Orsk *declared a dividend for 2024, payable on April 4.",
        "Orsk *raised rates for the second time this year.",
        "Sales *rose 4% compared with last year.",
        "Orsk has *cut 900 jobs since 2015.",
    ],
)
def test_a_period_is_not_the_day_of_the_act(stated, text):
    assert stated(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Orsk *delayed the vote until June 9.",
        "Orsk *postponed the vote to March 3.",
        "Orsk *moved the vote from April 2 to May 6.",
        "Orsk *pushed back the launch to 2026.",
        "Orsk has *scheduled a meeting for April 2.",
        "Orsk *extended its offer through April 30.",
        "The court *set a trial date of February 3, 2025.",
        "Orsk *appointed Ida Marsh president, effective March 1.",
        "Orsk *appointed Ida Marsh president with effect from 1 April.",
        "Orsk *hired Ida Marsh as president starting June 2.",
        "Orsk *promoted Ida Marsh to president as of May 1.",
        "Orsk *named Ida Marsh chair, starting in September.",
        "Orsk *named Ida Marsh banker of the year.",
        "Orsk *pledged to halve its emissions by 2030.",
        "Orsk *called a strike for Friday.",
        "Orsk has *announced a price rise on April 1.",
    ],
)
def test_a_target_is_not_the_day_of_the_act(stated, text):
    assert stated(text) is None


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Orsk on Monday *postponed the vote to May 14.", "2025-03-10"),
        ("Orsk postponed the *vote to May 14.", "2025-05-14"),
        ("The *vote is scheduled for April 2.", "2025-04-02"),
        ("Orsk *reported a loss for 2023 on February 6.", "2025-02-06"),
        ("Orsk *posted a loss in 2019.", "2019"),
        ("Orsk *closed two branches in the fourth quarter.", "2024"),
        ("Ida Marsh *resigned effective March 1.", "2025-03-01"),
        ("Orsk will *close the branch by 2027.", "2027"),
        ("In May 2020, Orsk shut a branch and *dismissed its staff.", "2020-05"),
        ("Next year, Orsk plans to *open a branch.", "2026"),
        ("Orsk agreed on March 3 to *sell the branch by June.", "2025-03-03"),
        ("Orsk's *purchase of Tarn closed on Friday.", "2025-03-07"),
        ("Last month, Orsk announced the *appointment of Ida Marsh.", "2025-02"),
        ("Orsk went *public in 2018.", "2018"),
        ("Fees have doubled since June 2021, when Orsk *bought Tarn.", "2021-06"),
        ("Orsk *fired its chief over the weekend.", "2025-03"),
    ],
)
def test_a_time_reaches_the_event_that_it_belongs_to(stated, text, date):
    assert stated(text) == date


@pytest.mark.parametrize(
    "text",
    [
        "Orsk said on Tuesday it would *close a branch.",
        "Orsk said on Tuesday it had *closed a branch.",
        "In May 2020, Orsk bought a branch and later *sold it.",
        "Orsk defended the *merger on Monday.",
    ],
)
def test_a_time_does_not_reach_an_event_of_another_time(stated, text):
    assert stated(text) is None


@pytest.mark.parametrize(
    ("text", "is_vague"),
    [
        ("Orsk *closed the branch long ago.", True),
        ("Orsk *closed the branch a few years back.", True),
        ("Orsk has *cut 900 jobs since 2015.", True),
        ("Its shares have *fallen the most since 2015.", False),
    ],
)
def test_some_times_place_an_event_without_dating_it(find, text, is_vague):
    word, vague = find(vaguely_timed, text)
    assert (word in vague) == is_vague


def test_an_opening_day_that_runs_into_a_name_dates_the_verb(stated):
    assert stated("On Monday Orsk Bank *bought a tanker.") == "2025-03-10"

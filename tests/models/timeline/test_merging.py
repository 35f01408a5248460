from itertools import permutations

import pytest

from newsline.methods import load_method
from streams.retellings import FIRM, article, told

DAY, NEXT_DAY, LATER = "2025-03-03", "2025-03-04", "2025-09-15"


def rows(*articles):
    return next(t.events for t in load_method().timelines(articles) if t.entity.name == FIRM)


def first(**fields):
    return article("first", DAY, told(DAY, **fields))


@pytest.mark.parametrize("date", ["2025", "2025-03", None])
def test_a_vague_or_undated_retelling_joins_the_dated_event(date):
    (alone,), (row,) = rows(first()), rows(first(), article("later", LATER, told(date, angle=10)))
    assert (row.id, row.date, row.date_basis, row.reports) == (alone.id, DAY, "stated", 2)
    assert (row.first_reported, row.last_reported) == (DAY, LATER)
    assert row.salience > alone.salience


def test_a_retelling_that_was_dated_on_its_own_day_takes_the_first_reports_date():
    later = article("later", LATER, told(LATER, stated=False))
    (row,) = rows(first(stated=False), later)
    assert (row.date, row.mention_count) == (DAY, 2)


def test_a_stated_date_beats_more_reports_of_an_inferred_one():
    guesses = [article(id_, NEXT_DAY, told(NEXT_DAY, stated=False)) for id_ in "ab"]
    (row,) = rows(article("c", "2025-03-05", told(DAY)), *guesses)
    assert (row.date, row.reports) == (DAY, 3)


def test_a_stated_year_beats_an_inferred_day_outside_it():
    (row,) = rows(
        first(stated=False), article("b", LATER, told(None)), article("c", LATER, told("2025"))
    )
    assert row.date == DAY
    (row,) = rows(first(stated=False), article("c", LATER, told("2019")))
    assert row.date == "2019"


def test_an_undated_retelling_never_bridges_two_dated_events():
    second = article("second", "2025-06-02", told("2025-06-02", angle=20))
    found = rows(first(), second, article("later", LATER, told(None, angle=15)))
    assert [(row.date, row.reports) for row in found] == [(DAY, 1), ("2025-06-02", 2)]


def test_a_plan_and_its_fulfilment_are_one_row_on_the_day_that_it_happened():
    plan = article("plan", DAY, told("2025-04", status="planned", summary="Orbix will buy"))
    done = article("done", "2025-05-06", told("2025-05-06", summary="Orbix bought"))
    (row,) = rows(plan, done)
    assert (row.date, row.status, row.summary) == ("2025-05-06", "happened", "Orbix bought")
    assert row.first_reported == DAY


@pytest.mark.parametrize(
    ("reports", "status"),
    [
        ([(DAY, "possible"), (DAY, "possible"), (DAY, "happened")], "possible"),
        ([(DAY, "happened"), (NEXT_DAY, "possible"), (NEXT_DAY, "possible")], "possible"),
        ([(DAY, "possible"), (DAY, "possible"), (NEXT_DAY, "happened")], "happened"),
        ([(DAY, "planned"), (DAY, "happened")], "happened"),
    ],
)
def test_the_status_is_a_vote_unless_a_later_report_says_that_it_happened(reports, status):
    each = (article(f"a{n}", day, told(DAY, status=own)) for n, (day, own) in enumerate(reports))
    assert [row.status for row in rows(*each)] == [status]


@pytest.mark.parametrize(
    ("published", "date", "expected"),
    [("2026-02-01", None, 1), ("2031-02-01", "2025", 1), ("2031-02-01", None, 2)],
)
def test_a_retelling_years_later_needs_a_date_to_find_its_event(published, date, expected):
    assert len(rows(first(), article("later", published, told(date)))) == expected


def test_a_plan_never_ties_two_events_together():
    plan = article("plan", DAY, told(DAY, status="planned"))
    done = (article(day, day, told(day)) for day in ("2025-05-06", LATER))
    assert [(row.date, row.reports) for row in rows(plan, *done)] == [("2025-05-06", 2), (LATER, 1)]


def test_a_plan_finds_its_fulfilment_in_the_next_year():
    plan = article("plan", "2024-11-05", told("2024-11-05", stated=False, status="planned"))
    assert [(row.date, row.status) for row in rows(plan, first())] == [(DAY, "happened")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"status": "negated"}),
        ({}, {"angle": 80}),
        ({"usd": 5}, {"usd": 900, "angle": 40}),
        ({"party": "Quillon"}, {"party": "Talmora", "angle": 40}),
    ],
    ids=["a denial", "another meaning", "another sum", "another party"],
)
def test_what_differs_stays_apart(one, other):
    later = {"words": "buy plant crane ship"}
    assert len(rows(first(), article("b", LATER, told(None, **later, angle=40)))) == 1
    assert len(rows(first(**one), article("b", LATER, told(None, **later, **other)))) == 2


def test_two_quarters_results_stay_apart_even_in_the_same_words():
    quarters = [article(day, day, told(day, stated=False, type="results")) for day in (DAY, LATER)]
    assert len(rows(*quarters)) == 2


def test_the_order_of_articles_changes_nothing():
    dates = [DAY, "2025-03", None, NEXT_DAY]
    each = [
        article(f"a{n}", LATER, told(d, stated=False, angle=25 * n)) for n, d in enumerate(dates)
    ]
    assert len({rows(*order) for order in permutations(each)}) == 1


def test_a_row_names_the_other_parties_and_its_amounts():
    (row,) = rows(first(party="Quillon", usd=5))
    assert [(one.id, one.name) for one in row.parties] == [("quillon", "Quillon")]
    assert [(one.value, one.unit) for one in row.amounts] == [(5, "USD")]
    assert (row.main, row.type) == (True, "deal")


def test_no_number_of_reports_makes_a_lesser_event_main():
    (row,) = rows(*(article(f"a{n}", DAY, told(DAY, salience=0.3)) for n in range(200)))
    assert (row.main, row.reports) == (False, 200)


def test_the_mentions_shown_include_the_one_that_the_summary_quotes():
    early = [article(f"a{n}", DAY, told(DAY)) for n in range(12)]
    (row,) = rows(*early, article("best", NEXT_DAY, told(DAY, salience=0.99, summary="Clearest")))
    assert (row.summary, len(row.mentions), row.mentions[-1].article) == ("Clearest", 10, "best")

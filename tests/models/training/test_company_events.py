import json
from datetime import date

import pytest

from newsline_models.training.choices import Choice, fit_choices
from newsline_models.training.company_events import CompanyEvent, read_company_events
from newsline_models.training.encoder.labels import LABELS


def event(earliest=None, latest=None):
    days = (one and date.fromisoformat(one) for one in (earliest, latest))
    return CompanyEvent("Orbix", "", "happened", *days, (("quillon",), ("buy", "acqui")), ("a",))


@pytest.mark.parametrize(
    ("summary", "expected"),
    [("Orbix acquires Quillon", True), ("Orbix buys a mill", False), ("Quillon's rebuy", False)],
)
def test_a_summary_needs_the_start_of_a_word_from_each_group(summary, expected):
    assert event().is_told_by(summary) is expected


@pytest.mark.parametrize(
    ("earliest", "latest", "right"),
    [
        ("2025-03-02", "2025-03-04", ["2025-03-03"]),
        ("2025-03-01", "2025-03-31", ["2025-03-03", "2025-03"]),
        ("2025-01-01", "2025-12-31", ["2025-03-03", "2025-04-01", "2025-03", "2025", None]),
    ],
)
def test_a_date_may_be_only_as_vague_as_its_label(earliest, latest, right):
    days = ["2025-03-03", "2025-04-01", "2025-03", "2025", "2024", None]
    assert list(filter(event(earliest, latest).is_dated_by, days)) == right


def test_the_encoders_first_stage_sees_no_article_of_the_company_labels():
    labelled = map(json.loads, LABELS.read_bytes().splitlines()[1:])
    held_out = {one["article"] for one in labelled if one.get("held_out")}
    assert set() < read_company_events().keys() <= held_out


def test_options_that_are_just_as_good_are_not_trained_against_each_other():
    weights = fit_choices([Choice([["a"], ["b"], ["c"]], 0, "one", also=[1])] * 20, "one", 1.0)
    assert weights["a"] == weights["b"] > 0 > weights["c"]

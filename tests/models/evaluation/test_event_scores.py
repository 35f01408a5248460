from types import SimpleNamespace

import pytest

from newsline_models.corpora.semeval import Row
from newsline_models.corpora.timeml import read_timeml
from newsline_models.evaluation.coreference import b_cubed
from newsline_models.evaluation.counts import Counts
from newsline_models.evaluation.events import score_events
from newsline_models.evaluation.merges import score_merges


def test_a_gold_event_is_matched_once_and_an_unmarked_title_is_not_scored():
    gold = read_timeml(
        b"<TimeML><TITLE>Mill shuts</TITLE>"
        b"<TEXT>It <EVENT>shut down</EVENT> and <EVENT>left</EVENT>.</TEXT></TimeML>",
        "a",
    )
    spans = [("title", 5, 10), ("text", 3, 7), ("text", 8, 12)]
    found = [SimpleNamespace(field=field, start=start, end=end) for field, start, end in spans]
    assert score_events(gold, found) == Counts(correct=1, predicted=2, gold=2)


def test_b_cubed_averages_over_mentions():
    score = b_cubed(["a", "a", "a", "b"], [(0, 1), (2, 3)])
    assert score.precision == pytest.approx((1 + 1 + 1 / 2 + 1 / 2) / 4)
    assert score.recall == pytest.approx((2 / 3 + 2 / 3 + 1 / 3 + 1) / 4)


def test_merges_are_counted_among_the_mentions_that_both_timelines_have():
    gold = [Row(1, "2025", ("a", "b", "c", "missed")), Row(1, "2025", ("d",))]
    found = [Row(1, "2025", ("b", "a", "extra")), Row(1, "2025", ("c", "d"))]
    assert score_merges(gold, found) == Counts(correct=1, predicted=2, gold=3)

"""Fails when the default method loses more than a point of F1 on the Airbus timelines."""

import pytest

from newsline.methods import load_method
from newsline.offline.evaluation import read_task, run_task, score_task

F1 = {"a": 34.8, "b": 43.8}  # these are only ever raised
TOLERANCE = 1.0


@pytest.mark.parametrize("track", F1)
def test_the_default_method_keeps_its_figure(shared, track):
    corpus = shared / "corpora" / "semeval2015" / "airbus"
    report = score_task(corpus / "gold", run_task(read_task(corpus, track), load_method()))
    assert report.total.f1 >= F1[track] - TOLERANCE

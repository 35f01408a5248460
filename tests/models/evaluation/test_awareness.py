import importlib.util
import random
import sys

import msgspec
import pytest

from newsline.offline.evaluation import Report
from newsline_models.corpora.semeval import Row, file_name, read_timeline, write_timeline
from newsline_models.evaluation.awareness import score_timeline
from streams.commands import Shell

ANCHORS = ("2004-XX-XX", "2006-01", "2006-01-XX", "2006-01-09", "2006-01-10", "XXXX-XX-XX")
MENTIONS = [f"{text}-{line}-{word}" for text in (9, 10) for line in (2, 11) for word in "abc"]


@pytest.fixture(scope="module")
def reference(shared):
    """The task's measure, implemented independently."""
    spec = importlib.util.spec_from_file_location("scorer", shared / "tools" / "score_timelines.py")
    module = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, spec.name, module)  # its dataclass looks itself up
        patch.setattr(sys, "dont_write_bytecode", True)
        spec.loader.exec_module(module)

    def tally(gold, system):
        counts = module.Tally()
        counts.add_folder(gold, system)
        return counts

    return tally


def random_rows(chance):
    """With repeated mentions, undated rows, and positions that contradict their anchors."""
    return [
        Row(
            chance.choice([0, 1, 2, 3, 9, 10, 11]),
            chance.choice(ANCHORS),
            tuple(chance.choices(MENTIONS, k=chance.randint(1, 3))),
        )
        for _ in range(chance.randint(0, 9))
    ]


def test_the_gold_timeline_scores_full_marks_and_an_empty_one_none():
    rows = [Row(1, "2006-01-09", ("1-2-a", "2-2-a")), Row(2, "2006-01-10", ("1-3-b",))]
    assert score_timeline(rows, rows).f1 == 1
    assert score_timeline(rows, []).f1 == 0


def test_counts_equal_the_reference_scorers_on_random_timelines(reference, tmp_path):
    chance = random.Random(0)
    gold, system = tmp_path / "gold", tmp_path / "system"
    gold.mkdir()
    system.mkdir()
    for _ in range(500):
        wanted = random_rows(chance)
        proposed = [row for row in wanted if chance.random() < 0.5] + random_rows(chance)
        (gold / "x.txt").write_text(write_timeline("X", wanted))
        (system / "x.txt").write_text(write_timeline("X", proposed))
        ours = score_timeline(read_timeline(gold / "x.txt"), read_timeline(system / "x.txt"))
        theirs = reference(gold, system)
        assert (ours.proposed.correct, ours.proposed.predicted) == (theirs.correct, theirs.proposed)
        assert (ours.wanted.correct, ours.wanted.gold) == (theirs.found, theirs.wanted)


@pytest.mark.parametrize("track", ["a", "b"])
def test_evaluate_prints_the_same_scores_as_the_reference_scorer(
    reference, shared, tmp_path, track
):
    corpus, out = shared / "corpora" / "semeval2015" / "airbus", tmp_path / "out"
    (report,) = Shell(tmp_path).json(
        "evaluate", corpus, "--track", track, "--out", out, kind=Report
    )

    def agrees(score, gold):
        expected = reference(gold, out).scores()
        return msgspec.structs.astuple(score) == pytest.approx(expected, abs=0.00501)

    assert report.total.f1 > 0
    assert agrees(report.total, corpus / "gold")
    assert len(report.entities) == 13
    for entity, score in report.entities.items():
        alone = tmp_path / entity
        alone.mkdir()
        (alone / file_name(entity)).write_bytes((corpus / "gold" / file_name(entity)).read_bytes())
        assert agrees(score, alone), entity

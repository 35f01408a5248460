import pytest

from newsline import InputError
from newsline.offline.evaluation import Score, read_task, score_task
from newsline_models.corpora.semeval import Row
from streams.commands import Shell

CLOSED = "1\t2009-01-05\t7-2-closed\n"


def write_text(corpus, created="2009-02-03", date_line="February 3 , 2009"):
    (corpus / "track_b" / "7_Plant.tml").write_text(
        f'<TimeML><DOCID>7</DOCID><DCT><TIMEX3 value="{created}"/></DCT><TEXT>'
        f'<s id="0">Car news</s><s id="1">{date_line}</s><s id="2">General Motors '
        '<EVENT eid="e1">closed</EVENT> a plant on January 5 , 2009 .</s></TEXT></TimeML>'
    )


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "cars"
    (folder / "track_b").mkdir(parents=True)
    (folder / "entities.txt").write_bytes(b"\xef\xbb\xbfGeneral Motors \r\n\r\nFTSE 100 index\r\n")
    write_text(folder)
    return folder


@pytest.fixture
def gold(corpus):
    (corpus / "gold").mkdir()
    (corpus / "gold" / "general_motors.txt").write_text(f"General Motros\n{CLOSED}")
    return corpus / "gold"


def test_without_gold_a_file_is_written_for_each_entity_despite_a_bad_date(corpus, tmp_path):
    write_text(corpus, created="03-02-2009")
    out = tmp_path / "new" / "out"
    done = Shell(tmp_path).run("evaluate", corpus, "--track", "b", "--out", out)
    assert done.stdout == ""
    assert "Warning: article 7: its creation time '03-02-2009'" in done.stderr
    assert {path.name: path.read_text() for path in out.iterdir()} == {
        "general_motors.txt": f"General Motors\n{CLOSED}",
        "ftse_100_index.txt": "FTSE 100 index\n",
    }


def test_gold_is_paired_by_its_file_name_and_not_its_first_line(corpus, gold, tmp_path):
    done = Shell(tmp_path).run("evaluate", corpus, "--track", "b")
    lines = [line.split() for line in done.stdout.splitlines()]
    assert lines[1] == ["General", "Motors", "100.00", "100.00", "100.00"]
    assert lines[-1] == ["Total", "100.00", "100.00", "100.00"]
    assert "FTSE 100 index is not scored" in done.stderr


def test_a_gold_timeline_of_no_listed_entity_lowers_recall(gold, caplog):
    (gold / "ford.txt").write_text(f"Ford\n{CLOSED}")
    report = score_task(gold, {"General Motors": [Row(1, "2009-01-05", ("7-2-closed",))]})
    assert report.total == Score(100, 50, 66.67)
    assert "ford.txt is named after no entity" in caplog.text


def test_the_gold_timelines_are_never_overwritten(corpus, gold, tmp_path):
    Shell(tmp_path).run("evaluate", corpus, "--track", "b", "--out", gold, status=2)
    assert (gold / "general_motors.txt").read_text().startswith("General Motros")


@pytest.mark.parametrize(
    ("date_line", "day"), [("February 03 , 2009", "2009-02-03"), ("03-02-2009", None), ("", None)]
)
def test_the_date_line_stands_in_for_an_unreadable_creation_time(corpus, date_line, day):
    write_text(corpus, "03-02-2009", date_line)
    (document,) = read_task(corpus, "b").documents
    assert document.article.published == day


def test_missing_input_is_reported(corpus):
    with pytest.raises(InputError, match="trucks: no such folder"):
        read_task(corpus / "trucks", "b")
    (corpus / "entities.txt").unlink()
    with pytest.raises(InputError, match=r"lacks track_a and entities\.txt"):
        read_task(corpus, "a")


@pytest.mark.parametrize(
    ("names", "message"),
    [("\n", "names no entity"), ("?\n", "is not a name"), ("C\nC++\n", "share one timeline file")],
)
def test_entities_that_can_have_no_file_are_refused(corpus, names, message):
    (corpus / "entities.txt").write_text(names)
    with pytest.raises(InputError, match=message):
        read_task(corpus, "b")

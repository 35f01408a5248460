import pytest

import newsline
from streams.commands import Shell

TABLE = "id;story;published\n1;Boeing closed a plant yesterday.;03/04/2025\n"
FLAGS = ["--field", "text=story", "--date-order", "dmy"]


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "a.csv").write_text(TABLE)
    return str(path)


@pytest.mark.parametrize(
    "command", [["ingest", "--dry-run"], ["annotate"], ["build", "--format", "json"]], ids=" ".join
)
def test_each_command_takes_both_flags(command, table, shell):
    assert "2025-04-03" in shell.run(*command, table, *FLAGS).stdout


def test_an_unknown_field_is_wrong_usage(table, shell):
    done = shell.run("ingest", table, "--dry-run", "--field", "story=text", status=2)
    assert "no field 'story'" in done.stderr


def test_build_takes_the_same_options_from_python(table):
    (timeline,) = newsline.build(table, fields={"text": "story"}, date_order="dmy")
    assert [event.date for event in timeline.events] == ["2025-04-02"]


def test_without_a_publication_date_only_full_dates_count():
    texts = ["Boeing closed a plant on March 3, 2024.", "Nokia opened a factory yesterday."]
    timelines = newsline.build({"text": text, "published": "2224-03-05"} for text in texts)
    dates = {one.entity.name: [event.date for event in one.events] for one in timelines}
    assert dates == {"Boeing": ["2024-03-03"], "Nokia": [None]}

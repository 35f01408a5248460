import csv

import pytest
from typer.testing import CliRunner

from newsline.cli import app
from streams.conveyor import guard_of
from streams.stories import closure, story, write_lines


def run(*arguments, status=0, **env):
    result = CliRunner().invoke(app, list(map(str, arguments)), env=env)
    assert result.exit_code == status, result.output
    return result.stdout


def test_build_and_timeline_filter_and_export_alike(conveyor, store, redis_address, tmp_path):
    articles = [closure(f"a{day}", day=day) for day in (1, 3, 5)] + [closure("m", "Intel", day=1)]
    guard_of(store).take_over()
    conveyor.feed(*articles)
    options = ["--format", "csv", "--from", "2025-03-02", "--to", "2025-03-04", "--text", "MILL"]
    options += ["--status", "happened", "--status", "planned", "--min-salience", "0.1"]
    options += ["--namespace", store.keys.namespace]
    built = run("build", write_lines(tmp_path / "a.jsonl", articles), *options)
    assert built == run("timeline", "Boeing", *options, NEWSLINE_REDIS=redis_address)
    (row,) = csv.DictReader(built.splitlines())
    assert (row["entity"], row["date"]) == ("Boeing", "2025-03-03")


def test_semeval_numbers_the_title_0_and_the_text_from_2(tmp_path):
    text = "LONDON (Reuters) - It was a cold day. Boeing closed its mill on March 3, 2025."
    path = write_lines(tmp_path / "a.jsonl", [story("7", text, title="Boeing hired 200 workers")])
    assert {"7-0-hired", "7-3-closed"} <= set(run("build", path, "--format", "semeval").split())


@pytest.mark.parametrize("command", ["build", "timeline"])
@pytest.mark.parametrize(
    "options",
    [
        "--format pdf",
        "--from March",
        "--to 2025-02-30",
        "--from 2025 --to 2024",
        "--status done",
        "--min-salience 2",
        "--min-salience nan",
    ],
)
def test_a_bad_filter_is_wrong_usage_before_any_work(command, options):
    assert run(command, "missing", *options.split(), status=2) == ""

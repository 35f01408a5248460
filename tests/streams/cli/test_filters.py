"""The filters of `timeline` and `build`, what a terminal shows, and the list of entities."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from newsline.cli import app, output
from newsline.offline import batch
from newsline_models.records import Timeline
from streams.constructed import HISTORY, VARNHOLT, event, put_history, put_timeline
from streams.conveyor import guard_of


@pytest.fixture
def env(store, redis_address):
    guard_of(store).take_over()
    put_history(store)
    return {"NEWSLINE_REDIS": redis_address, "NEWSLINE_NAMESPACE": store.keys.namespace}


@pytest.fixture
def run(env):
    def run(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), env=env)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(params=["timeline", "build"])
def show(request, run, monkeypatch, tmp_path):
    """Prints the same events with either command."""
    if request.param == "timeline":
        return lambda *options, **how: run("timeline", "VRNHT", *options, **how)
    monkeypatch.setattr(batch, "timelines", lambda *_: [Timeline(entity=VARNHOLT, events=HISTORY)])
    (tmp_path / "none.jsonl").touch()
    monkeypatch.setattr(batch, "histories", lambda articles: [])
    return lambda *options, **how: run("build", tmp_path / "none.jsonl", *options, **how)


def test_filters_combine_and_top_keeps_the_order_of_the_timeline(show):
    for options, expected in {
        "": "bid remark suit sale visit",
        "--main": "bid suit sale",
        "--top 2": "bid sale",
        "--type deal --type legal --top 2 --to 2025-03": "bid suit",
        "--with quillon-energy": "bid remark",
        "--with quillon-energy --main": "bid",
    }.items():
        events = json.loads(show("--format", "json", *options.split()).stdout)["events"]
        assert [one["id"] for one in events] == expected.split(), options
    assert "No event passes" in show("--with", "Nobody").stderr
    for options in ("--top 0", "--type merger", "--with ?", "--main --all"):
        show(*options.split(), status=2)


def test_a_terminal_shows_the_main_events_and_a_pipe_shows_all(show, monkeypatch):
    piped = show().stdout
    assert (piped.count("Something"), "--all" in piped) == (5, False)
    monkeypatch.setattr(output, "text_width", lambda: 100)
    assert show().stdout.splitlines() == [
        "Varnholt Steel  3 main events",
        "  2025-01     Something happened (bid) (1 source)",
        "  2025-03     Something happened (suit) (1 source)",
        "  2025-04     Something happened (sale) (1 source)",
        "  And 2 other events. Add --all to see every event.",
        "",
    ]
    assert show("--all").stdout == piped
    assert show("--top", 4).stdout.count("Something") == 4
    assert len(json.loads(show("--format", "json").stdout)["events"]) == 5


def test_a_timeline_without_main_events_shows_its_most_salient(run, store, monkeypatch):
    put_timeline(store, VARNHOLT, *(event(f"e{n}", salience=n / 10) for n in range(7)))
    monkeypatch.setattr(output, "text_width", lambda: 100)
    heading, *rows, rest = run("timeline", "Varnholt Works").stdout.strip().splitlines()
    assert heading == "Varnholt Steel  7 events, none of them main"
    assert [row.split("(")[1][:2] for row in rows] == ["e2", "e3", "e4", "e5", "e6"]
    assert "2 other events" in rest


def test_entities_show_their_kind_and_tickers(run):
    row = run("entities", "vrnht", "--kind", "organisation").stdout.splitlines()[1]
    assert row.split() == ["5", "1", "organisation", "Varnholt", "Steel", "(VRNHT)"]
    assert run("entities", "--kind", "person").stdout == ""
    run("entities", "--kind", "firm", status=2)


def test_looking_a_name_up_imports_no_numerical_library(env):
    command = [sys.executable, "-X", "importtime", "-m", "newsline", "timeline", "VRNHT"]
    done = subprocess.run([*command, "--with", "QLLNE"], env=env, capture_output=True, text=True)
    assert done.stdout.count("Something") == 2, done.stderr[-500:]
    assert not {"numpy", "spacy"} & set(done.stderr.split())

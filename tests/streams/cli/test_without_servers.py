import json
import re
import socket

import pytest
from typer.main import get_command

import newsline
from newsline import Article, Timeline
from newsline.cli import app
from newsline_models.corpora.timeml import read_timeml
from newsline_models.records import Annotation
from streams.commands import Shell, records
from streams.stories import closure, write_lines


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture
def sample(tmp_path):
    return write_lines(tmp_path / "a.jsonl", [closure(), [], closure("a2", "Microsoft")])


def test_build_reports_a_bad_line_processes_the_rest_and_fails(shell, sample):
    done = shell.run("build", sample, "--format", "json", "--namespace", "any", status=1)
    assert f"{sample}, line 2: an article is a JSON object" in done.stderr
    assert [one.entity.id for one in records(done.stdout, Timeline)] == ["boeing", "microsoft"]


def test_build_shows_the_named_entities_and_suggests_for_unknown_ones(shell, sample):
    text = sample.read_text().replace("[]\n", "")
    done = shell.run(
        "build", "-", "--entity", "Boeing", "--entity", "Microsft", stdin=text, status=1
    )
    assert done.stdout.startswith("Boeing  1 event\n  2025-03-03  ")
    assert "Microsoft" not in done.stdout
    assert "'Microsft'. Close matches: Microsoft." in done.stderr


def test_annotate_prints_one_annotation_per_line(shell, sample, annotate):
    printed = records(shell.run("annotate", sample, status=1).stdout, Annotation)
    assert printed == [annotate(closure()), annotate(closure("a2", "Microsoft"))]


def test_annotate_prints_one_timeml_document_after_another(shell):
    texts = ["Škoda closed a mill in 2019.\n<?xml \x9b", "Boeing hired 200 workers."]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    shell.env["PYTHONIOENCODING"] = "latin-1"
    printed = shell.run("annotate", "-", "--format", "timeml", stdin=lines).stdout
    documents = [
        read_timeml(part.encode(), "") for part in re.split(r"(?m)^(?=<\?xml)", printed)[1:]
    ]
    assert [document.article.text for document in documents] == texts
    assert [timex.attributes["value"] for timex in documents[0].tagged("TIMEX3")] == ["2019"]
    assert "\x9b" not in printed


def test_a_dry_run_prints_the_articles_as_they_would_be_sent(shell):
    done = shell.run("ingest", "-", "--dry-run", stdin='{"id": 1, "title": "A", "page": 2}')
    assert records(done.stdout, Article) == [Article(id="1", title="A")]


@pytest.mark.parametrize(
    "arguments",
    [
        ["build"],
        ["build", "-", "--method", "guess"],
        ["timeline", "Boeing", "--format", "pdf"],
        ["status", "--namespace", "a}b"],
        ["up", "--workers", "0"],
        ["evaluate", "."],
        ["train", ".", "--out", ".", "--only", "guess"],
        ["train", ".", "--out", ".", "--only", "lexicon", "--topics-from", "-"],
        ["retract", " "],
        ["subscribe", "?"],
    ],
    ids=" ".join,
)
def test_wrong_usage_exits_with_2(shell, arguments):
    assert "Usage" in shell.run(*arguments, status=2).stderr


@pytest.mark.parametrize("arguments", [["timeline", "Boeing"], ["ingest", "-"], ["worker"]])
def test_without_up_a_command_says_so_in_one_line(shell, arguments):
    (line,) = shell.run(*arguments, status=1).stderr.splitlines()
    assert "No `newsline up` is ready" in line


def test_an_unreachable_server_is_one_line_without_its_password(tmp_path):
    with socket.socket() as reserved:  # bound but not listening, so it refuses
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        shell = Shell(tmp_path, kafka=address, redis=f"redis://:hunter2@{address}")
        (redis,) = shell.run("entities", status=1).stderr.splitlines()
        (kafka,) = shell.run("retract", "a1", status=1).stderr.splitlines()
    assert f"Redis at redis://{address}" in redis
    assert "hunter2" not in redis
    assert f"Cannot reach Kafka at {address}" in kafka


def test_build_gives_the_timelines_of_a_watchlist(tmp_path):
    articles = [closure("a", "Varnholt Steel", 3), closure("b", "Tarn Metals", 5), closure("c")]
    (tmp_path / "names.txt").write_text("Varnholt | Varnholt Steel | Tarn Metals\nOrsk Bank\n")
    news = write_lines(tmp_path / "news.jsonl", articles)
    done = Shell(tmp_path).run(
        "build", news, "--watchlist", tmp_path / "names.txt", "--format", "json"
    )
    (timeline,) = records(done.stdout, Timeline)
    assert [event.date for event in timeline.events] == ["2025-03-03", "2025-03-05"]
    assert "No events for: Orsk Bank" in done.stderr
    aliases = {"Varnholt": ["Varnholt Steel", "Tarn Metals"]}
    assert newsline.build(articles, entities=aliases) == [timeline]


def test_the_help_lists_every_command(shell):
    listed = re.findall(r"^  ([a-z][a-z-]+)  ", shell.run("--help").stdout, re.MULTILINE)
    assert sorted(listed) == sorted(get_command(app).commands)


def test_an_unknown_stage_is_named_beside_the_known_ones(shell):
    done = shell.run("worker", "--stage", "link", "--stage", "parse", status=2)
    assert "annotate, link, attach, not 'parse'" in done.stderr

"""The annotator that docs/python.md shows, installed as a user's package would be."""

import re
from pathlib import Path

import pytest

from newsline import Timeline
from streams.conveyor import stored_timelines
from streams.stories import closure, story, write_lines

DOCS = Path(__file__).parents[3] / "docs" / "python.md"
FAULTY = """
class Faulty(Recalls):
    def annotate(self, article):
        (event,) = super().annotate(article).events
        return Annotation(article=article.id, events=(replace(event, date="March"),))
"""
ARTICLES = [
    story("a", "Prices rose. Brindlecove Foods recalled 900 pies. Nobody was ill."),
    story("b", "A baker erred. Brindlecove Foods recalled its pies.", source="Wire"),
    closure("c"),
]


@pytest.fixture
def articles(shell):
    (example,) = re.findall(r"```python\n(import re\n.*?)```", DOCS.read_text(), re.DOTALL)
    source = f"from msgspec.structs import replace\n{example}{FAULTY}"
    (shell.folder / "my_package.py").write_text(source)
    (metadata := shell.folder / "my_package-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: my-package\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(
        "[newsline.annotators]\nrecalls = my_package:Recalls\nfaulty = my_package:Faulty\n"
        "absent = my_package:Absent\n"
    )
    shell.env["PYTHONPATH"] = str(shell.folder)
    return write_lines(shell.folder / "articles.jsonl", ARTICLES)


def test_the_service_runs_it_and_equals_build(shell, store, articles):
    with shell.start("up", "--method", "recalls", until="ready"):
        shell.run("ingest", articles, "--wait")
        assert shell.json("status")[0]["fingerprint"].startswith("recalls:recalls.1/")
    (timeline,) = stored_timelines(store)
    assert [timeline] == shell.json("build", articles, "--method", "recalls", kind=Timeline)
    (event,) = timeline.events
    assert (timeline.entity.name, event.date) == ("Brindlecove Foods", "2025-03-10")
    assert [mention.sentence for mention in event.mentions] == [
        "Brindlecove Foods recalled 900 pies.",
        "Brindlecove Foods recalled its pies.",
    ]


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("faulty", "its date 'March' is not"),
        ("absent", "my_package:Absent"),
        ("unknown", "absent, faulty, recalls"),
    ],
)
def test_a_faulty_plugin_is_named(shell, articles, method, message):
    status = 2 if method == "unknown" else 1
    assert message in shell.run("build", articles, "--method", method, status=status).stderr

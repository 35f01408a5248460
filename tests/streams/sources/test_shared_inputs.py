"""Faults reported against similar tools, and publishers' own files. Neither is ours to ship."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from newsline.methods import load_method
from newsline.offline import batch
from newsline.sources.inputs import read_articles
from newsline.watching.edits import Draft
from newsline.watching.files import import_file

SHARED = Path(__file__).parents[4] / "shared"
pytestmark = pytest.mark.usefixtures("shared")

MILL = {"events": ("Varnholt Steel", "clos", "2025-03-10")}
# `events` is the entity, the start of the trigger, and the date of the one such event.
STATED = {
    "feed-01": {"published": [None], "events": ("Varnholt Steel", "clos", "2025-03-07")},
    "feed-02": {"published": ["2025-03-18T09:41:05"]},
    "feed-03": {"published": ["2025-03-14T08:12:00"]},
    "feed-05": {
        "published": ["2025-03-12T06:30:00+09:00"],
        "events": ("Varnholt Steel", "clos", "2025-03-12"),
    },
    "feed-07": {"published": ["2025-07-08T22:10:00-05:00"]},
    "feed-08": {
        "published": [None, "2025-03-11T10:00:00+00:00"],
        "events": ("Varnholt Steel", "clos", None),
        "warns": "implausible",
        "sources": 1,
    },
    "feed-09": {"events": ("Corvane Robotics", "rais", "2025-03-10")},
    "feed-10": {"events": ("Brindlecove Foods", "recall", "2025-03-05")},
    "feed-12": {"count": 2},
    "feed-14": {"quoted": "title", "events": ("Harl & Voss", "drop", "2025-03-10")},
    "feed-16": {"count": 2, "holds": "R&D centre"},
    "feed-17": {"count": 2, "entity": "Quillmere Bank", "lacks": "&"},
    "feed-18": {"count": 1},
    "feed-19": {"quoted": "title"},
    "feed-20": {"quoted": "title"},
    "feed-21": {"count": 3, "events": ("Corvane Robotics", "rais", "2025-03-10")},
    "article-01": MILL | {"published": ["2025-03-11"]},
    "article-02": MILL | {"published": ["2025-03-11T20:30:00-06:00"]},
    "article-04": MILL | {"published": ["2025-03-11"]},
    "article-06": MILL,
    "article-07": MILL | {"lacks": "Quillmere"},
    "article-08": MILL | {"holds": "“a hard choice”"},
    "article-09": MILL | {"lacks": "2019", "partial": [True]},
}


def listed(index):
    path = SHARED / index
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [pytest.param(row, id=row.get("id", row["file"])) for row in map(json.loads, lines)]


@pytest.mark.parametrize("case", listed("cases/inputs.jsonl"))
def test_a_case_gives_its_stated_result(case, annotate, caplog):
    stated = STATED[case["id"]]
    paths = [SHARED / "cases" / case[key] for key in ("file", "then_file") if key in case]
    articles = list(read_articles(paths, pytest.fail))
    assert list(read_articles(paths, pytest.fail)) == articles
    text = articles[0].text
    assert stated.get("holds", "") in text
    assert stated.get("lacks", "\ufffd") not in text
    assert len(set(text.split("\n\n"))) == len(text.split("\n\n"))
    assert stated.get("warns", "") in caplog.text
    for field in stated.keys() & {"published", "partial"}:
        assert [getattr(article, field) for article in articles] == stated[field]
    if "count" in stated:
        assert len({article.id for article in articles}) == stated["count"]
    if "quoted" in stated:
        assert f"Title is: {articles[0].title}." in case["expected"].replace(";", ".")
    newest = [annotate(history[0]) for history in batch.histories(articles)]
    timelines = {one.entity.name: one.events for one in batch.timelines(newest, (), load_method())}
    if "entity" in stated:
        assert timelines[stated["entity"]]
    if "events" in stated:
        entity, stem, day = stated["events"]
        events = [event for event in timelines[entity] if event.trigger.startswith(stem)]
        assert [(event.date, event.reports) for event in events] == [(day, 1)]
        assert {one.article for one in events[0].mentions} == {
            one.id for one in articles[: stated.get("sources")]
        }


@pytest.mark.parametrize("entry", listed("real/index.jsonl"))
def test_a_publishers_file_has_its_title_and_day(entry):
    articles = list(read_articles(SHARED / "real" / entry["file"], pytest.fail))
    assert all(article.title for article in articles)
    assert len({article.id for article in articles}) > len(articles) * 0.9
    assert list(read_articles(articles, pytest.fail)) == articles
    if "expected_title" in entry:
        assert articles[0].title == entry["expected_title"].strip()
        published = datetime.fromisoformat(articles[0].published)
        assert published.date() == datetime.fromisoformat(entry["expected_published"]).date()


SALE, RECALL = ("Norvex buys Talmora", "2025-03-12"), ("Quellin recalls kettles", "2025-01-20")
# For each fault: the titles and days to expect, and words that the text must or must not have.
FILES = {
    "archive-export": {"dated": [SALE, RECALL], "lacks": "words"},
    "caption": {"lacks": "Brantor"},
    "date-field-unknown": {"days": ["2025-03-12"]},
    "email-as-text": {"dated": [SALE], "holds": "million, ending"},
    "format-not-read": {"holds": "Norvex Corp. bought"},
    "front-matter": {"dated": [SALE], "lacks": "---"},
    "aggregator-feed": {"lacks": "Harbour Post"},
    "id-collision": {},
    "index-page": {"refused": "list of stories"},
    "jsonld-body": {"holds": "ninety days"},
    "live-blog": {"days": ["2025-03-12", "2025-03-11", "2025-03-10"]},
    "paywall": {"lacks": "Subscribe", "partial": True},
    "placeholder-text": {"dated": [SALE], "holds": "heater maker"},
    "related-stories": {"lacks": "Vellane"},
    "split-body": {"holds": "Brantor AG withdrew"},
    "wall-text": {"lacks": "Vendrix", "refused": "cookie"},
}


@pytest.mark.parametrize("case", listed("cases/files.jsonl"))
def test_a_file_as_people_get_it_gives_its_stated_result(case):
    path, refusals = SHARED / "cases" / case["file"], []
    if case["fault"].startswith("watchlist"):
        import_file(str(path), draft := Draft(), pytest.fail)
        assert [watch.name.split()[0] for watch in draft.watches] == [
            "Brantor",
            "Norvex",
            "Quellin",
        ]
        assert {one for watch in draft.watches for one in watch.aliases} <= {"Norvex Group", "NRVX"}
        return
    stated, articles = FILES[case["fault"]], list(read_articles(path, refusals.append))
    assert bool(articles) != bool(refusals)
    assert all(stated["refused"] in str(refusal) for refusal in refusals)
    assert len({article.id for article in articles}) == len(articles)
    text = " ".join(f"{article.title} {article.text}" for article in articles)
    assert stated.get("holds", "") in text and stated.get("lacks", "\ufffd") not in text
    dated = [(article.title, (article.published or "")[:10]) for article in articles]
    assert "dated" not in stated or dated == stated["dated"]
    assert "days" not in stated or [day for _, day in dated] == stated["days"]
    assert "partial" not in stated or articles[0].partial

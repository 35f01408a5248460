"""The records of news APIs, and data frames."""

from datetime import date

import pandas as pd
import polars as pl
import pytest

import newsline
from newsline.sources.inputs import read_articles

TITLE, TEXT = "Varnholt shuts mill", "Varnholt Steel closed its coastal mill on Monday."
MOMENT = "2025-03-12T09:00:00+00:00"


def read(*sources):
    return list(read_articles(sources, pytest.fail))


@pytest.mark.parametrize(
    "record",
    [
        {"title": TITLE, "seendate": "20250312T090000Z", "domain": "Wire"},
        {"headline": TITLE, "datetime": 1741770000, "source": "Wire"},
        {"title": f"{TITLE} - Wire", "providerPublishTime": 1741770000, "publisher": "Wire"},
        {
            "id": "y",
            "content": {"title": TITLE, "pubDate": MOMENT, "provider": {"displayName": "Wire"}},
        },
    ],
)
def test_a_providers_fields_are_known(record):
    (article,) = read(record)
    assert (article.title, article.published, article.source) == (TITLE, MOMENT, "Wire")


def test_gdelts_spaces_do_not_change_a_sum():
    record = {"title": "U . S . fines Varnholt $1 . 2 billion , or 4 % of 1 , 000 sales"}
    (article,) = read(record | {"seendate": "20250312T090000Z"})
    assert article.title == "U.S. fines Varnholt $1.2 billion, or 4% of 1,000 sales"


@pytest.mark.parametrize(
    ("extra", "name"),
    [
        ({"views": 1741770000, "first_seen": "2025-03-12"}, "first_seen"),
        ({"readTime": 4, "meta": {"created": 1741770000}}, "meta.created"),
        ({"Day": "03/04/2025"}, "Day"),
    ],
)
def test_an_unknown_date_field_is_named(extra, name, caplog):
    assert read({"text": TEXT} | extra)[0].published is None
    assert f"--field published={name})" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        "ONLY AVAILABLE IN PAID PLANS",
        "Only available in professional and corporate plans",
        "[Removed]",
        "Please enable JavaScript to view this site… [+70 chars]",
    ],
)
def test_a_placeholder_is_no_text(content):
    (article,) = read({"title": TITLE, "content": content, "description": TEXT})
    assert (article.text, article.partial) == (TEXT, True)


def test_a_story_about_cookies_is_kept_and_a_removed_one_is_left_out(caplog):
    story = {
        "title": "Varnholt drops tracking",
        "content": '"We use cookies no more," Varnholt said.',
    }
    removed = dict.fromkeys(("title", "content"), "[Removed]") | {"url": "https://gone.test"}
    assert [article.text for article in read(removed, story)] == [story["content"]]
    assert "1 article has been removed" in caplog.text


def test_an_unknown_text_field_is_named(caplog):
    assert read({"Headline": TITLE, "Desk": "Metals", "Story": TEXT})[0].text == ""
    assert "--field text=Story)" in caplog.text


def test_a_frame_is_no_list_of_names():
    with pytest.raises(newsline.InputError, match="one of its columns"):
        newsline.build(ROWS, entities=pd.DataFrame({"name": ["Boeing"]}))


ROWS = [
    {"id": 7, "date": date(2025, 3, 12), "title": None, "text": TEXT},
    {"id": None, "date": None, "title": "=Boeing paid $2 million to Varnholt Steel", "text": None},
]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS).convert_dtypes().set_index("date"),
        pd.DataFrame(ROWS).astype({"title": "category"}).set_index("id"),
        pl.DataFrame(ROWS),
        pl.LazyFrame(ROWS),
    ],
)
def test_a_frame_is_read_as_its_rows(frame):
    assert list(read_articles(frame, pytest.fail)) == read(frame) == read(*ROWS)


@pytest.mark.parametrize("library", [pd, pl])
def test_events_come_out_as_a_frame(library):
    timelines = newsline.build(library.DataFrame(ROWS))
    events = library.DataFrame(newsline.table(timelines))
    expected = [event for timeline in timelines for event in timeline.events]
    assert list(events["summary"]) == [event.summary for event in expected] != []
    assert list(events["main"]) == [event.main for event in expected]
    assert 2e6 in list(events["amount_value"])
    assert "summary" in library.DataFrame(newsline.table([])).columns

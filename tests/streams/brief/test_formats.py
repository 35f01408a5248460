import csv
import io
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import feedparser
import icalendar
import lxml.html
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import asdict, replace

from newsline import Brief, BriefEvent, Correction, EditedField, InputError
from newsline.delivery.brief.formats import write_brief
from newsline.delivery.brief.outline import outline_of
from newsline.delivery.brief.period import bound, time_zone
from newsline.delivery.brief.query import Query
from streams.constructed import event

HOSTILE = "=1+1 <script>x</script> [Tarn](https://other.test) *sold* `it` \x1b[31m"
EDITED = (EditedField(field="date", was="2025-03-01"),)
SOLD = event("sold", summary=HOSTILE, main=True, first_reported="2025-03-10", edited=EDITED)
SOLD = replace(SOLD, mentions=(replace(SOLD.mentions[0], url="https://news.example/a_(b)"),))
GONE = event("gone", summary="Tarn shut a mine", main=True)
BRIEF = Brief(
    events=(BriefEvent(**asdict(SOLD), entities=("tarn", "quillon")),),
    corrections=(
        Correction(
            kind="withdrawn",
            time="2025-03-11T08:00:00Z",
            by="source",
            entities=("tarn",),
            before=GONE,
            after=None,
        ),
    ),
    names={"tarn": "Tarn <b>", "quillon": "Quillon"},
    since="2025-03-09T00:00:00Z",
)
SHOWN = HOSTILE.replace(" \x1b", " ")


def written(form, **options):
    return write_brief(BRIEF, Query(), form, **options).decode()


def test_text_has_the_corrections_first_and_one_line_an_event():
    assert written("text").split("\n") == [
        "Brief  1 main event first reported since 9 March 2025, 00:00 (UTC).",
        "",
        "Corrected or withdrawn",
        "  Tarn <b>: Withdrawn after a source changed: “Tarn shut a mine” (3 March 2025)",
        "",
        "Reported on Monday, 10 March 2025",
        f"  Tarn <b>, Quillon: {SHOWN} (3 March 2025, date edited by a user, news.example)",
        "",
    ]


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_article_text_stays_text(form):
    source = written(form, outline=outline_of(BRIEF, Query(), "name"))
    page = lxml.html.fromstring(MarkdownIt().render(source) if form == "markdown" else source)
    assert SHOWN in page.text_content()
    assert [one.text for one in page.iter("h2")] == ["Corrected or withdrawn", "Tarn <b>"]
    assert [one.get("href") for one in page.iter("a")] == ["https://news.example/a_(b)"]
    assert not page.xpath("//script | //code | //em")


def test_csv_marks_edits_and_corrections_and_runs_no_formula():
    sold, gone = csv.DictReader(io.StringIO(written("csv")))
    assert (sold["summary"], sold["edited"]) == (f"'{SHOWN}", "date (was 2025-03-01)")
    assert (sold["correction"], gone["correction"]) == ("", "withdrawn")


def test_the_feed_and_the_calendar_are_valid():
    feed = feedparser.parse(written("atom", own_url="http://localhost/v1/brief?format=atom"))
    assert not feed.bozo
    assert ["Withdrawn" in one.title for one in feed.entries] == [True, False]
    (entry,) = icalendar.Calendar.from_ical(written("ical")).walk("VEVENT")
    assert entry["summary"] == f"[Tarn <b>, Quillon] {SHOWN} (edited)"


def test_a_feed_entry_keeps_its_id_when_its_event_gets_another():
    renamed = replace(BRIEF, events=(replace(BRIEF.events[0], id="merged"),))
    old, new = (feedparser.parse(write_brief(one, Query(), "atom")) for one in (BRIEF, renamed))
    assert old.entries[1].id == new.entries[1].id


@pytest.mark.parametrize(
    ("typed", "end", "expected"),
    [
        ("24h", False, "2025-03-29T12:00:00Z"),
        (" 3 Days ", False, "2025-03-27T12:00:00Z"),
        ("1.5w", False, "2025-03-20T00:00:00Z"),
        ("yesterday", False, "2025-03-28T23:00:00Z"),
        ("2025-03-30", True, "2025-03-30T21:59:59Z"),
        ("20250330", True, "2025-03-30T21:59:59Z"),
        ("2024-02", True, "2024-02-29T22:59:59Z"),
        ("2025-03-07 08:30", False, "2025-03-07T07:30:00Z"),
        ("2025-03-07T08:30:00 05:00", False, "2025-03-07T03:30:00Z"),
    ],
)
def test_times(typed, end, expected):
    now = datetime(2025, 3, 30, 12, tzinfo=UTC)
    assert bound(typed, now, ZoneInfo("Europe/Berlin"), end=end) == expected


@pytest.mark.parametrize("typed", ["24", "3 moons", "03/04/2025", "2025-02-30", "999999w", "-1d"])
def test_an_unclear_time_is_refused(typed):
    with pytest.raises(InputError, match="is not an age"):
        bound(typed, datetime.now(UTC), UTC, end=False)


def test_a_wrong_zone_gets_a_suggestion():
    with pytest.raises(InputError, match="Close matches: Europe/Berlin"):
        time_zone("Europe/Berln")

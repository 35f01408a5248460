import csv
import io
import json
from datetime import date
from typing import get_args

import feedparser
import icalendar
import lxml.html
import pytest
from msgspec.structs import replace

from newsline import Amount, EditedField, Entity, Event, Mention, Party, Timeline
from newsline.delivery.exports import Form, export
from newsline.delivery.exports.atom import MAX_ENTRIES, write_feed
from newsline.delivery.exports.wording import link
from streams import constructed

ROUGH = '<script>x("&")</script>\r\nEND:VEVENT\x1b[2J\x00\x85\u2028\uffff\u202e; a,b ]]> é'
CALMED = '<script>x("&")</script> END:VEVENT [2J ; a,b ]]> é'


def event(id_, day, status="happened", text="Acme closed a mill", **source):
    source = {"url": "https://news.example/1", "published": "2025-03-10T01:00:00+02:00", **source}
    words = dict.fromkeys(("title", "source", "sentence"), text)
    place = {"field": "text", "start": 5, "offset": 5, "sentence_number": 2}
    mention = Mention(article=f"doc {id_}", trigger="closed", **words, **place, **source)
    counts = {"reports": 1, "mention_count": 1, "salience": 0.5}
    told = {"trigger": "closed", "summary": text, "mentions": (mention,)}
    return Event(id=id_, date=day, date_basis="stated", status=status, **counts, **told)


def timeline(*events, name="Acme"):
    return Timeline(entity=Entity(id="acme", name=name), events=events)


VARIED = timeline(
    event("a", "2024"),
    event("b", "2024-02", "planned"),
    event("c", "2024-12-31", "negated"),
    event("d", "9999-12-31", "possible", published="9999-12-31T23:00:00-05:00"),
    event("e", None, published=None),
)
HOSTILE = timeline(event("h", "2025", text=ROUGH, url="javascript:x()"), name=ROUGH)


def rows(*timelines):
    return list(csv.DictReader(io.StringIO(export(timelines, "csv").decode(), newline="")))


def test_csv_has_one_header_and_says_how_exact_each_date_is():
    found = rows(VARIED, HOSTILE)
    assert [(row["date"], row["date_precision"], row["status"]) for row in found[:5]] == [
        ("2024", "year", "happened"),
        ("2024-02", "month", "planned"),
        ("2024-12-31", "day", "negated"),
        ("9999-12-31", "day", "possible"),
        ("", "undated", "happened"),
    ]
    assert (found[5]["entity"], found[5]["summary"], found[5]["url"]) == (CALMED, CALMED, "")


@pytest.mark.parametrize("text", ["=1+1", " \t\r+1", "-1", "@SUM(1)", "\u200b =1", "＝1"])
def test_no_csv_cell_is_a_formula(text):
    (row,) = rows(timeline(event("a", "2025", text=text), name=text))
    assert {row[name][0] for name in ("entity", "summary", "title", "source", "sentence")} == {"'"}


def test_a_calendar_does_not_overstate_date_precision_or_certainty():
    calendar = icalendar.Calendar.from_ical(export([VARIED], "ical"))
    found = [(e.start, e.end, e.get("status"), e["summary"]) for e in calendar.walk("VEVENT")]
    assert [entry[:3] for entry in found[:3]] == [
        (date(2024, 1, 1), date(2025, 1, 1), "CONFIRMED"),
        (date(2024, 2, 1), date(2024, 3, 1), "TENTATIVE"),
        (date(2024, 12, 31), date(2025, 1, 1), None),
    ]
    assert [entry[3].replace("Acme closed a mill", "…") for entry in found] == [
        "(Sometime in 2024) …",
        "(Sometime in February 2024) … (planned)",
        "…",
        "… (possible)",
    ]
    (undated,) = calendar.walk("VJOURNAL")
    assert "dtstart" not in undated
    assert b"DTSTAMP:20250309T230000Z" in export([VARIED], "ical")


def test_text_cannot_add_lines_to_a_calendar():
    written = export([HOSTILE, timeline()], "ical")
    assert all(len(one) <= 75 and one.decode().isprintable() for one in written.split(b"\r\n"))
    (entry,) = icalendar.Calendar.from_ical(written).subcomponents
    assert entry["summary"] == f"[{CALMED}] (Sometime in 2025) {CALMED}"
    assert "url" not in entry
    assert not entry.errors


def test_timelinejs_gets_the_known_parts_of_dates_and_escaped_text():
    document = json.loads(export([VARIED, HOSTILE], "timelinejs"))
    year, month, _, _, hostile = document["events"]
    assert (year["start_date"], month["start_date"]) == ({"year": 2024}, {"year": 2024, "month": 2})
    assert month["text"]["headline"] == "Acme closed a mill (planned)"
    assert "1 undated event" in document["title"]["text"]["text"]
    opening = document["title"]["text"]["headline"]
    for field in (*hostile["text"].values(), hostile["group"], opening):
        markup = lxml.html.fragment_fromstring(field, create_parent=True)
        assert CALMED in markup.text_content()
        assert not markup.xpath("//script | //a")


def test_the_html_file_is_self_contained_and_escapes_text():
    page = lxml.html.fromstring(export([VARIED, HOSTILE], "html"))
    assert not page.xpath("//script | //link | //*[@src]")
    assert set(page.xpath("//@href")) == {"#t0", "#t1", "https://news.example/1"}
    dates = ["2024", "February 2024", "31 December 2024", "31 December 9999", "Undated", "2025"]
    assert page.xpath("//h2/text()") == dates
    assert page.xpath("//b/text()") == ["planned", "possible"]
    assert page.xpath("//summary/span/text()")[-1] == CALMED


def test_semeval_pads_anchors_shares_positions_and_leaves_out_denials():
    shared = replace(VARIED, events=(event("z", "2024"), *VARIED.events))
    assert export([shared, timeline(name="Other")], "semeval").decode().split("\n") == [
        "Acme",
        "0\tXXXX-XX-XX\tdoc_e-2-closed",
        "1\t2024-XX-XX\tdoc_z-2-closed",
        "1\t2024-XX-XX\tdoc_a-2-closed",
        "2\t2024-02-XX\tdoc_b-2-closed",
        *("", "Other", ""),
    ]


@pytest.mark.parametrize("form", get_args(Form))
def test_no_format_carries_control_characters_or_fails_without_events(form):
    written = export([HOSTILE, timeline(name="Quiet")], form).decode()
    assert not set(written) & set("\x00\x1b\x85\u202e")
    assert export([], form).count(b"closed") == 0


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ('HTTPS://a.example/é x"?q=%20', "https://a.example/%C3%A9%20x%22?q=%20"),
        ("https://a.example/\r\nX:1", None),
        ('https://a"b/', None),
        ("data:text/html,x", None),
        ("http:///x", None),
        ("http://[", None),
        (None, None),
    ],
)
def test_only_web_addresses_are_links(url, expected):
    assert link(event("a", None, url=url).mentions[0]) == expected


def test_atom_is_well_formed_whatever_the_text():
    written = write_feed(replace(HOSTILE, events=HOSTILE.events + VARIED.events), "n", "http://h/")
    feed = feedparser.parse(written)
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", CALMED)
    assert feed.feed.author
    assert feed.feed.updated == feed.entries[0].updated
    assert f"{CALMED} (2025)" in [entry.title for entry in feed.entries]
    assert len({entry.id for entry in feed.entries}) == 6
    assert b"javascript" not in written
    assert b"&lt;script" not in written.partition(b"<content")[2].partition(b"</content")[0]


def test_atom_keeps_the_newest_reports_under_stable_ids():
    events = [event(str(year), "1999", published=f"{year}-01-01") for year in range(1900, 2020)]
    entries = feedparser.parse(write_feed(timeline(*events), "n", "http://h/")).entries
    assert [int(one.updated[:4]) for one in entries] == list(range(2019, 2019 - MAX_ENTRIES, -1))
    reworded = timeline(replace(events[-1], summary="Acme shut it"))
    assert feedparser.parse(write_feed(reworded, "n", "http://new/")).entries[0].id == entries[0].id


@pytest.mark.parametrize("form", ["text", "ical", "timelinejs", "html"])
def test_no_label_negates_a_summary_again(form):
    denial = timeline(event("a", "2025-03-03", "negated", "Acme never closed its mill"))
    written = export([denial], form).decode().lower()
    assert "acme never closed its mill" in written
    assert not any(label in written for label in ("not happen", "cancelled", "denied"))


def deal(party, amount="$2.5 billion"):
    return replace(
        event("a", "2025-03-03"),
        main=True,
        type="deal",
        parties=tuple(Party(id=f"p{n}", name=party, role="patient") for n in (1, 2)),
        amounts=(Amount(text=amount, value=2.5e9, unit="USD"),),
        first_reported="2025-03-04",
        last_reported="2025-06-01",
    )


def test_csv_ends_with_the_particulars_and_keeps_them_inert():
    (row,) = rows(timeline(deal("=Tarn()", "-$2.5 billion")))
    assert list(row)[17:19] == ["sentence", "main"]
    assert list(row.values())[18:-2] == [
        *("true", "deal", "'=Tarn(); '=Tarn()", "p1; p2", "'-$2.5 billion", "2500000000.0", "USD"),
        *("2025-03-04", "2025-06-01", "other", ""),
    ]


def test_readers_formats_show_the_particulars_as_text():
    deals = timeline(deal("<i>Tarn</i>"))
    (entry,) = feedparser.parse(write_feed(deals, "n", "http://h/")).entries
    assert [tag.term for tag in entry.tags] == ["happened", "deal", "main"]
    assert (entry.published[:10], entry.updated[:10]) == ("2025-03-04", "2025-06-01")
    (slide,) = json.loads(export([deals], "timelinejs"))["events"]
    (day,) = icalendar.Calendar.from_ical(export([deals], "ical")).subcomponents
    markup = entry.content[0].value, slide["text"]["text"], export([deals], "html")
    for text in (day["description"], *(lxml.html.fromstring(m).text_content() for m in markup)):
        assert "deal, involving <i>tarn</i> and <i>tarn</i>, $2.5 billion, 1 source" in text.lower()


@pytest.mark.parametrize("form", ["text", "json", "csv", "ical", "timelinejs", "html"])
def test_edits_are_marked(form):
    plain = constructed.event("a")
    edited = replace(plain, edited=(EditedField(field="summary", was="It said so"),))
    before, after, starred = (
        export([Timeline(entity=constructed.VARNHOLT, events=(one,))], form).replace(b"\r\n ", b"")
        for one in (plain, edited, replace(plain, starred=True))
    )
    mark = b"It said so" if form in ("json", "csv") else b"summary edited by a user"
    assert (mark in before, mark in after) == (False, True)
    assert starred != before

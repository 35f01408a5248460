"""The brief from real Redis, after the real stages."""

import time
from datetime import UTC, datetime
from random import Random

import pytest
from msgspec.structs import replace

import newsline
from newsline.delivery.brief.query import Query
from newsline.delivery.brief.reading import BriefReader
from newsline.store import brief_index, buckets
from newsline.store.timelines import snapshot
from streams.conveyor import stored_timelines
from streams.stories import NEWS, closure, random_history, story, survivors


def articles(brief):
    return [event.mentions[0].article for event in brief.events]


def send_now(conveyor, id_, article):
    conveyor.submit(id_, article, time.time_ns() // 1_000_000)
    conveyor.drain()
    time.sleep(0.002)  # an article's records are ordered by the millisecond


@pytest.fixture
def news(conveyor):
    conveyor.feed(*NEWS)


def test_an_event_on_several_timelines_stands_once_and_the_latest_come_first(news, brief):
    found = brief()
    assert articles(found) == ["past", "cuts", "mill", "suit", "buy"]
    assert set(found.events[-1].entities) == {"quillon-energy", "varnholt-steel"}
    assert found.names["varnholt-steel"] == "Varnholt Steel"


def test_it_covers_the_names_else_the_watchlist_else_all(news, conveyor, brief):
    assert articles(brief("MSFT")) == ["past", "suit"]
    assert brief("MSFT").events[1].entities == ("microsoft",)
    conveyor.watch(lambda draft: draft.add("Quillon Energy"))
    assert articles(brief()) == ["buy"]
    assert articles(brief("Boeing Co.")) == ["cuts", "mill", "suit"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"since": "2025-03-10"}, ["past", "cuts", "mill"]),
        ({"since": "2025-03-09", "until": "2025-03-10"}, ["mill", "suit"]),
        ({"until": "2025-03-08"}, ["buy"]),
        ({"until": "2025-03-08", "zone": "america/new york"}, ["suit", "buy"]),
        ({"since": "2025-03-10", "until": "2025-03-10", "zone": "America/New_York"}, ["mill"]),
        ({"since": "36h", "now": datetime(2025, 3, 13, 9, tzinfo=UTC)}, ["past", "cuts"]),
        ({"types": ["legal", "workforce"]}, ["cuts", "suit"]),
        ({"party": "Microsoft"}, ["suit"]),
        ({"text": 'sued OR "coastal mill" -microsoft'}, ["mill"]),
        ({"upcoming": True}, ["cuts"]),
        ({"upcoming": True, "now": datetime(2025, 4, 2, 23, tzinfo=UTC)}, ["past", "cuts"]),
    ],
)
def test_filters(news, brief, options, expected):
    assert articles(brief(**options)) == expected


def test_an_event_without_a_date_counts_by_its_report(conveyor, store, brief):
    conveyor.feed(closure())
    conveyor.edit("boeing", snapshot(store, "boeing").events[0].id, date="undated")
    assert [one.date for one in brief(since="2025-03-10", until="2025-03-10").events] == [None]


def test_an_article_without_a_time_is_only_in_a_brief_without_a_period(conveyor, brief):
    conveyor.feed(closure(published=None))
    assert [len(brief(**one).events) for one in ({}, {"since": "1990"}, {"until": "2999"})] == [
        1,
        0,
        0,
    ]


def test_a_further_source_does_not_make_an_event_new_again(conveyor, brief):
    conveyor.feed(closure(), closure("later", published="2025-03-20"))
    assert brief(since="2025-03-11").events == ()


def test_unknown_names_are_reported(news, brief):
    found = brief("Boeing", "Varnhlot Steel", party="Nobody Much")
    assert "Close matches: Varnholt Steel" in found.warnings[0]
    assert "Nobody Much" in found.warnings[1]


def test_it_says_what_was_corrected_and_withdrawn(news, conveyor, brief):
    send_now(conveyor, "mill", closure("mill", day=5, updated="2025-03-11"))
    send_now(conveyor, "buy", None)
    found = brief(since="1h")
    assert found.events == ()
    told = {one.kind: one for one in found.corrections}
    assert len(found.corrections) == len(told) == 2
    assert (told["corrected"].before.date, told["corrected"].after.date) == (
        "2025-03-03",
        "2025-03-05",
    )
    assert set(told["withdrawn"].entities) == {"quillon-energy", "varnholt-steel"}
    assert brief(until="2025").corrections == brief("Microsoft").corrections == ()
    assert [one.kind for one in brief(types="deal").corrections] == ["withdrawn"]


def test_quick_edits_keep_their_order_and_a_sources_correction_stays_its_own(conveyor, brief):
    conveyor.feed(closure(firm="Nestlé"))
    send_now(conveyor, "a1", closure(firm="Nestlé", day=5))
    (event,) = brief().events
    for date in ("2027", "2024", "2026", None):
        conveyor.edit("nestle", event.id, date=date)
    (told,), names = brief().corrections, brief().names
    assert (told.by, told.before.date, told.after.date) == ("source", "2025-03-03", "2025-03-05")
    send_now(conveyor, "a1", None)
    assert brief().names == names != {"nestle": "nestle"}


def test_a_reworded_event_is_one_correction(conveyor, brief):
    conveyor.feed(closure())
    send_now(conveyor, "a1", story("a1", "Boeing sold its coastal mill on March 3, 2025."))
    ((kind, old, new),) = [(c.kind, c.before.trigger, c.after.trigger) for c in brief().corrections]
    assert (kind, old, new) == ("corrected", "closed", "sold")


def test_what_was_undone_and_what_is_no_correction_are_left_out(news, conveyor, store, brief):
    event = brief("Boeing", types="legal").events[0]
    conveyor.edit("boeing", event.id, hidden=True)
    assert [(one.kind, one.by) for one in brief(since="1h").corrections] == [("withdrawn", "user")]
    conveyor.edit("boeing", event.id, hidden=False)
    send_now(conveyor, "mill", closure("mill", title="", updated="2025-03-11"))
    send_now(conveyor, "more", closure("more", published="2025-03-04"))
    conveyor.watch(lambda draft: draft.add("Tarn", ["Varnholt Steel"]))
    conveyor.drain()
    assert brief("Boeing", "Microsoft", "Tarn", "Quillon Energy").corrections == ()


@pytest.mark.parametrize("seed", range(5))
def test_the_index_equals_the_timelines_and_the_files_after_any_history(
    conveyor, store, brief, seed
):
    random = Random(seed)
    history = random_history(random, 30)
    for entry in history:
        conveyor.submit(entry.id, entry.article, entry.timestamp)
        if random.random() < 0.5:
            conveyor.drain()
    conveyor.drain()
    for timeline in stored_timelines(store):
        main = {event.id for event in timeline.events if event.main}
        assert {event.id for event in brief(timeline.entity.id).events} == main
    assert brief().events
    assert replace(brief(), corrections=(), names={}) == replace(
        newsline.brief(survivors(history)), names={}
    )


def test_it_reads_only_the_pages_of_its_answer(conveyor, store, brief, monkeypatch):
    monkeypatch.setattr(buckets, "MENTIONS_PER_PAGE", 1)
    others = (
        f"Boeing {deed} on March 3, 2025." for deed in ("sued Microsoft", "hired 200 workers")
    )
    conveyor.feed(
        *NEWS, *(story(str(n), text, published="2025-03-04") for n, text in enumerate(others))
    )
    unpack, decoded = buckets.unpack, []
    monkeypatch.setattr(buckets, "unpack", lambda *given: decoded.append(1) or unpack(*given))
    assert articles(brief(since="2025-03-10", until="2025-03-10")) == ["mill"]
    assert len(decoded) == 1


def test_the_latest_report_skips_what_was_withdrawn_or_is_yet_to_come(news, conveyor, store):
    conveyor.retract("past")
    for names in ((), ("Boeing", "Microsoft")):
        reader = BriefReader(store, Query.parse(names))
        assert reader.latest("2030") == "2025-03-12T00:00:00Z"
        assert reader.latest("2025-03-09T12:00:00Z") == "2025-03-09T04:30:00Z"
        assert reader.latest("2024") is None


def test_trimming_drops_old_corrections_and_keeps_the_events(news, conveyor, store, brief):
    conveyor.retract("buy")
    before = brief()
    brief_index.trim_index(store, "2026-01-01")
    assert before.corrections
    assert (brief().events, brief().corrections) == (before.events, ())
    assert "varnholt-steel" not in brief_index.entities_in(store, brief_index.Span("r"))


def test_files_tell_of_a_revision_in_the_period():
    revisions = [closure(), closure(day=5, updated="2025-03-20T10:00:00Z")]
    (told,) = newsline.brief(revisions, since="2025-03-15").corrections
    assert (told.before.date, told.after.date) == ("2025-03-03", "2025-03-05")
    assert newsline.brief(revisions, since="2025-03-21").corrections == ()

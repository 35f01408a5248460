"""A long timeline is read through its index, and gives what filtering the whole of it gives."""

from functools import partial
from random import Random

import pytest

from newsline.delivery import reading
from newsline.delivery.reading import read_excerpt
from newsline.delivery.selection import Selection
from newsline.store import entity_state, rows
from newsline.store.order_index import order_entries, place_of
from newsline.store.timelines import read_entity_states, snapshot
from streams.constructed import event
from streams.stories import closure, story

DEEDS = ("closed a mill", "hired 200 workers", "sued Microsoft", "said it was pleased", "won")
TIMES = (" on March 3, 2025", " on March 9, 2025", " in March 2025", " in 2025", " in 2019", "")
PERIODS = (None, "2019", "2025", "2025-03", "2025-03-03", "2025-03-09", "2025-04")


def varied_article(random, id_):
    text = " ".join(f"Boeing {random.choice(DEEDS)}{random.choice(TIMES)}." for _ in range(3))
    return story(id_, text, published=random.choice(["2025-12-01", "2025-12-02T08:00", None]))


def random_selection(random):
    start, end = random.choice(PERIODS), random.choice(PERIODS)
    if random.random() < 0.4 or (start and end and start > end):
        start = end = None
    filters = {"main": True, "top": random.randint(1, 6), "types": ["legal"], "starred": True}
    filters |= {"min_salience": random.choice([0.3, 0.75]), "text": "mill"}
    chosen = {name: value for name, value in filters.items() if random.random() < 0.25}
    return Selection(start=start, end=end, **chosen)


def all_pages(store, selection, limit, **order):
    read = partial(read_excerpt, store, "boeing", None, selection, limit, **order)
    pages = [read()]
    while pages[-1].next_page:
        pages.append(read(pages[-1].next_page))
    return pages


@pytest.mark.parametrize("seed", range(4))
def test_every_filter_and_page_agrees_with_the_whole_timeline(conveyor, store, monkeypatch, seed):
    monkeypatch.setattr(entity_state, "LONG_EVENTS", 6)
    random = Random(seed)
    for _ in range(14):
        conveyor.feed(varied_article(random, f"a{random.randrange(10)}"))
    for change in ({"hidden": True}, {"starred": True}, {"date": "2019-05"}, {"date": "undated"}):
        conveyor.edit("boeing", random.choice(snapshot(store, "boeing").events).id, **change)
    whole = snapshot(store, "boeing")
    assert read_entity_states(store, {"boeing": ()})["boeing"].head.indexed
    for _ in range(60):
        selection = random_selection(random)
        expected, pages = selection.of(whole), all_pages(store, selection, random.randint(1, 5))
        assert tuple(event for page in pages for event in page.timeline.events) == expected.events
        assert {page.total for page in pages} == {len(expected.events)}
        assert read_excerpt(store, "boeing", None, selection).timeline == expected
        pages = all_pages(store, selection, random.randint(1, 5), newest_first=True)
        backwards = expected.events[::-1]
        newest = [one for one in backwards if one.date] + [one for one in backwards if not one.date]
        assert [event for page in pages for event in page.timeline.events] == newest


@pytest.mark.parametrize(
    ("selection", "limit"),
    [
        (Selection(), 2),
        (Selection(top=2), None),
        (Selection(start="2025-03-03", end="2025-03-05"), None),
    ],
)
def test_a_page_a_period_and_the_top_read_little_else(
    conveyor, store, monkeypatch, selection, limit
):
    monkeypatch.setattr(entity_state, "LONG_EVENTS", 6)
    conveyor.feed(*(closure(f"a{day}", day=day) for day in range(1, 28, 2)))
    read, works = [], reading.read_clusters
    monkeypatch.setattr(reading, "snapshot", None)
    monkeypatch.setattr(
        reading, "read_clusters", lambda s, refs: read.extend(refs["boeing"]) or works(s, refs)
    )
    assert len(read_excerpt(store, "boeing", None, selection, limit).timeline.events) == 2
    assert len(read) <= 3


def test_one_row_and_its_mentions_are_found_without_reading_the_rest(conveyor, store, monkeypatch):
    monkeypatch.setattr(entity_state, "LONG_EVENTS", 6)
    conveyor.feed(*(closure(f"a{day}", day=day) for day in range(1, 28, 2)))
    hidden, *shown = snapshot(store, "boeing").events
    conveyor.edit("boeing", hidden.id, hidden=True)
    assert rows.stored_event(store, "boeing", hidden.id).hidden
    assert rows.stored_event(store, "boeing", "*") is None
    monkeypatch.setattr(rows, "all_clusters", None)
    for row in shown:
        assert rows.stored_event(store, "boeing", row.id) == row
        assert rows.event_mentions(store, "boeing", row.id) == list(row.mentions)


def test_an_id_of_any_bytes_is_found_in_the_index(store):
    events = [event(f"{byte:02x}" * 8) for byte in range(256)]
    for one in events:
        for entry in order_entries(one, one.date):
            store.call("ZADD", store.keys.order("boeing"), 0, entry)
    assert [place_of(store, "boeing", one.id) for one in events] == [(e.date, e.id) for e in events]

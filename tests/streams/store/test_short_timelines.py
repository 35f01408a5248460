"""A short timeline is one value, and nothing is lost when it moves between the layouts."""

from random import Random

import pytest

from newsline.delivery.brief.query import Query
from newsline.delivery.brief.reading import BriefReader
from newsline.store import commits, entity_state, history, layouts
from newsline.store.timelines import snapshot
from streams.conveyor import keep_only_last_update, stored_timelines, stored_updates
from streams.stories import closure, story


def kinds(store):
    return [store.call("TYPE", key).decode() for key in store.keys.of_entity("boeing")]


def with_a_past(conveyor):
    """Events that were added, joined, corrected, edited and withdrawn."""
    conveyor.feed(closure("a1", day=1), closure("a2", day=5), closure("a3", day=9))
    conveyor.feed(closure("a4", day=5), closure("a1", day=13))
    conveyor.retract("a3")
    conveyor.edit("boeing", snapshot(conveyor.store, "boeing").events[0].id, starred=True)


def test_it_takes_one_key_and_keeps_every_update_as_it_was_sent(conveyor, store):
    with_a_past(conveyor)
    assert kinds(store) == ["string", "none", "none", "none", "none"]
    assert stored_updates(store, "boeing") == conveyor.updates


def test_an_update_does_not_repeat_events_that_are_still_current(conveyor, store):
    conveyor.feed(story("a1", "Boeing closed a mill and hired 200 workers at a coastal plant."))
    (short,) = layouts.read_either(store, ["boeing"], lambda _, one: one, dict.fromkeys).values()
    (update,) = short.updates
    assert update.upserts and all(isinstance(one, tuple) for one in update.upserts)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(entity_state, "LONG_EVENTS"), (entity_state, "LONG_ARTICLES"), (commits, "SHORT_BYTES")],
)
def test_it_keeps_everything_when_it_becomes_long(conveyor, store, monkeypatch, module, limit):
    with_a_past(conveyor)
    timeline, brief = snapshot(store, "boeing"), BriefReader(store, Query()).read()
    assert brief.events and brief.corrections
    monkeypatch.setattr(module, limit, 1)
    conveyor.feed(closure("a2", day=5, updated="2025-03-12"))
    assert kinds(store) == ["hash", "hash", "stream", "zset", "zset"]
    assert snapshot(store, "boeing").events == timeline.events
    assert BriefReader(store, Query()).read() == brief
    assert stored_updates(store, "boeing") == conveyor.updates


def test_a_timeline_that_is_written_between_two_reads_is_found(conveyor, store):
    def of_pages(entities):
        conveyor.feed(closure())
        return dict.fromkeys(entities)

    found = layouts.read_either(store, ["boeing"], lambda _, one: one.head.events, of_pages)
    assert found == {"boeing": 1}


def test_trimming_loses_no_update_that_is_committed_meanwhile(conveyor, store, monkeypatch):
    conveyor.feed(closure("a1", day=1))
    conveyor.feed(closure("a2", day=5))

    def interrupted(*arguments):
        monkeypatch.undo()
        conveyor.feed(closure("a3", day=9))
        return layouts.swap_call(*arguments)

    monkeypatch.setattr(layouts, "swap_call", interrupted)
    keep_only_last_update(store, "boeing")
    assert stored_updates(store, "boeing") == conveyor.updates[1:]
    assert len(stored_timelines(store)[0].events) == 3


def test_both_layouts_give_the_same_stretches_of_updates(conveyor, store, monkeypatch):
    for day in range(1, 25, 2):
        conveyor.feed(closure(f"a{day}", day=day))
    random, cursors = Random(0), ["0-0", "3-1", *(one.cursor for one in conveyor.updates)]
    stretches = [
        history.Stretch(*random.choices(cursors, k=2), random.choice([None, 1, 3]), n % 2 == 0)
        for n in range(100)
    ]
    short = history.read_updates(store, {"boeing": stretches})
    monkeypatch.setattr(entity_state, "LONG_EVENTS", 1)
    conveyor.feed(closure("last", day=27))
    assert kinds(store)[0] == "hash"
    assert history.read_updates(store, {"boeing": stretches}) == short != {"boeing": []}

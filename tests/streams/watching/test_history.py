"""A change of the watchlist reaches what is already stored, on real Redis."""

from random import Random

import pytest

from newsline.broker.topics import STAGES
from newsline.delivery.lookup import entity_ids, find_excerpt
from newsline.delivery.selection import Selection
from newsline.offline import batch
from newsline.store.timelines import snapshot
from newsline.store.watchlist import read_watchlist
from newsline.watching import changes
from newsline_models.errors import InputError
from newsline_models.link.watchlist import Watchlist
from streams.conveyor import stored_timelines
from streams.stories import closure, random_history, story, survivors

NAMES = ("Varnholt Steel", "Varnholt", "Quillon Energy", "Boeing", "Big Tech", "coastal mill")
ALIASES = ("Microsoft", "Boeing", "Quillon Energy", "VARNHOLT STEEL's", "factory")


def random_edit(random):
    roll, name = random.random(), random.choice(NAMES)
    aliases = random.sample(ALIASES, random.randint(0, 2))

    def edit(draft):
        if roll < 0.15:
            draft.only = not draft.only
        elif roll < 0.4:
            draft.remove(aliases[0] if aliases else name)
        else:
            draft.add(name, aliases)

    return edit


@pytest.mark.parametrize("seed", range(30))
def test_any_schedule_of_edits_and_crashes_ends_equal_to_build(conveyor, store, seed, monkeypatch):
    monkeypatch.setattr(changes, "RELINKED_AT_ONCE", 40)
    random = Random(seed)
    entries = random_history(random, length=14)
    for entry in entries:
        conveyor.submit(entry.id, entry.article, entry.timestamp)
    edits = 10
    while edits or any(conveyor.waiting(stage) for stage in STAGES):
        if edits and (random.random() < 0.3 or not any(map(conveyor.waiting, STAGES))):
            edits -= 1
            try:
                conveyor.watch(random_edit(random), announced=random.random() < 0.7)
            except InputError:
                continue
        else:
            conveyor.stumble(random)
    conveyor.watch(lambda draft: None)
    conveyor.drain()

    edition = read_watchlist(store)
    newest = (history[0] for history in batch.histories(survivors(entries)))
    watchlist = Watchlist(edition.watches)
    expected = conveyor.method.timelines(
        map(conveyor.annotate, newest), watchlist, only_watched=edition.only
    )
    assert stored_timelines(store) == expected
    assert not conveyor.dead_letters


def test_aliases_merge_discovered_timelines_without_parsing_again(conveyor, store):
    conveyor.feed(closure("a", "Varnholt Steel", day=3), closure("b", "Norlund Metals", day=5))
    del conveyor.handlers["annotate"]
    conveyor.watch(lambda draft: draft.add("Varnholt", ["VARNHOLT STEEL Ltd", "Nørlund Metals"]))
    conveyor.run("link")
    conveyor.run("attach")

    (timeline,) = stored_timelines(store)
    assert timeline.entity.name == "Varnholt"
    assert [event.date for event in timeline.events] == ["2025-03-03", "2025-03-05"]
    assert entity_ids(store, ["norlund metals", "Tarn"]) == ["varnholt", "tarn"]
    assert find_excerpt(store, "Norlund Metals's", Selection()).timeline.events == timeline.events
    assert {u.entity for u in conveyor.updates if u.removes} == {"varnholt-steel", "norlund-metals"}


def test_a_plain_phrase_gets_its_history(conveyor, store):
    conveyor.feed(story("a", "U.S. stock markets fell sharply on March 3, 2025."))
    conveyor.watch(lambda draft: draft.add("US stock markets"))
    conveyor.drain()
    (event,) = find_excerpt(store, "us stock markets", Selection()).timeline.events
    assert (event.trigger, event.date) == ("fell", "2025-03-03")


def test_a_watched_name_has_a_timeline_before_it_has_events(conveyor, store):
    conveyor.watch(lambda draft: draft.add("Tarn Insurance"))
    timeline = find_excerpt(store, "tarn-insurance", Selection()).timeline
    assert (timeline.entity.name, timeline.events, timeline.cursor) == ("Tarn Insurance", (), "0-0")
    assert find_excerpt(store, "Orsk Bank", Selection()) is None


def test_an_edit_sends_nothing_for_unaffected_entities(conveyor):
    conveyor.feed(story("a", "Boeing sued Microsoft in 2019."), closure("b", "Quillon Energy"))
    conveyor.watch(lambda draft: draft.add("Big Tech", ["Microsoft"]))
    conveyor.run("link")
    sent = {record.key for record in conveyor.waiting("attach")}
    assert sent == {b"big-tech", b"microsoft", b"boeing"}
    conveyor.drain()
    (suit,) = snapshot(conveyor.store, "boeing").events
    assert [party.id for party in suit.parties] == ["big-tech"]


def test_the_topic_restores_a_watchlist_that_redis_lost(conveyor, store):
    conveyor.watch(lambda draft: draft.add("Tarn Insurance"))
    stored = read_watchlist(store)
    store.call("DEL", store.keys.meta)
    conveyor.drain()
    assert read_watchlist(store) == stored

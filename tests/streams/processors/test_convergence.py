from collections import defaultdict
from random import Random

import pytest

import newsline
from newsline.broker.topics import STAGES
from newsline.store import buckets
from newsline.store.namespace import Counts, counts
from newsline.store.subscription import Position, Subscription
from newsline.store.timelines import snapshot
from streams.conveyor import stored_timelines
from streams.stories import apply, by_id, random_article, random_history, survivors

FOLLOWED = "boeing"


def read_all(subscription):
    updates = []
    while more := list(subscription.read(wait_seconds=0)):
        updates += more
    return updates


def replayed(updates):
    """Each entity's events, from updates that must form an unbroken chain."""
    cursors, copies = {}, defaultdict(dict)
    for update in updates:
        assert update.previous == cursors.get(update.entity)
        assert update.upserts or update.removes
        cursors[update.entity] = update.cursor
        apply(update, copies[update.entity])
    return {entity: events for entity, events in copies.items() if events}


@pytest.mark.parametrize("seed", range(40))
def test_any_schedule_of_corrections_repeats_and_crashes_ends_equal_to_build(
    conveyor, store, seed, monkeypatch
):
    if seed % 2:
        monkeypatch.setattr(buckets, "MENTIONS_PER_PAGE", 1)
    random = Random(seed)
    entries = random_history(random, length=20)
    for entry in entries:
        conveyor.submit(entry.id, entry.article, entry.timestamp)
    everything = Subscription(store, [], Position())
    snapshots = []
    while any(conveyor.waiting(stage) for stage in STAGES):
        conveyor.stumble(random)
        if random.random() < 0.2 and (taken := snapshot(store, FOLLOWED)):
            snapshots.append(taken)

    current = survivors(entries)
    expected = conveyor.built(*current)
    assert stored_timelines(store) == expected
    assert not conveyor.dead_letters
    assert counts(store) == Counts(
        len(current), len(expected), sum(len(t.events) for t in expected)
    )

    final = {timeline.entity.id: by_id(timeline) for timeline in expected}
    assert replayed(read_all(everything)) == final
    on_topic = {(update.entity, update.cursor): update for update in conveyor.updates}
    assert replayed(on_topic.values()) == final
    for taken in snapshots:
        copy, position = by_id(taken), Position(entities={FOLLOWED: taken.cursor})
        for update in read_all(Subscription(store, [FOLLOWED], position)):
            apply(update, copy)
        assert copy == final.get(FOLLOWED, {})


def test_build_picks_the_same_revisions_as_the_service(conveyor, store):
    random = Random(1)
    articles = [random_article(random, random.choice("abcdefgh")) for _ in range(40)]
    conveyor.feed(*articles)
    assert stored_timelines(store) == newsline.build(articles) != []

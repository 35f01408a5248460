from datetime import UTC, date, datetime
from random import Random

import pytest
from msgspec.structs import replace

from newsline.errors import CursorError
from newsline.formats.horizon import Horizon
from newsline.processors.retention import Retention
from newsline.store.expiry import advance_horizon, claim_sweep
from newsline.store.namespace import Counts, counts
from newsline.store.subscription import latest_cursor, updates_after
from newsline.store.timelines import snapshot
from newsline_models.timeline import build_timelines
from streams.conveyor import stored_timelines
from streams.stories import apply, by_id, closure, random_history, story, survivors

FAR_AHEAD = date(2200, 1, 1)


def entered(*day):
    return round(datetime(*day, tzinfo=UTC).timestamp() * 1000)


@pytest.fixture
def sweep(conveyor, store):
    retention = Retention(conveyor.handlers["attach"], conveyor.send, conveyor.drain)
    return lambda day: retention.sweep(advance_horizon(store, day))


@pytest.mark.parametrize(
    ("bucket", "is_dropped"),
    [
        ("2025-03-03", True),
        ("2025-03-04", False),
        ("2025-03", False),
        ("2025-02", True),
        ("2025", False),
        ("undated:2025-03-03", True),
        ("undated:2025-03-04", False),
        ("undated:1999", False),  # an article's id: it entered after the horizon
    ],
)
def test_a_period_stays_until_all_of_it_is_past(bucket, is_dropped):
    version = bytes(8) + entered(2025, 3, 5).to_bytes(8) + bytes(20)
    assert Horizon(date(2025, 3, 4)).drops(bucket, version) == is_dropped


@pytest.mark.parametrize("seed", range(10))
def test_late_arrivals_end_as_if_they_had_been_swept(conveyor, store, sweep, seed):
    random = Random(seed)
    entries = random_history(random, length=20, start=entered(2025, 3, 9))
    moment = random.randrange(len(entries))
    for number, entry in enumerate(entries):
        if number == moment:
            sweep(date(2025, 3, 4))
        conveyor.submit(entry.id, entry.article, entry.timestamp)
        conveyor.drain()

    # Mentions expire by their own dates, and only those that remain are merged into rows.
    remaining = [
        replace(one, mentions=mentions)
        for one in conveyor.method.link(map(conveyor.annotate, survivors(entries)))
        if (mentions := tuple(m for m in one.mentions if (m.date or "9") >= "2025-03-04"))
    ]
    kept = {t.entity.id: by_id(t) for t in build_timelines(remaining, conveyor.method.matcher)}
    assert {timeline.entity.id: by_id(timeline) for timeline in stored_timelines(store)} == kept
    copies = {}
    for update in conveyor.updates:
        apply(update, copies.setdefault(update.entity, {}))
    assert {entity: events for entity, events in copies.items() if events} == kept


def test_an_old_article_can_be_retracted_while_it_has_an_event(conveyor, store, sweep):
    conveyor.feed(story("a", "Boeing sold a mill in 2019. Boeing will open a mill in June 2030."))
    sweep(date(2026, 1, 1))
    assert [event.date for event in snapshot(store, "boeing").events] == ["2030-06"]
    conveyor.retract("a")
    assert stored_timelines(store) == []


def test_in_the_end_nothing_is_left_and_an_entity_can_start_again(conveyor, store, sweep):
    conveyor.feed(closure("a1"), closure("a2", "Quillon Energy"), story("a3", "It rained."))
    conveyor.feed(closure("a4", day=4))
    old = conveyor.updates[0].cursor
    sweep(FAR_AHEAD)
    assert updates_after(store, "boeing", latest_cursor(store, "boeing"), 10) == []
    for entity, cursor in (("boeing", old), ("boeing", "0-0"), (None, "0-0")):
        with pytest.raises(CursorError):
            updates_after(store, entity, cursor, 10)
    sweep(FAR_AHEAD)

    keys = store.keys
    found = store.on_primaries(lambda call: call("KEYS", f"{{{keys.namespace}*"))
    left = {key.decode().partition("}:")[2] for own in found for key in own}
    assert left == {"meta", "counts", "journal", "upgrade"}
    assert counts(store) == Counts(0, 0, 0)
    assert max(store.transact(("XLEN", shard.journal) for shard in keys.shards)) == 1

    store.call("HDEL", keys.meta, "horizon")
    conveyor.feed(closure("a5"))
    assert (conveyor.updates[-1].previous, counts(store)) == (None, Counts(1, 1, 1))


def test_the_horizon_never_goes_back_and_one_worker_sweeps(store):
    horizon = advance_horizon(store, date(2025, 3, 4))
    assert advance_horizon(store, date(2025, 1, 1)) == horizon
    assert [claim_sweep(store, horizon), claim_sweep(store, horizon)] == [True, False]

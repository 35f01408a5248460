from newsline.store.timelines import snapshot
from streams.conveyor import stored_timelines
from streams.stories import closure


def dates(store, entity="boeing"):
    timeline = snapshot(store, entity)
    return [event.date for event in timeline.events] if timeline else []


def test_a_corrected_date_moves_the_event_and_names_its_heir(conveyor, store):
    conveyor.feed(closure(day=3))
    conveyor.feed(closure(day=4))
    first, second = conveyor.updates
    assert dates(store) == ["2025-03-04"]
    assert second.removes == (first.upserts[0].id,)
    assert second.replaced == {first.upserts[0].id: second.upserts[0].id}


def test_an_entity_that_a_correction_no_longer_names_disappears(conveyor, store):
    conveyor.feed(closure(firm="Boeing"))
    conveyor.feed(closure(firm="Microsoft"))
    assert [timeline.entity.id for timeline in stored_timelines(store)] == ["microsoft"]
    assert snapshot(store, "boeing") is None


def test_a_stale_revision_sends_no_mentions(conveyor, store):
    conveyor.feed(closure(day=4, updated="2025-03-11"))
    conveyor.submit("a1", closure(day=3))
    conveyor.run("annotate")
    conveyor.run("link")
    assert conveyor.waiting("attach") == []


def test_the_same_article_again_makes_no_update(conveyor):
    conveyor.feed(closure())
    conveyor.feed(closure())
    assert len(conveyor.updates) == 1


def test_sending_again_undoes_a_retraction_but_a_stale_copy_does_not(conveyor, store):
    current = closure(day=4, updated="2025-03-11")
    conveyor.feed(current)
    conveyor.retract("a1")
    assert dates(store) == []
    conveyor.feed(closure(day=3))
    assert dates(store) == []
    conveyor.feed(current)
    assert dates(store) == ["2025-03-04"]


def test_a_retraction_that_overtakes_its_article_still_counts(conveyor, store):
    conveyor.submit("a1", None, timestamp=20)
    conveyor.drain()
    conveyor.submit("a1", closure(), timestamp=10)
    conveyor.drain()
    assert dates(store) == []


def test_two_revisions_of_one_millisecond_end_alike_in_either_order(conveyor, store):
    for id_, firm, days in [("a1", "Boeing", (3, 4)), ("a2", "Boeing", (4, 3))]:
        for day in days:
            conveyor.submit(id_, closure(id_, firm, day), timestamp=10)
            conveyor.drain()
    assert len(set(dates(store))) == 1

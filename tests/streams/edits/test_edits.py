"""Edits through the real link and attach stages."""

from dataclasses import replace as replace_fields
from random import Random

import pytest
from msgspec.structs import replace

from newsline import EditedField, InputError
from newsline.broker.topics import STAGES
from newsline.edits.making import FIELDS, checked_values, edited_events
from newsline.store.census import delete_keys
from newsline.store.entities import known_entities
from newsline.store.timelines import all_events, snapshot
from newsline_models.timeline import build_timelines, with_edits
from streams.conveyor import Conveyor, stored_timelines
from streams.stories import apply, by_id, closure, random_history, story, survivors

UNDO = dict.fromkeys(FIELDS)
PURCHASE = story("buy", "Quillon Energy acquired Varnholt Steel on March 5, 2025.")


def events(store, entity="boeing"):
    return snapshot(store, entity).events


def test_a_correction_is_marked_reaches_subscribers_and_can_be_undone(conveyor, store):
    conveyor.feed(closure())
    (plain,) = events(store)
    conveyor.edit("boeing", plain.id, date="2025-02", type="incident", summary="The mill shut")
    (edited,) = events(store)
    assert (edited.id, edited.date, edited.type) == (plain.id, "2025-02", "incident")
    assert edited.edited == (
        EditedField(field="date", was="2025-03-03"),
        EditedField(field="type", was=plain.type),
        EditedField(field="summary", was=plain.summary),
    )
    assert conveyor.updates[-1].upserts == (edited,)
    assert conveyor.updates[-1].corrected == (plain.id,)
    conveyor.edit("boeing", plain.id, summary=None)
    assert [one.field for one in events(store)[0].edited] == ["date", "type"]
    conveyor.edit("boeing", plain.id, **UNDO)
    assert events(store) == (plain,)


def test_a_hidden_event_leaves_every_timeline_until_it_is_restored(conveyor, store):
    conveyor.feed(PURCHASE)
    before = stored_timelines(store)
    (event,) = events(store, "quillon-energy")
    conveyor.edit("quillon-energy", event.id, hidden=True)
    assert known_entities(store) == []
    assert [len(update.withdrawn) for update in conveyor.updates[-2:]] == [1, 1]
    (other,) = edited_events(store, "varnholt-steel")
    assert other.hidden
    conveyor.edit("varnholt-steel", other.id, hidden=False)
    assert stored_timelines(store) == before


def test_a_star_makes_a_lesser_event_main(conveyor, store):
    conveyor.feed(
        story("a", f"{closure().text} Boeing also painted a fence and thanked its neighbours.")
    )
    lesser = next(event for event in events(store) if not event.main)
    conveyor.edit("boeing", lesser.id, starred=True)
    starred = by_id(snapshot(store, "boeing"))[lesser.id]
    assert (starred.starred, starred.main, starred.salience) == (True, True, 0.7)


def test_an_edit_follows_a_merge_and_outlives_any_one_source(conveyor, store):
    conveyor.feed(story("vague", "Boeing closed its coastal mill in March 2025."), closure("b"))
    (event,) = events(store)
    conveyor.edit("boeing", event.id, summary="The mill shut")
    conveyor.feed(closure("earlier", published="2025-03-04"))
    (merged,) = events(store)
    assert merged.id != event.id
    assert (merged.summary, merged.mention_count) == ("The mill shut", 3)
    conveyor.retract("b")
    conveyor.retract("earlier")
    assert [(one.date, one.summary) for one in events(store)] == [("2025-03", "The mill shut")]


def test_a_further_source_does_not_bring_a_hidden_event_back(conveyor, store):
    conveyor.feed(closure())
    conveyor.edit("boeing", events(store)[0].id, hidden=True)
    told = len(conveyor.updates)
    conveyor.feed(closure("again"))
    assert (events(store), len(conveyor.updates)) == ((), told)


def test_an_edit_stays_with_its_sentence_when_the_article_is_corrected(conveyor, store):
    conveyor.feed(closure())
    conveyor.edit("boeing", events(store)[0].id, starred=True)
    text = (
        "Boeing closed a Texas office in 2019. Boeing closed its old coastal mill on March 3, 2025."
    )
    conveyor.feed(story("a1", text, updated="2025-03-11"))
    assert {one.date: one.starred for one in events(store)} == {"2019": False, "2025-03-03": True}


def test_a_similar_sentence_about_another_firm_is_left_alone(conveyor, store):
    conveyor.feed(story("a", f"{closure().text} {closure(firm='Microsoft').text}"))
    conveyor.edit("boeing", events(store)[0].id, hidden=True)
    assert (len(events(store)), len(events(store, "microsoft"))) == (0, 1)


def test_an_edit_moves_with_a_timeline_that_is_joined_to_another(conveyor, store):
    conveyor.feed(closure())
    conveyor.edit("boeing", events(store)[0].id, starred=True)
    conveyor.watch(lambda draft: draft.add("Quillon Energy", ["Boeing"]))
    conveyor.drain()
    assert [one.starred for one in events(store, "quillon-energy")] == [True]


def test_an_edit_survives_an_annotator_that_picks_another_trigger(conveyor, store, annotate):
    def shifted(article):
        found = annotate(article)
        moved = (
            replace(e, text="mill", start=e.start + 19, end=e.start + 23) for e in found.events
        )
        return replace(found, events=tuple(moved))

    conveyor.feed(closure())
    conveyor.edit("boeing", events(store)[0].id, starred=True)
    conveyor.use(replace_fields(conveyor.method), shifted)
    conveyor.feed(closure())
    assert [(one.trigger, one.starred) for one in events(store)] == [("mill", True)]


@pytest.mark.parametrize("seed", range(6))
def test_edits_converge_in_any_order_and_after_a_wipe(conveyor, store, annotate, seed):
    random, edits = Random(seed), []
    history = random_history(random, 24)
    choices = [
        {"hidden": True},
        {"starred": True},
        {"date": "2024"},
        {"summary": "Put right"},
        UNDO,
    ]
    for number, entry in enumerate(history):
        conveyor.submit(entry.id, entry.article, entry.timestamp)
        if number % 4 == 3:
            conveyor.drain()
            rows = [
                (e.id, row.id) for e in known_entities(store) for row in all_events(store, e.id)
            ]
            for row in random.sample(rows, min(len(rows), 2)):
                edits += conveyor.edit(*row, drain=False, **random.choice(choices))
    conveyor.drain()
    reports = conveyor.method.link(map(annotate, survivors(history)))
    built = build_timelines((with_edits(one, edits) for one in reports), conveyor.method.matcher)
    expected = [timeline for timeline in built if timeline.events]
    assert edits
    assert stored_timelines(store) == expected
    for timeline in expected:
        copy = {}
        for update in (one for one in conveyor.updates if one.entity == timeline.entity.id):
            apply(update, copy)
        assert copy == by_id(timeline)

    delete_keys(store)
    again = Conveyor(store, annotate)
    again.waiting("link").extend(conveyor._annotations)
    while any(map(again.waiting, STAGES)):
        again.stumble(random)
    assert stored_timelines(store) == expected


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({}, "Say what to change"),
        ({"date": "3/4/2025"}, "not a real date"),
        ({"date": "2025-02-30"}, "not a real date"),
        ({"type": "lawsuit"}, "not an event type"),
        ({"summary": " \n"}, "1 to 200"),
        ({"summary": "x" * 201}, "1 to 200"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(wanted, cause):
    with pytest.raises(InputError, match=cause):
        checked_values(wanted)

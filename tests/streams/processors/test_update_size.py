"""However large a change, each of its updates fits a broker's default limit."""

import msgspec
from msgspec.structs import replace

from newsline.processors.updates import updates_of
from newsline.sources.record import MAX_LABEL_CHARACTERS
from newsline.store.rows import event_mentions
from newsline.store.timelines import snapshot
from newsline_models.timeline import Change
from streams.stories import apply, by_id, closure

LIMIT = 1_000_000


def test_very_many_removals_are_spread_and_come_after_their_heirs(conveyor):
    (event,) = conveyor.built(closure())[0].events
    heirs = tuple(replace(event, id=f"f{number:015x}") for number in range(2000))
    gone = tuple(f"{number:016x}" for number in range(60_001))
    replaced = {id_: heirs[number % 2000].id for number, id_ in enumerate(gone[1:])}
    copy, previous, told = dict.fromkeys(gone), "7-1", {}
    for update in updates_of("boeing", previous, Change(heirs, gone, replaced)):
        assert len(msgspec.json.encode(update)) < LIMIT
        assert update.previous == previous
        apply(update, copy)
        assert all(old in update.removes and new in copy for old, new in update.replaced.items())
        previous, told = update.cursor, told | update.replaced
    assert (tuple(copy.values()), told) == (heirs, replaced)


def test_a_huge_event_is_cut_alike_in_the_update_the_store_and_build(conveyor, store):
    label, gap = "\x01" * (MAX_LABEL_CHARACTERS - 1), "\u3000" * 50_000
    text = f"Boeing{gap}closed its coastal mill on March 3, 2025."
    articles = [
        replace(closure(f"{n}{label}", url=label, source=label), text=text) for n in range(10)
    ]
    conveyor.feed(*articles)
    copy = {}
    for record, update in zip(
        conveyor.queues[conveyor.topics.updates], conveyor.updates, strict=True
    ):
        assert len(record.key) + len(record.value) < LIMIT
        apply(update, copy)
    assert copy == by_id(snapshot(store, "boeing")) == by_id(conveyor.built(*articles)[0])
    (event,) = copy.values()
    assert event.mention_count == len(event_mentions(store, "boeing", event.id)) == 10
    assert {one.sentence[one.offset :].split()[0] for one in event.mentions} == {"closed"}

from threading import Timer

import pytest

from newsline.errors import CursorError
from newsline.store.census import delete_keys
from newsline.store.subscription import Position, Subscription
from newsline.store.timelines import snapshot
from streams.stories import closure

pytestmark = pytest.mark.usefixtures("layout")


def test_it_starts_from_now_and_can_wait_for_an_unseen_entity(conveyor, store):
    conveyor.feed(closure("a1", "Boeing"))
    subscription = Subscription(store, ["boeing", "microsoft"], Position())
    assert list(subscription.read(wait_seconds=0.01)) == []
    conveyor.feed(closure("a2", "Microsoft"), closure("a3", "Quillon Energy"))
    assert [update.entity for update in subscription.read(wait_seconds=0)] == ["microsoft"]


def test_waiting_ends_with_an_update_of_its_own_entity_only(conveyor, store):
    def feed():
        conveyor.feed(closure("a1", "Microsoft"))
        conveyor.feed(closure("a2", "Boeing"))

    subscription = Subscription(store, ["boeing"], Position())
    (later := Timer(0.05, feed)).start()
    received = list(subscription.read(wait_seconds=60))
    later.join()
    assert received == conveyor.updates[1:]


@pytest.mark.parametrize("entities", [[], ["boeing"]])
def test_it_resumes_just_after_the_last_delivered_update(conveyor, store, entities):
    position = Position()
    subscription = Subscription(store, entities, position)
    for day in (1, 2, 3):
        conveyor.feed(closure(day=day))
    first = next(subscription.read(wait_seconds=0))
    rest = Subscription(store, entities, position).read(wait_seconds=0)
    assert [first, *rest] == conveyor.updates


def test_a_cursor_number_reused_after_data_loss_is_noticed(conveyor, store):
    conveyor.feed(closure())
    position = Position(entities={"boeing": snapshot(store, "boeing").cursor})
    subscription = Subscription(store, ["boeing"], position)
    delete_keys(store)
    conveyor.feed(closure())
    with pytest.raises(CursorError, match="not in this store"):
        list(subscription.read(wait_seconds=0))


def test_a_position_for_all_entities_is_refused_for_named_entities(store):
    with pytest.raises(CursorError, match="Use another file"):
        Subscription(store, ["boeing"], Position(journal="0-0"))

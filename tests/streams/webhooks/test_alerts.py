"""Alerts for real articles, through the real stages."""

import pytest

from newsline.store.timelines import snapshot
from streams.stories import NEWS, closure, story

PURCHASE = NEWS[0]


def lines(messages):
    return [line.split(" (")[0] for one in messages for line in one["text"].split("\n")[1:]]


@pytest.fixture
def chat(receiver, server):
    def add(**options):
        hook = receiver(form="slack", **options)

        def posted():
            with server():
                return lines(hook.caught_up())

        return posted

    return add


def test_a_happening_is_announced_once_across_timelines_and_sources(conveyor, receiver, server):
    hook = receiver(once=True, main=True)
    conveyor.feed(PURCHASE)
    with server():
        hook.caught_up()
    conveyor.feed(story("again", "Quillon Energy bought Varnholt Steel on March 5, 2025."))
    conveyor.feed(story("early", PURCHASE.text, published="2025-03-05"))
    with server():
        (message,) = hook.caught_up()
    assert len(conveyor.updates) == 6
    assert [event["type"] for event in message["upserts"]] == ["deal"]


def test_an_event_from_before_the_webhook_is_no_news_but_its_withdrawal_is(conveyor, chat):
    conveyor.feed(PURCHASE)
    posted = chat()
    conveyor.feed(story("again", PURCHASE.text))
    conveyor.retract("again")
    assert posted() == []
    conveyor.retract("buy")
    assert [line[:21] for line in posted()] == ["• Removed: 2025-03-05"]


def test_a_correction_and_an_edit_are_each_announced_once(conveyor, store, chat):
    posted = chat(main=True)
    conveyor.feed(PURCHASE)
    conveyor.feed(story("buy", PURCHASE.text.replace("March 5", "March 2"), updated="2025-03-11"))
    (event,) = snapshot(store, "quillon-energy").events
    conveyor.edit("quillon-energy", event.id, starred=True)
    conveyor.edit("quillon-energy", event.id, date="2025-02")
    assert [line.split(" – ")[0] for line in posted()] == [
        "• New: 2025-03-05",
        "• Changed: 2025-03-02, was 2025-03-05",
        "• Changed: 2025-02, was 2025-03-02",
    ]


def test_a_correction_that_swaps_the_firm_withdraws_one_event_and_announces_another(conveyor, chat):
    posted = chat()
    conveyor.feed(closure())
    conveyor.feed(closure(firm="Airbus", updated="2025-03-11"))
    assert sorted((line.split(":")[0], line.split(" – ")[1][:6]) for line in posted()) == [
        ("• New", "Airbus"),
        ("• New", "Boeing"),
        ("• Removed", "Boeing"),
    ]


def test_joining_two_timelines_announces_nothing(conveyor, chat):
    posted = chat()
    conveyor.feed(closure())
    conveyor.watch(lambda draft: draft.add("Tarn", ["Boeing"]))
    conveyor.drain()
    assert len(posted()) == 1


def test_the_watchlist_filter_follows_the_watchlist(conveyor, chat):
    posted = chat(watchlist=True, types=["legal", "deal"])
    conveyor.feed(PURCHASE)
    assert posted() == []
    conveyor.watch(lambda draft: draft.add("Boeing"))
    conveyor.feed(*NEWS[1:])
    assert [line.split(" – ")[1][:21] for line in posted()] == ["Microsoft sued Boeing"]

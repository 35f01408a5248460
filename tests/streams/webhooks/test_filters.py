from random import Random

import msgspec

from newsline.store.timelines import snapshot
from newsline.store.watchlist import read_watchlist, swap_watchlist
from newsline.webhooks import delivery as turn
from newsline_models.link.watchlist import Watch
from newsline_models.records import Entity, Update
from streams.constructed import QUILLON, WITH_QUILLON, event, put_timeline
from streams.stories import apply, by_id, closure


def high(id_):
    return {"id": id_, "salience": 0.6}


def low(id_):
    return {"id": id_, "salience": 0.2}


def outline(message):
    ids = [event["id"] for event in message["upserts"]]
    return ids, message["removes"], message["replaced"], message["previous"]


def test_only_named_entities_are_sent_also_once_a_name_is_an_alias(
    receiver, publish, server, store, monkeypatch
):
    monkeypatch.setattr(turn, "JOURNAL_BATCH", 2)
    hook, edition = receiver(entities=["Big Blue"]), read_watchlist(store)
    watches = (Watch("IBM", ("Big Blue",)),)
    swap_watchlist(store, edition, msgspec.structs.replace(edition, watches=watches, version=1))
    for entity in ("boeing", "airbus", "big-blue", "ibm", "boeing"):
        publish(high("a"), entity=entity)
    with server():
        assert [message["entity"] for message in hook.caught_up()] == ["big-blue", "ibm"]
    assert receiver(entities=["Big Blue"]).added.entities == ("ibm",)


def test_a_removal_is_sent_only_for_an_event_that_had_passed_the_filter(receiver, publish, server):
    start = publish(high("old"), high("older"), low("slight"))
    hook = receiver(min_salience=0.6)
    publish(low("b"), removes=["slight"])
    first = publish(high("b"), low("old"), low("c"))
    publish(low("old"))
    publish(low("heir"), high("d"), removes=["older", "b"], replaced={"older": "heir", "b": "d"})
    with server():
        assert [outline(message) for message in hook.caught_up()] == [
            (["b"], ["old"], {}, start),
            (["d"], ["older", "b"], {"b": "d"}, first),
        ]


def test_with_a_trimmed_history_any_event_may_have_been_in_view(receiver, publish, server, store):
    publish(high("a"), high("b"))
    start = publish(low("c"))
    store.call("XTRIM", store.keys.updates("boeing"), "MAXLEN", 1)
    hook = receiver(min_salience=0.5)
    publish(low("a"), removes=["b"])
    with server():
        assert [outline(message) for message in hook.caught_up()] == [([], ["b", "a"], {}, start)]


def test_a_filtered_copy_ends_equal_to_the_filtered_timeline(receiver, publish, server):
    random, timeline = Random(1), {}

    def change():
        id_ = random.choice("abcdef")
        if id_ in timeline and random.random() < 0.3:
            del timeline[id_]
            return publish(removes=[id_])
        timeline[id_] = random.random()
        return publish({"id": id_, "salience": timeline[id_]})

    def visible():
        return {id_: salience for id_, salience in timeline.items() if salience >= 0.5}

    *_, cursor = (change() for _ in range(60))
    hook, copy = receiver(min_salience=0.5), visible()
    for _ in range(3):
        with server():
            for _ in range(20):
                change()
            hook.caught_up()
    for message in hook.taken:
        assert message["previous"] == cursor
        cursor = message["cursor"]
        for id_ in message["removes"]:
            del copy[id_]
        copy |= {event["id"]: event["salience"] for event in message["upserts"]}
    assert copy == visible()
    assert 0 < len(hook.taken) < 60


def test_articles_and_corrections_reach_a_copy_and_a_chat(receiver, conveyor, server, store):
    hook, chat, copy = (
        receiver(entities=["Boeing"]),
        receiver(entities=["Boeing"], form="slack"),
        {},
    )
    conveyor.feed(closure(), closure("a2", "Microsoft"))
    conveyor.feed(closure(day=5))
    with server():
        for message in hook.caught_up():
            apply(msgspec.convert(message, Update), copy)
        first, second = (message["text"] for message in chat.caught_up())
    assert copy == by_id(snapshot(store, "boeing"))
    assert first.startswith("*Boeing*\n• New: 2025-03-03 – Boeing closed")
    assert "2025-03-03" in second
    assert "2025-03-05" in second


def test_an_event_is_sent_only_while_it_passes_main_type_and_with(receiver, publish, server, store):
    put_timeline(store, QUILLON, event("own"))
    hook = receiver(main=True, types=["legal", "deal"], party="QLLNE")
    passing = {"id": "a", "main": True, "type": "deal", "parties": WITH_QUILLON}
    failing = [{"id": "b", "main": False}, {"id": "c", "type": "other"}, {"id": "d", "parties": ()}]
    first = publish(passing, *(passing | fields for fields in failing))
    publish(passing | {"main": False}, removes=["b"])
    with server():
        sent = [outline(message) for message in hook.caught_up()]
    assert sent == [(["a"], [], {}, None), ([], ["a"], {}, first)]
    shown = msgspec.to_builtins(hook.health)
    assert (shown["main"], shown["type"], shown["with"]) == (True, ("deal", "legal"), QUILLON.id)


def test_a_stored_id_follows_the_joined_timeline_but_not_a_ticker(receiver, server, store):
    for id_ in ("amazon-com", "msft"):
        put_timeline(store, Entity(id=id_, name=id_), event("old"))
    hook = receiver(entities=["amazon-com", "msft"])
    assert hook.added.entities == ("amazon-com", "msft")
    put_timeline(store, Entity(id="microsoft", name="Microsoft", tickers=("MSFT",)), event("a"))
    put_timeline(store, Entity(id="amazon", name="Amazon"), event("moved"))
    put_timeline(store, Entity(id="amazon-com", name="Amazon.com"))
    with server():
        assert [message["entity"] for message in hook.caught_up()] == ["amazon", "amazon-com"]

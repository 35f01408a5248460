"""A snapshot plus the updates after its cursor equals the store, however often the line drops."""

import threading
from random import Random

import pytest

from newsline import Client
from newsline.store.timelines import snapshot
from streams.commands import PATIENCE, eventually
from streams.proxy import cutting_proxy
from streams.serving import serving
from streams.stories import apply, by_id, closure, random_history


@pytest.mark.parametrize("seed", [1, 2])
def test_a_subscriber_that_is_cut_off_again_and_again_ends_equal_to_the_store(
    seed, conveyor, store, kafka_address, caplog
):
    history, cutting, copies = random_history(Random(seed), 80), Random(seed), []
    assert any(entry.article is None for entry in history)

    def ingest(entries):
        for entry in entries:
            conveyor.submit(entry.id, entry.article, entry.timestamp)
            conveyor.drain()

    def subscribe():
        for copy in Client(proxy.url).follow("Microsoft"):
            copies.append(copy)
            if any(event.date == "2025-03-28" for event in copy.events):
                return

    # Most connections end within a few frames; some are long enough for the largest.
    with cutting_proxy(lambda: int(2 ** cutting.uniform(8, 13.5))) as proxy:
        subscriber = threading.Thread(target=subscribe, daemon=True)
        with serving(store, kafka_address) as api:
            port = proxy.target = api.base_url.port
            subscriber.start()
            eventually(lambda: copies)
            ingest(history[:30])
            eventually(lambda: len(copies) > 3)
        ingest(history[30:50])
        with serving(store, kafka_address, port=port):
            ingest(history[50:])
            conveyor.feed(closure("last", "Microsoft", day=28, published="2025-03-30"))
            subscriber.join(PATIENCE)
            assert not subscriber.is_alive()

    stored = snapshot(store, "microsoft")
    assert (copies[-1].events, copies[-1].cursor) == (stored.events, stored.cursor)
    # It went through every state that the timeline had, once and in order.
    updates = [update for update in conveyor.updates if update.entity == "microsoft"]
    assert [copy.cursor for copy in copies] == ["0-0", *(update.cursor for update in updates)]
    expected = {}
    for update, copy in zip(updates, copies[1:], strict=True):
        apply(update, expected)
        assert by_id(copy) == expected
    assert any(update.removes for update in updates)
    assert "Reading the timeline" not in caplog.text
    mid_frame = [kept for kept, _ in proxy.cuts if b"data: {" in kept.rpartition(b"\n\n")[2]]
    assert len(mid_frame) >= 3

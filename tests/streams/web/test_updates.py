import socket
from itertools import islice

import pytest

from newsline.store.timelines import snapshot
from newsline.web import relay
from streams.commands import eventually
from streams.conveyor import keep_only_last_update
from streams.serving import sent_events
from streams.snapshots import restore_snapshot
from streams.stories import closure

UPDATES = "/v1/entities/boeing/updates"


def first(api, count, path=UPDATES, **options):
    with api.stream("GET", path, **options) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        return list(islice((sent for sent in sent_events(response) if sent[0]), count))


def test_a_new_subscriber_gets_a_cursor_and_then_updates(api, conveyor, store):
    conveyor.feed(closure("a1"))
    with api.stream("GET", UPDATES) as response:
        events = sent_events(response)
        assert next(events) == (None, snapshot(store, "boeing").cursor, None)
        conveyor.feed(closure("other", "Quillon Energy"), closure("a2", day=5))
        kind, cursor, update = next(events)
    assert (kind, cursor) == ("update", snapshot(store, "boeing").cursor)
    assert [event["date"] for event in update["upserts"]] == ["2025-03-05"]
    eventually(lambda: api.backend.relay.subscribers == 0)


def test_the_last_event_id_header_overrides_the_cursor_parameter(api, conveyor):
    for day in range(1, 21):
        conveyor.feed(closure(f"a{day}", day=day))
    cursors = [update.cursor for update in conveyor.updates]
    assert [sent[1] for sent in first(api, 20, params={"cursor": "0-0"})] == cursors
    resumed = first(api, 2, params={"cursor": "0-0"}, headers={"Last-Event-ID": cursors[4]})
    assert [sent[1] for sent in resumed] == cursors[5:7]


@pytest.mark.parametrize("cursor", ["1-7", "999-1", "nonsense", "9" * 30 + "-1"])
def test_an_unknown_cursor_gets_a_reset_and_the_stream_goes_on(api, conveyor, store, cursor):
    conveyor.feed(closure("a1"))
    now = snapshot(store, "boeing").cursor
    with api.stream("GET", UPDATES, params={"cursor": cursor}) as response:
        events = (sent for sent in sent_events(response) if sent[0])
        assert next(events) == ("reset", now, {"entity": "boeing", "cursor": now})
        conveyor.feed(closure("a2", day=4))
        assert next(events)[2]["previous"] == now


def test_a_subscriber_is_not_sent_the_lost_updates_again_after_a_reset(
    api, conveyor, store, monkeypatch
):
    monkeypatch.setattr(relay, "KEEP_ALIVE_SECONDS", 0.05)
    conveyor.feed(closure("a1"))
    with api.stream("GET", UPDATES, params={"cursor": "0-0"}) as response:
        events = (sent for sent in sent_events(response) if sent[0])
        assert next(events)[0] == "update"
        restore_snapshot(store)
        conveyor.feed(closure("other", "Microsoft"))
        assert next(events)[:2] == ("reset", "0-0")
        conveyor.feed(closure("a2", day=7))
        assert next(events)[1] == snapshot(store, "boeing").cursor


def test_a_trimmed_log_gets_a_reset_even_from_its_start(api, conveyor, store):
    conveyor.feed(closure("a1"))
    conveyor.feed(closure("a2", day=4))
    keep_only_last_update(store, "boeing")
    for cursor in ("0-0", conveyor.updates[0].cursor):
        assert first(api, 1, params={"cursor": cursor})[0][0] == "reset"


def test_one_stream_has_every_entitys_updates_and_resumes(api, conveyor):
    conveyor.feed(closure("a1"))
    conveyor.feed(closure("a2", "Quillon Energy"))
    both = first(api, 2, "/v1/updates", params={"cursor": "0-0"})
    assert [update["entity"] for _, _, update in both] == ["boeing", "quillon-energy"]
    assert first(api, 1, "/v1/updates", headers={"Last-Event-ID": both[0][1]}) == both[1:]


def test_a_quiet_stream_gets_keep_alives(api, monkeypatch):
    monkeypatch.setattr(relay, "KEEP_ALIVE_SECONDS", 0.05)
    with api.stream("GET", UPDATES) as response:
        assert ": keep-alive" in islice(response.iter_lines(), 4)


def test_a_subscriber_that_reads_nothing_holds_one_batch_and_delays_nobody(
    api, conveyor, store, monkeypatch
):
    conveyor.feed(closure("a1"))
    start, reads = snapshot(store, "boeing").cursor, []
    real = relay.updates_after

    def endless(store, entity, cursor, count):
        if entity == "boeing":
            return real(store, entity, cursor, count)
        reads.append(cursor)
        return [(f"{len(reads)}-1", "x" * 2**20)]

    monkeypatch.setattr(relay, "updates_after", endless)
    with socket.create_connection((api.base_url.host, api.base_url.port)) as stalled:
        stalled.sendall(b"GET /v1/entities/flood/updates HTTP/1.1\r\nHost: localhost\r\n\r\n")
        eventually(lambda: reads)
        for day in range(4, 9):
            conveyor.feed(closure(f"a{day}", day=day))
        assert len(first(api, 5, params={"cursor": start})) == 5
        assert len(reads) < 16  # megabytes: what the system's socket buffers take, and one more

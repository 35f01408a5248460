"""The id of an entity that was joined to another leads to the joined timeline."""

import pytest

from newsline import Entity, Update
from newsline.web import relay
from streams.commands import Shell, eventually, records
from streams.constructed import event, put_timeline
from streams.serving import sent_events

OLD, JOINED = Entity(id="amazon-com", name="Amazon.com"), Entity(id="amazon", name="Amazon")


def join(store):
    cursor = put_timeline(store, JOINED, event("own"), event("moved"))
    put_timeline(store, OLD)
    return cursor


def test_routes_follow_the_old_id_and_reset_its_cursor(api, store):
    old_cursor = put_timeline(store, OLD, event("old"))
    cursor = join(store)
    assert api.get("/v1/entities/amazon-com/timeline").json()["entity"]["id"] == "amazon"
    with api.stream("GET", f"/v1/entities/amazon-com/updates?cursor={old_cursor}") as response:
        first = next(one for one in sent_events(response) if one[0])
    assert first == ("reset", cursor, {"entity": "amazon", "cursor": cursor})


def test_an_open_stream_moves_to_the_joined_timeline(api, store, monkeypatch):
    monkeypatch.setattr(relay, "KEEP_ALIVE_SECONDS", 0.05)
    put_timeline(store, OLD, event("old"))
    with api.stream("GET", "/v1/entities/amazon-com/updates") as response:
        sent = ((kind, data) for kind, _, data in sent_events(response) if kind)
        cursor = join(store)
        assert next(data for kind, data in sent if kind == "reset")["cursor"] == cursor
        put_timeline(store, JOINED, event("later"))
        assert next(sent)[1]["previous"] == cursor


@pytest.mark.parametrize("when", ["while running", "with a cursor file", "with a bare cursor"])
def test_subscribe_prints_the_joined_timeline_whole(when, store, redis_address, tmp_path):
    shell = Shell(tmp_path, redis=redis_address, namespace=store.keys.namespace)
    old_cursor, file = put_timeline(store, OLD, event("old")), tmp_path / "cursor"
    saved = f'{{"schema": 1, "entities": {{"amazon-com": "{old_cursor}"}}}}'
    file.write_text(old_cursor if when == "with a bare cursor" else saved)
    if when != "while running":
        join(store)
    command = ("subscribe", "amazon-com", "--format", "json", "--cursor-file", file)
    with shell.start(*command, until="Waiting for updates") as running:
        if when == "while running":
            join(store)
        running.wait_for('"moved"')
        last = put_timeline(store, JOINED, event("later"))
        eventually(lambda: last in file.read_text())
    emptied, whole, later = records(running.stdout, Update)
    assert (emptied.entity, emptied.removes) == ("amazon-com", ("old",))
    assert (whole.entity, whole.previous, len(whole.upserts)) == ("amazon", None, 2)
    assert later.previous == whole.cursor
    assert "amazon-com" not in file.read_text()

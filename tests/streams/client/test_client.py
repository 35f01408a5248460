import socket
import subprocess
import sys
import threading

import pytest

from newsline import Client, NewslineError
from newsline.client import connection
from newsline.client.frames import Frame, frames
from newsline.store import entity_state
from newsline.store.census import delete_keys
from newsline.store.timelines import snapshot
from streams.commands import eventually
from streams.serving import serving
from streams.stories import closure, story


@pytest.fixture
def client(store, kafka_address):
    with serving(store, kafka_address, token="sesame") as api:
        yield Client(str(api.base_url), "sesame")


def test_a_timeline_that_changes_between_its_pages_is_consistent(
    client, conveyor, store, monkeypatch
):
    conveyor.feed(*(closure(f"a{day}", day=day) for day in range(3, 17, 2)))
    assert client.timeline("The Boeing Co.") == snapshot(store, "boeing")
    moves, get = [closure("a3", day=17), closure("a15", day=1)], connection.Connection._get

    def after_a_move(self, entity, route, query):
        if "page" in query and moves:
            conveyor.feed(moves.pop())
        return get(self, entity, route, query)

    monkeypatch.setattr(connection.Connection, "_get", after_a_move)
    assert client.timeline("boeing") == snapshot(store, "boeing")
    assert not moves


def test_following_starts_empty_and_keeps_unicode_line_ends(client, conveyor, store):
    conveyor.feed(closure("gone"))
    conveyor.retract("gone")
    copies = client.follow("Boeing")
    assert next(copies).events == ()
    conveyor.feed(story("a1", closure().text, source="a\u2028b\u2029c\x85d\x0ce"))
    assert next(copies) == snapshot(store, "boeing")
    copies.close()


@pytest.mark.parametrize("loss", ["everything", "one update"])
def test_the_timeline_is_read_again_after_a_reset_or_a_gap(
    loss, client, conveyor, store, caplog, monkeypatch
):
    monkeypatch.setattr(entity_state, "LONG_EVENTS", 1)  # so that its updates are in a stream
    conveyor.feed(closure("a1", day=1))
    copies = client.follow("Boeing")
    next(copies)
    if loss == "everything":
        delete_keys(store)
    conveyor.feed(closure("a2", day=2))
    conveyor.feed(closure("a3", day=3))
    if loss == "one update":
        store.call("XDEL", store.keys.updates("boeing"), conveyor.updates[1].cursor)
    assert next(copies) == snapshot(store, "boeing")
    assert caplog.text.count("Reading the timeline") == 1
    copies.close()


def test_a_silent_connection_is_given_up(client, conveyor, store, monkeypatch, caplog):
    conveyor.feed(closure("a1", day=1))
    copies = client.follow("Boeing")
    next(copies)
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 0.3)  # sooner than any keep-alive

    def speak_up():
        eventually(lambda: "ReadTimeout" in caplog.text)
        conveyor.feed(closure("a2", day=2))

    (speaker := threading.Thread(target=speak_up)).start()
    copy = next(copies)
    speaker.join()
    assert copy == snapshot(store, "boeing")
    copies.close()


def test_permanent_errors_raise_and_say_why(store, kafka_address, conveyor):
    conveyor.feed(closure())
    with serving(store, kafka_address, token="sesame") as api:
        url = str(api.base_url)
        for refused, why in [
            (Client(url), "401: It needs Client"),
            (Client(url, "wröng"), "401: The token is wrong"),
            (Client(f"{url}/elsewhere", "sesame"), "404"),
        ]:
            with pytest.raises(NewslineError, match=why):
                next(refused.follow("Boeing"))
        with pytest.raises(NewslineError, match="Close matches: Boeing"):
            Client(url, "sesame").timeline("Boing")
        with pytest.raises(NewslineError, match="not a name"):
            Client(url, "sesame").timeline("?")
    with pytest.raises(NewslineError, match="must be like http"):
        Client("localhost:8470")


def test_a_single_read_does_not_wait_for_a_server_or_show_a_password():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        port = unanswered.getsockname()[1]
        with pytest.raises(NewslineError, match=f"Cannot read from http://127.0.0.1:{port}"):
            Client(f"http://me:sesame@127.0.0.1:{port}").timeline("Boeing")


def test_frames_are_the_same_however_the_bytes_are_split():
    stream = (
        ": hi\n\nevent: update\r\nid:1-2\r\ndata: é\u2028\r\ndata: b\r\n\r\ndata: cut\n".encode()
    )
    expected = [Frame(), Frame(b"update", b"1-2", "é\u2028\nb".encode())]
    assert list(frames([stream])) == list(frames(bytes([byte]) for byte in stream)) == expected


def test_the_package_loads_the_client_only_when_asked():
    probe = "import sys, newsline.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"httpx", "icalendar"} & set(loaded)

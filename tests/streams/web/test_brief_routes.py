"""The brief, edits, digests and dead letters over HTTP, and through the Python client."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from newsline import Client, InputError
from newsline.broker.dead_letters import dead_letter
from newsline.broker.partitions import sending
from newsline.broker.topics import Record
from newsline.client import connection
from newsline.web.routes import edits
from streams.serving import applying_edits
from streams.stories import NEWS


@pytest.fixture
def client(api, conveyor):
    conveyor.feed(*NEWS)
    return Client(str(api.base_url))


def test_pages_add_up_to_the_brief(api, client, conveyor, monkeypatch):
    conveyor.retract("past")
    first = api.get("/v1/brief", params={"limit": 3}).json()
    last = api.get("/v1/brief", params={"limit": 3, "page": first["next_page"]}).json()
    assert (first["total"], first["latest"], last["next_page"]) == (4, "2025-03-12T00:00:00Z", None)
    assert [len(page["corrections"]) for page in (first, last)] == [1, 0]
    monkeypatch.setattr(connection, "BRIEF_PAGE_EVENTS", 1)
    whole = client.brief()
    assert [one.id for one in whole.events] == [e["id"] for e in first["events"] + last["events"]]
    assert len(whole.corrections) == 1


def test_the_client_passes_every_filter(client):
    def articles(*names, **filters):
        return [event.mentions[0].article for event in client.brief(names, **filters).events]

    assert articles("Boeing", "Microsoft", since="2025-03-09", until="2025-03-10") == [
        "mill",
        "suit",
    ]
    assert articles("Boeing", with_="MSFT") == articles(type="legal") == ["suit"]
    assert articles(upcoming=True) == articles(text='"lay off"') == ["cuts"]
    assert articles(starred=True) == []
    assert "no timeline for 'Nobody'" in client.brief("Nobody").warnings[0]
    assert articles(since=timedelta(hours=1), until=date(2999, 1, 1)) == []
    with pytest.raises(InputError, match="is not an age"):
        client.brief(since="last tuesday")


@pytest.mark.parametrize("form", ["text", "markdown", "html", "csv", "atom", "ical"])
def test_a_file_or_feed_can_be_polled(api, client, conveyor, form):
    url = f"/v1/brief?format={form}&entity=Boeing"
    first = api.get(url)
    assert "coastal mill" in first.text
    assert api.get(url, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    conveyor.retract("mill")
    assert api.get(url, headers={"If-None-Match": first.headers["etag"]}).status_code == 200


def test_a_mistyped_parameter_is_reported_by_every_route(api, client):
    hint = "This route has no parameter 'typ'. Did you mean 'type'?"
    for path in ("/v1/brief", "/v1/entities/boeing/timeline"):
        answer = api.get(f"{path}?typ=legal")
        assert answer.json()["events"]
        assert answer.json()["warnings"] == [answer.headers["newsline-warning"]] == [hint]
        assert not api.get(f"{path}?type=legal").json().get("warnings")
    export = api.get("/v1/entities/boeing/export?typ=legal")
    assert export.content == api.get("/v1/entities/boeing/export").content
    assert export.headers["newsline-warning"] == hint
    feed = api.get("/v1/brief?format=atom&typ=legal")
    assert (feed.status_code, feed.json()["detail"]) == (422, hint)
    assert api.get("/v1/brief?format=csv&with=Boing").status_code == 422
    (twice,) = api.get("/v1/brief?with=Boeing&with=MSFT&type=deal&type=legal").json()["warnings"]
    assert "'with' takes one value" in twice
    assert "takes: none" in api.get("/v1/watchlist?%0d%0aé=1").json()["warnings"][0]


def test_an_event_is_edited_listed_and_restored(api, client, conveyor):
    (event,) = client.brief("Boeing", type="legal").events
    path = f"/v1/entities/boeing/events/{event.id}"
    with applying_edits(api, conveyor):
        edited = client.edit("Boeing", event.id, date="2025-03", hidden=True)
        assert (edited.date, edited.hidden) == ("2025-03", True)
        assert client.brief(type="legal").events == ()
        assert [one["date"] for one in api.get("/v1/entities/MSFT/edits").json()["events"]] == [
            "2025-03"
        ]
        assert api.delete(f"{path}/edits").json()["applied"]
    assert client.brief("Boeing", type="legal").events == (event,)
    assert api.patch(path, json={"hiden": True}).status_code == 422
    assert api.patch(f"{path}0", json={"hidden": True}).status_code == 404


def test_without_a_worker_an_edit_is_accepted_but_not_called_applied(api, client, monkeypatch):
    monkeypatch.setattr(edits, "WAIT_SECONDS", 0)
    (event,) = client.brief("Boeing", type="legal").events
    answer = api.patch(f"/v1/entities/boeing/events/{event.id}", json={"starred": True})
    assert (answer.status_code, answer.json()["applied"]) == (202, False)


def test_digests_are_added_shown_in_the_status_and_removed(api):
    with api.backend.broker() as broker:
        broker.create_topics()
    wanted = {"to": "ida@example.org", "at": "7", "time_zone": "Asia/Tokyo", "weekday": "monday"}
    added = api.post("/v1/digests", json=wanted)
    assert (added.status_code, api.post("/v1/digests", json=wanted).status_code) == (201, 200)
    (shown,) = api.get("/v1/status").json()["digests"]
    assert (shown["at"], shown["due"][10:]) == ("07:00", "T22:00:00Z")
    assert api.post("/v1/digests", json=wanted | {"to": str(api.base_url)}).status_code == 422
    assert api.delete(f"/v1/digests/{shown['id']}").status_code == 204
    assert api.post(f"/v1/digests/{shown['id']}/send").status_code == 404


def test_dead_letters_are_read_whole_resent_and_dismissed_one_by_one(api):
    with api.backend.broker() as broker:
        broker.create_topics()
        topic, values = broker.topics.articles, [b"{" * 50_000, b"\xff", b"third"]
        records = [
            Record(topic=topic, partition=0, offset=number, timestamp=1, key=b"k", value=value)
            for number, value in enumerate(values)
        ]
        with sending(broker) as send:
            send([dead_letter(broker.topics, record, "Not JSON.") for record in records])
    third, second, first = (
        f"/v1/dead-letters/{one['id']}"
        for one in api.get("/v1/dead-letters").json()["dead_letters"]
    )
    assert [api.get(one).json()["value"] for one in (first, second)] == ["{" * 50_000, "\\xff"]
    with ThreadPoolExecutor(2) as clicks:
        assert sorted(one.status_code for one in clicks.map(api.delete, [first] * 2)) == [204, 404]
    assert api.post(f"{second}/resend").status_code == 204
    status = api.get("/v1/status").json()
    assert (status["dead_letters"], status["stages"]["annotate"]["lag"]) == (1, 1)
    assert api.get(third).status_code == 200

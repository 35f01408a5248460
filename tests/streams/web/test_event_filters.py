import csv

import pytest

from newsline import Client, InputError
from streams.constructed import HISTORY, VARNHOLT, event, put_history, put_timeline

ENTITY = "/v1/entities/varnholt-steel"


@pytest.fixture(autouse=True)
def _history(store):
    put_history(store)


def ids(timeline):
    return [one.id for one in timeline.events]


def test_timelines_and_exports_take_the_same_filters(api):
    for query, expected in {
        "main=false": "bid remark suit sale visit",
        "main=true": "bid suit sale",
        "type=deal&type=statement&top=2": "bid sale",
        "with=QLLNE": "bid remark",
        "with=Nobody": "",
    }.items():
        events = api.get(f"{ENTITY}/timeline?{query}").json()["events"]
        rows = csv.DictReader(api.get(f"{ENTITY}/export?format=csv&{query}").text.splitlines())
        assert [one["id"] for one in events] == [row["id"] for row in rows] == expected.split()
        assert api.get(f"{ENTITY}/atom?{query}").text.count("<entry>") == len(events)
    for query in ("top=0", "type=merger", "with=%3F", "main=perhaps"):
        assert api.get(f"{ENTITY}/timeline?{query}").status_code == 422, query


def test_the_top_events_come_in_pages(api):
    query = {"top": 3, "limit": 2}
    first = api.get(f"{ENTITY}/timeline", params=query).json()
    last = api.get(f"{ENTITY}/timeline", params=query | {"page": first["next_page"]}).json()
    assert [one["id"] for one in first["events"] + last["events"]] == ["bid", "suit", "sale"]
    assert (first["total"], "next_page" in last) == (3, False)


def test_entities_are_found_by_kind_and_ticker(api):
    (found,) = api.get("/v1/entities?q=qllne&kind=organisation").json()["entities"]
    assert (found["id"], found["tickers"]) == ("quillon-energy", ["QLLNE"])
    assert api.get("/v1/entities?kind=person").json()["total"] == 0
    assert api.get("/v1/entities?kind=firm").status_code == 422


def test_the_client_filters_a_snapshot_and_a_followed_copy(api, store):
    client = Client(str(api.base_url))
    assert ids(client.timeline("VRNHT", main=True, with_="QLLNE")) == ["bid"]
    assert ids(client.timeline("Varnholt/Steel", type=["legal", "other"])) == ["suit", "visit"]
    assert ids(client.timeline("VRNHT", with_="Nobody")) == []
    with pytest.raises(InputError):
        client.timeline("VRNHT", type="merger")
    copies = client.follow("VRNHT", type="deal", top=1)
    assert ids(next(copies)) == ["sale"]
    put_timeline(store, VARNHOLT, *HISTORY, event("merger", type="deal", salience=0.99))
    assert ids(next(copies)) == ["merger"]
    copies.close()

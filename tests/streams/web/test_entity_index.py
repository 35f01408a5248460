"""The server's index of entities stays current, and no route scans the listings instead."""

import pytest

from newsline import Entity
from newsline.delivery import lookup
from newsline.store import entities
from newsline.web import live_index
from streams.commands import eventually
from streams.constructed import QUILLON, VARNHOLT, event, put_history, put_timeline

TARN = Entity(id="tarn-air", name="Tarn Air", aliases=("Skyline Nine",))


@pytest.fixture(autouse=True)
def many_entities(monkeypatch, store):
    monkeypatch.setattr(live_index, "FEW", 0)
    monkeypatch.setattr(live_index, "TICK_SECONDS", 0.02)
    put_history(store)


def found(api, query=""):
    return [one["id"] for one in api.get("/v1/entities", params={"q": query}).json()["entities"]]


def test_updates_show_at_once_without_reading_every_listing(api, store, monkeypatch):
    assert found(api) == [VARNHOLT.id, QUILLON.id]
    monkeypatch.setattr(entities, "listing_pages", None)
    put_timeline(store, TARN, event("a"), event("b"))
    assert found(api) == [VARNHOLT.id, TARN.id, QUILLON.id]
    put_timeline(store, Entity(id=QUILLON.id, name="Quillon Power"), *map(event, "abcdef"))
    put_timeline(store, VARNHOLT)
    assert found(api) == [QUILLON.id, TARN.id]
    assert (found(api, "power"), found(api, "qllne")) == ([QUILLON.id], [])


def test_other_routes_look_names_up_in_the_index(api, store, monkeypatch):
    monkeypatch.setattr(lookup, "known_entities", None)
    put_timeline(store, TARN, event("a"))
    assert api.get("/v1/entities/Skyline Nine/timeline").json()["entity"]["id"] == TARN.id
    assert api.get("/v1/entities/tarn-aid/timeline").json()["close"] == {TARN.id: TARN.name}
    brief = api.get("/v1/brief", params={"entity": "Tarn Aid"}).json()
    assert brief["warnings"] == ["There is no timeline for 'Tarn Aid'. Close matches: Tarn Air."]
    assert api.get("/v1/joins", params={"entity": "Skyline Nine"}).json()["joins"] == []


def test_a_listing_that_vanishes_without_an_update_leaves_in_time(api, store, monkeypatch):
    assert found(api, "quillon") == [QUILLON.id]
    store.call("HDEL", store.keys.shard(QUILLON.id).entities, QUILLON.id)
    monkeypatch.setattr(live_index, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(live_index, "PAUSE", 0)
    eventually(lambda: found(api) == [VARNHOLT.id])


def test_all_are_read_again_after_redis_has_lost_data(api, store, monkeypatch):
    assert len(found(api)) == 2
    monkeypatch.setattr(live_index, "PAUSE_SECONDS", 3600)
    shard = store.keys.shard(QUILLON.id)
    store.transact([("HDEL", shard.entities, QUILLON.id), ("DEL", shard.journal)])
    put_timeline(store, TARN, event("a"))
    eventually(lambda: found(api) == [VARNHOLT.id, TARN.id])


def test_a_child_process_builds_the_table_and_finds_the_joins(api, store, monkeypatch):
    monkeypatch.setattr(live_index, "MANY", 0)
    monkeypatch.setattr(live_index, "MOST_CHANGES", 0)
    assert len(found(api)) == 2
    put_timeline(store, Entity(id="varnholt", name="Varnholt"), event("a"))
    eventually(lambda: len(api.backend.index().table) == 3)
    assert found(api, "varnholt") == ["varnholt", VARNHOLT.id]
    (join,) = eventually(lambda: api.get("/v1/joins?entity=varnholt").json().get("joins"))
    assert (join["entity"]["id"], join["alias"]["id"]) == (VARNHOLT.id, "varnholt")

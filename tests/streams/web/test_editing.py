import json

from newsline.broker.partitions import read_range


def on_topic(api):
    with api.backend.broker() as broker:
        topic = broker.topics.articles
        ranges = (read_range(broker, topic, p, 0, end) for p, end in broker.ends(topic).items())
        records = sorted((r for one in ranges for r in one), key=lambda r: (r.key, r.timestamp))
    return [(r.key.decode(), r.value and json.loads(r.value)["text"]) for r in records]


def test_articles_and_retractions_reach_kafka_and_bad_items_are_named(api):
    url = "https://news.example/a?b=c"
    one = api.post("/v1/articles", json={"url": url, "text": "One."})
    assert (one.status_code, one.json()) == (202, {"accepted": [url], "refused": []})
    some = api.post("/v1/articles", json=[{"id": 2, "text": "Two."}, {"id": "3"}, 4])
    assert (some.status_code, some.json()["accepted"]) == (207, ["2"])
    assert [refusal["index"] for refusal in some.json()["refused"]] == [1, 2]
    for body in (b"{", b"\xff", b"{}", b"[" * 100_000):
        assert api.post("/v1/articles", content=body).status_code == 422
    assert api.delete("/v1/articles/https%3A%2F%2Fnews.example%2Fa%3Fb%3Dc").status_code == 202
    assert on_topic(api) == [("2", "Two."), (url, "One."), (url, None)]


def test_the_watchlist_is_edited_and_listed(api):
    added = api.post("/v1/watchlist", json={"name": "Tarn Metals", "aliases": ["TM"]}).json()
    assert added == {"id": "tarn-metals", "name": "Tarn Metals", "aliases": ["TM"], "events": 0}
    assert api.get("/v1/watchlist").json() == {"watchlist": [added], "only": False}
    assert api.get("/v1/entities/TM/timeline").json()["events"] == []
    assert (
        api.post("/v1/watchlist", json={"name": "Tin Mines", "aliases": ["TM"]}).status_code == 422
    )
    assert api.delete("/v1/watchlist/tarn-metals").status_code == 204
    assert api.delete("/v1/watchlist/tarn-metals").status_code == 404

import re
from contextlib import closing
from functools import partial

import pytest
from kafka import KafkaProducer
from playwright.sync_api import expect

from newsline.broker.dead_letters import dead_letter
from newsline.broker.topics import Record
from newsline.feeds import catalog
from newsline.store import feeds


def test_a_name_and_its_aliases_are_watched_and_dropped(page, api):
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text("No news has arrived yet")
    page.get_by_role("link", name="Watch a name").click()
    page.get_by_label("Name", exact=True).fill("Tarn Metals")
    page.get_by_label("Aliases").fill("Hale, Brandt & Moss\n\n Tarn A/S Mining")
    page.get_by_role("button", name="Watch", exact=True).click()
    expect(page.locator("#watched a")).to_have_text([re.compile("Tarn Metals")])
    page.get_by_label("Remove the alias Tarn A/S Mining").click()
    expect(page.locator(".chip")).to_have_count(1)
    assert api.get("/v1/watchlist").json()["watchlist"][0]["aliases"] == ["Hale, Brandt & Moss"]
    page.get_by_label("Stop watching Tarn Metals").press("Enter")
    expect(page.locator("#watch-note")).to_contain_text("No name is watched yet")


@pytest.mark.parametrize("label", ["Stop watching Aster", "Remove the alias A1"])
def test_a_double_click_removes_one_and_that_can_be_undone(page, api, label):
    def spellings():
        watches = api.get("/v1/watchlist").json()["watchlist"]
        return {name for watch in watches for name in (watch["name"], *watch["aliases"])}

    for name in ("Aster", "Birch", "Cedar"):
        api.post("/v1/watchlist", json={"name": name, "aliases": [f"{name[0]}{n}" for n in "12"]})
    before = spellings()
    page.goto("/?view=watchlist")
    page.get_by_label(label).click()
    expect(page.get_by_label(label)).to_have_count(0)
    page.mouse.down(click_count=2)  # the next row has moved under the pointer
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#toast")).to_contain_text("Watching Aster as before")
    assert spellings() == before


def test_feeds_show_their_health_and_why_one_is_refused(page, api, store, excused, monkeypatch):
    excused.append("status of 422")
    page.on("dialog", lambda dialog: dialog.accept())
    catalog.add_feed(store, "https://news.example/rss", trusted=False, check=False)
    (lease,) = feeds.claim(store, 1, 60)
    feeds.finish(store, lease, feeds.FeedState(failures=2, last_error="It answered 500."), 60)
    page.goto("/?view=feeds")
    expect(page.locator("#feeds li")).to_contain_text("2 failures in a row: It answered 500.")

    own = str(api.base_url.join("/healthz"))
    page.get_by_label("Address").fill(own)
    page.get_by_role("button", name="Add feed").click()
    reason = api.post("/v1/feeds", json={"url": own}).json()["detail"]
    expect(page.locator("#feed-outcome")).to_have_text(reason)

    page.get_by_label("Remove https://news.example/rss").click()
    expect(page.locator("#feed-note")).to_have_text("No feed has been added yet.")
    monkeypatch.setattr(catalog, "add_feed", partial(catalog.add_feed, check=False))
    page.get_by_label("Address").fill("https://other.example/rss")
    page.keyboard.press("Enter")
    expect(page.locator("#feeds li")).to_contain_text("https://other.example/rss")


def test_status_shows_lag_missing_workers_and_dead_letters(page, api, monkeypatch):
    monkeypatch.setattr(api.backend._broker, "workers", lambda *_: [])
    api.post("/v1/articles", json={"text": "One."})
    with api.backend.broker() as broker:
        topics = broker.topics
    record = Record(topic=topics.articles, partition=0, offset=7, timestamp=1, key=None, value=b"{")
    letter = dead_letter(topics, record, "It is not JSON.")
    with closing(broker.connect(KafkaProducer)) as producer:
        producer.send(letter.topic, letter.value, headers=list(letter.headers)).get()
    page.goto("/?view=status")
    expect(page.locator("#pulse")).to_have_text("No worker")
    expect(page.locator("#stages tr").first.locator("td")).to_have_text(["1", "None"])
    expect(page.locator("#dead-letters")).to_contain_text("It is not JSON.")
    page.get_by_text("Read the record").click()
    expect(page.locator("#dead-letters pre")).to_contain_text("{")
    page.get_by_role("button", name="Send again").click()
    expect(page.locator("#stages tr").first.locator("td")).to_have_text(["2", "None"])
    with closing(broker.connect(KafkaProducer)) as producer:
        producer.send(letter.topic, letter.value, headers=list(letter.headers)).get()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#dead-note")).to_contain_text("None.")
    assert api.get("/v1/status").json()["dead_letters"] == 0

import re
from contextlib import closing
from functools import partial

from kafka import KafkaProducer
from playwright.sync_api import expect

from newsline.broker.dead_letters import dead_letter
from newsline.broker.topics import Record
from newsline.feeds import catalog
from newsline.store import feeds


def test_a_name_and_its_aliases_are_watched_and_dropped(page, api):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text("No news has arrived yet")
    page.get_by_role("link", name="Watch a name").click()
    page.get_by_label("Name", exact=True).fill("Tarn Metals")
    page.get_by_label("Aliases").fill("TM, Tarn A/S Mining")
    page.keyboard.press("Enter")
    expect(page.locator("#watched a")).to_have_text([re.compile("Tarn Metals")])
    page.get_by_label("Remove the alias Tarn A/S Mining").click()
    expect(page.locator(".chip")).to_have_count(1)
    assert api.get("/v1/watchlist").json()["watchlist"][0]["aliases"] == ["TM"]
    page.get_by_label("Stop watching Tarn Metals").click()
    expect(page.locator("#watch-note")).to_contain_text("No name is watched yet")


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


def test_status_shows_lag_missing_workers_and_dead_letters(page, api):
    api.post("/v1/articles", json={"text": "One."})
    with api.backend.broker() as broker:
        topics, options = broker.topics, broker.client_options
    record = Record(topic=topics.articles, partition=0, offset=7, timestamp=1, key=None, value=b"{")
    letter = dead_letter(topics, record, "It is not JSON.")
    with closing(KafkaProducer(**options)) as producer:
        producer.send(letter.topic, letter.value, headers=list(letter.headers)).get()
    page.goto("/?view=status")
    expect(page.locator("#pulse")).to_have_text("No worker")
    expect(page.locator("#stages tr").first.locator("td")).to_have_text(["1", "None"])
    expect(page.locator("#dead-letters")).to_contain_text("It is not JSON.")

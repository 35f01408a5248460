import pytest

from newsline.store import buckets
from newsline.store.rows import event_mentions
from newsline.store.timelines import snapshot
from streams.conveyor import stored_timelines
from streams.stories import closure

ARTICLES = [closure(f"a{number}") for number in range(24)]


@pytest.fixture(autouse=True)
def _busy_day(conveyor, monkeypatch):
    monkeypatch.setattr(buckets, "MENTIONS_PER_PAGE", 4)
    conveyor.feed(*ARTICLES)


def pages_of_claims(store):
    state = store.call("HGETALL", store.keys.state("boeing"))
    return {field: value for field, value in state.items() if field.startswith((b"b:", b"p:"))}


def test_a_new_article_rewrites_one_page_of_mentions(conveyor, store):
    before = pages_of_claims(store)
    conveyor.feed(closure("late"))
    after = pages_of_claims(store)
    assert after[b"p:2025-03-03"] == b"8"
    assert len([field for field in after if after[field] != before.get(field)]) == 1


def test_an_events_mentions_come_from_all_pages(store):
    (event,) = snapshot(store, "boeing").events
    found = [mention.article for mention in event_mentions(store, "boeing", event.id)]
    assert found == sorted(article.id for article in ARTICLES)


def test_a_day_that_shrinks_leaves_no_page_behind(conveyor, store):
    for gone, article in enumerate(ARTICLES, start=1):
        conveyor.retract(article.id)
        assert stored_timelines(store) == conveyor.built(*ARTICLES[gone:])
    assert pages_of_claims(store) == {}
    assert not store.call("EXISTS", store.keys.events("boeing"))

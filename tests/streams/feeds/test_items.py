"""What a poll sends."""

import json

import pytest
from msgspec.structs import replace

from newsline.feeds.catalog import remove_feed
from newsline.formats.revisions import revision_of
from newsline.store import feed_items, feeds
from streams.conveyor import Conveyor, stored_timelines
from streams.sites import Reply, atom, item

A, B = (f"Boeing closed its coastal mill on March {day}, 2025." for day in (3, 5))
FRENCH = "Le conseil municipal a voté hier soir la fermeture de la vieille usine près du port. " * 3


def texts(articles):
    return [article.text for article in articles]


def test_an_unchanged_item_sends_nothing_even_after_an_absence(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths["/feed"] = Reply(atom(item("a", A)), headers={"ETag": '"1"'})
    assert texts(desk.poll()) == [A]
    assert desk.poll() == []
    assert site.asked["/feed"][-1]["If-None-Match"] == '"1"'
    site.paths["/feed"] = atom(item("b", B))
    assert texts(desk.poll()) == [B]
    site.paths["/feed"] = atom(item("b", B), item("a", A, updated="2025-04-01"), title="Renamed")
    assert desk.poll() == []
    assert (desk.health.sent, desk.health.failures) == (2, 0)


def test_each_edit_outranks_the_last_regardless_of_the_feeds_updated_time(desk, site):
    desk.add(f"{site.url}/feed")
    ranks = []
    for text, updated in [(A, "2025-03-12"), (B, "2025-03-12"), (A, None), (B, "2025-03-11")]:
        site.paths["/feed"] = atom(item("a", text, updated=updated))
        (article,) = desk.poll()
        assert article.text == text
        ranks.append(revision_of(article, timestamp=1)[:8])
    assert ranks == sorted(set(ranks))


def test_an_item_in_two_feeds_does_not_flip_flop_and_either_may_correct_it(desk, site):
    site.paths = {"/one": atom(item("a", A)), "/two": atom(item("a", f"{A} More soon."))}
    desk.add(f"{site.url}/one")
    assert texts(desk.poll()) == [A]
    desk.add(f"{site.url}/two")
    assert desk.poll() == []
    site.paths["/two"] = atom(item("a", B))
    assert texts(desk.poll()) == [B]
    site.paths["/one"] = atom(item("a", A), title="Changed elsewhere")
    assert desk.poll() == []


def test_a_story_whose_id_follows_its_headline_stays_one_article(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths["/feed"] = atom(item("closes", A, title="Boeing closes mill"))
    (first,) = desk.poll()
    site.paths["/feed"] = atom(item("shuts", A, title="Boeing shuts mill"))
    assert desk.poll() == []
    site.paths["/feed"] = atom(item("shuts", B, title="Boeing shuts mill"))
    assert [(one.id, one.text) for one in desk.poll()] == [(first.id, B)]
    site.paths["/feed"] = atom(item("other", B, title="The week in business"))
    assert [one.id for one in desk.poll()] == ["https://wire.test/other"]


def test_remembered_items_are_limited_and_deleted_with_the_feed(desk, site, monkeypatch):
    monkeypatch.setattr(feed_items, "ABSENT_ITEMS_KEPT", 2)
    feed, keys = desk.add(f"{site.url}/feed"), desk.store.keys
    for turn in range(3):
        site.paths["/feed"] = atom(item("pinned", A), *(item(f"{turn}{n}", A) for n in range(3)))
        assert len(desk.poll()) == (3 if turn else 4)
    assert desk.store.call("HLEN", keys.feed_items(feed)) == 2 * 4 + 2  # with their outlines
    assert 4 <= desk.store.call("HLEN", keys.feed_articles) <= 4 + 2
    remove_feed(desk.store, feed)
    assert desk.store.call("KEYS", f"{keys.feeds[:-1]}*") == []


def test_a_refused_item_is_counted_once_and_the_rest_go_on(desk, site):
    desk.add(f"{site.url}/feed")
    refused = item("fr", FRENCH, title="Usine"), item("long", "The mill shut. " * 14_000)
    site.paths["/feed"] = atom(*refused, item("a", A))
    assert texts(desk.poll()) == [A]
    site.paths["/feed"] = atom(item("b", B), *refused)
    assert texts(desk.poll()) == [B]
    assert (desk.health.refused, desk.health.failures) == (2, 0)
    assert "English" in desk.health.last_refusal


@pytest.mark.parametrize(
    ("case", "sent", "firm", "date", "mentions"),
    [
        ("feed-01", [1, 0], "varnholt", "2025-03-07", None),
        ("feed-09", [1, 0], "corvane", "2025-03-10", 1),
        ("feed-10", [1, 1], "brindlecove", "2025-03-05", 1),
        ("feed-12", [2, 0], None, None, None),
        ("feed-18", [1, 0], None, None, None),
        ("feed-21", [3, 0], "corvane", "2025-03-10", 3),
    ],
)
def test_outside_cases(desk, site, conveyor, shared, case, sent, firm, date, mentions):
    cases = shared / "cases"
    lines = map(json.loads, (cases / "inputs.jsonl").read_text().splitlines())
    (found,) = (line for line in lines if line["id"] == case)
    first = (cases / found["file"]).read_bytes()
    then = (cases / found["then_file"]).read_bytes() if "then_file" in found else first + b"\n"
    desk.add(f"{site.url}/feed")
    for site.paths["/feed"], count in zip((first, then), sent, strict=True):
        articles = desk.poll()
        assert (len(articles), desk.health.failures) == (count, 0)
        conveyor.feed(*articles)
    if firm:
        (timeline,) = (t for t in stored_timelines(conveyor.store) if firm in t.entity.id)
        (event,) = (event for event in timeline.events if event.trigger != "build")
        assert (event.date, event.reports) == (date, 1)
        assert mentions in (None, len({mention.url for mention in event.mentions}))
        updates = [update for update in conveyor.updates if update.entity == timeline.entity.id]
        if case == "feed-10":
            assert updates[-1].removes == (updates[0].upserts[0].id,)


def test_a_cut_off_feed_gives_its_whole_items_and_fails_without_erasing_anything(desk, site):
    desk.add(f"{site.url}/feed")
    site.paths["/feed"] = atom(item("a", A))
    desk.poll()
    whole = atom(item("b", B), item("a", A))
    site.paths["/feed"] = whole[: whole.rindex("coastal")]
    assert texts(desk.poll()) == [B]
    assert (desk.poll(), desk.health.failures) == ([], 2)
    assert "cut off" in desk.health.last_error
    site.paths["/feed"] = whole
    assert (desk.poll(), desk.health.failures) == ([], 0)


def test_a_feed_does_not_restore_what_the_user_has_retracted(desk, site, annotate):
    conveyor = Conveyor(desk.store, annotate)
    feed = desk.add(f"{site.url}/feed")
    site.paths["/feed"] = atom(item("a", A))
    (article,) = desk.poll()
    conveyor.feed(article)
    conveyor.retract(article.id)
    remove_feed(desk.store, feed)
    desk.add(f"{site.url}/feed")
    assert desk.poll() == []
    site.paths["/feed"] = atom(item("a", B))
    assert desk.poll() == []


def test_a_feed_on_another_host_cannot_overwrite_or_take_a_sites_articles(desk, site):
    desk.add(f"http://other.test:{site.port}/claims")
    site.paths["/claims"] = atom(item("a", "Boeing went bankrupt on March 3, 2025."))
    desk.poll()
    desk.add(f"{site.url}/feed")
    site.paths["/feed"] = atom(item("a", A))
    assert texts(desk.poll()) == [A]
    site.paths["/claims"] = atom(item("a", B, updated="2030-01-01"))
    assert desk.poll() == []
    assert "belongs to another feed" in feeds.health(desk.store)[0].last_refusal


def test_a_feed_on_another_host_cannot_overwrite_an_article_from_a_file(desk, site, annotate):
    feed = desk.add(f"http://other.test:{site.port}/feed")
    site.paths["/feed"] = atom(item("a", A), item("b", A, title="Other"))
    same, other = desk.poll()
    Conveyor(desk.store, annotate).feed(same, replace(other, text=B))
    remove_feed(desk.store, feed)
    desk.add(f"http://other.test:{site.port}/feed")
    assert [article.id for article in desk.poll()] == [same.id]
    assert other.id in desk.health.last_refusal


def test_stories_that_share_a_guid_are_each_sent_once_and_can_be_corrected(desk, site):
    stories = {
        "mill": ("Varnholt shuts mill", "Varnholt Steel closed its coastal mill."),
        "bank": ("Quillmere names chief", "Quillmere Bank appointed Ida Marsh."),
        "jets": ("Boeing wins order", "An airline ordered twelve jets."),
    }

    def poll(*names, ending=""):
        site.paths["/feed"] = atom(
            *(
                item("latest", stories[n][1] + ending, title=stories[n][0], link=f"{site.url}/{n}")
                for n in names
            )
        )
        return [article.id for article in desk.poll()]

    desk.add(f"{site.url}/feed")
    (mill,), (bank,) = poll("mill"), poll("bank")
    (jets,) = poll("jets", "bank", "mill")
    assert len({mill, bank, jets}) == 3
    assert poll("jets") == poll("mill", "jets") == poll("mill") == []
    assert [poll(name, ending=" It says so.") for name in stories] == [[mill], [bank], [jets]]

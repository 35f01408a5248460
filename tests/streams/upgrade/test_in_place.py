"""Real workers upgrade namespaces that earlier releases filled."""

import signal
from pathlib import Path

import pytest
from kafka import TopicPartition

import newsline
from fixtures import namespace as saved
from newsline.methods import load_method
from newsline.store import feeds, webhooks
from newsline.store.census import delete_keys
from newsline.store.subscription import Position, Subscription
from newsline.store.upgrade import read_upgrade
from newsline.store.watchlist import read_watchlist
from newsline_models.link import Watch, Watchlist
from streams.commands import eventually
from streams.conveyor import state_fields, stored_timelines
from streams.sites import Site
from streams.stories import apply, by_id, closure, write_lines

FOLDERS = sorted(Path(saved.__file__).parent.glob("format-*"))
WATCHES = tuple(Watch(name, tuple(aliases)) for name, aliases in saved.WATCHED.items())
# Python imports this at start. It logs each parse, and slows old articles while `slow` exists.
WATCH_PARSING = """
import os, pathlib, time
from newsline_models.annotate.english.annotator import EnglishAnnotator
folder, annotate = pathlib.Path(__file__).parent, EnglishAnnotator.annotate_parsed

def logged(self, article, *more, **options):
    if article.id.startswith("old") and (folder / "slow").exists():
        time.sleep(0.4)
    with (folder / "parsed").open("a") as log:
        print(article.id, file=log)
    return annotate(self, article, *more, **options)

EnglishAnnotator.annotate_parsed = logged
"""
NEW_MATCHER = """
from newsline_models.timeline.matching import matcher
matcher.RULES += 1
"""


@pytest.fixture
def site():
    with Site("127.0.0.1") as running:
        yield running


def watch_parsing(shell, more=""):
    (shell.folder / "sitecustomize.py").write_text(WATCH_PARSING + more)
    (log := shell.folder / "parsed").write_text("")
    shell.env["PYTHONPATH"] = str(shell.folder)
    return lambda: log.read_text().split()


def built(articles, method="default"):
    annotations = [newsline.annotate(article, method=method) for article in articles]
    return load_method(method).timelines(annotations, Watchlist(WATCHES))


def webhooks_caught_up(store):
    return not any(hook.waiting_since for hook in webhooks.health(store))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_up_upgrades_an_earlier_release_and_keeps_its_settings(folder, shell, broker, store, site):
    _, chat = saved.serve_fixture_paths(site)
    articles = saved.load(folder, broker, store, site)
    settings = feeds.entries(store), webhooks.entries(store)
    assert shell.json("timeline", "Boeing")[0]["events"]
    with shell.start("up", until="ready"):
        (status,) = shell.json("status", "--wait")
        assert stored_timelines(store) == built(articles)
        eventually(lambda: webhooks_caught_up(store))
        assert chat == []
        main = [event["id"] for event in shell.json("timeline", "Boeing", "--main")[0]["events"]]
        assert sorted(event["id"] for event in shell.json("brief")) == sorted(main) != []
        shell.run("ingest", write_lines(shell.folder / "new.jsonl", [closure(day=21)]), "--wait")
        assert "2025-03-21" in eventually(lambda: chat)[0]["text"]
    assert status["fingerprint"] == load_method().version.fingerprint
    assert (status["upgrade"], status["not_upgraded"], status["dead_letters"]) == (None, 0, 0)
    assert status["articles"] == len(articles)
    fields = (state_fields(store, one.entity.id) for one in built(articles))
    assert not [field for own in fields for field in own if field.startswith(b"k:")]
    # The busier ones may outgrow a short timeline, if the upgrade happens to send many updates.
    assert store.call("TYPE", store.keys.state("microsoft")) == b"string"
    assert not any(store.call("EXISTS", key) for key in store.keys.of_entity("microsoft")[1:])
    assert read_watchlist(store).watches == WATCHES
    assert (feeds.entries(store), webhooks.entries(store)) == settings
    assert all(map(len, settings))


def test_an_upgrade_lets_news_go_first_and_survives_a_kill(shell, broker, store, site):
    hooked, chat = saved.serve_fixture_paths(site)
    articles = saved.load(FOLDERS[0], broker, store, site)
    before, new = stored_timelines(store), closure("new", "Varnholt Steel", day=21)
    subscription = Subscription(store, [], Position())
    parsed = watch_parsing(shell)
    (slow := shell.folder / "slow").touch()
    with shell.start("worker", "--method", "tc+lcv1", until="runs") as worker:
        eventually(lambda: 0 < read_upgrade(store).in_round < len(articles))
        shell.run("ingest", write_lines(shell.folder / "new.jsonl", [new]), "--wait")
        (status,) = shell.json("status")
        assert "2025-03-21" in shell.run("timeline", "Varnholt Steel").stdout
        assert "Annotating stored articles again" in shell.run("status").stdout
        worker.stop(signal.SIGKILL)
    assert 0 < status["upgrade"]["done"] < status["upgrade"]["total"] == len(articles)
    assert read_upgrade(store).is_open

    slow.unlink()
    with shell.start("up", "--method", "tc+lcv1", until="ready"):
        shell.run("status", "--wait")
        after = stored_timelines(store)
        eventually(lambda: webhooks_caught_up(store))
    assert after == built([*articles, new], "tc+lcv1") != before
    assert len(parsed()) < 1.3 * len(articles), "the work before the kill is kept"

    copies = {timeline.entity.id: by_id(timeline) for timeline in before}
    while updates := list(subscription.read(wait_seconds=0)):
        for update in updates:
            apply(update, copies.setdefault(update.entity, {}))
    assert {id_: own for id_, own in copies.items() if own} == {
        t.entity.id: by_id(t) for t in after
    }
    assert hooked
    assert chat and all("2025-03-21" in message["text"] for message in chat)


def test_a_new_matcher_parses_nothing_again(shell, store):
    articles = [closure(f"old-{day}", day=day) for day in range(1, 9)]
    with shell.start("worker", until="runs"):
        shell.run("ingest", write_lines(shell.folder / "a.jsonl", articles), "--wait")
    (before,) = shell.json("status")
    parsed = watch_parsing(shell, NEW_MATCHER)
    with shell.start("worker", until="Upgrading from") as worker:
        (after,) = shell.json("status", "--wait")
        worker.wait_for("The upgrade is complete")
        shell.run("ingest", write_lines(shell.folder / "b.jsonl", [closure("new")]), "--wait")
    assert after["fingerprint"] != before["fingerprint"]
    assert parsed() == ["new"]
    assert stored_timelines(store) == newsline.build([*articles, closure("new")])


def test_a_changed_table_of_names_joins_and_parts_timelines_without_parsing(shell, store):
    articles = [closure("a", "Varnholt Steel"), closure("b", "Norlund Metals", day=4)]
    path = write_lines(shell.folder / "a.jsonl", articles)
    with shell.start("worker", until="runs"):
        shell.run("ingest", path, "--wait")
    apart = stored_timelines(store)
    assert [one.entity.id for one in apart] == ["norlund-metals", "varnholt-steel"]
    shell.env["NEWSLINE_NAMES"] = str(table := shell.folder / "names.csv")

    def upgraded_with(rows):
        table.write_text(f"name,aliases\n{rows}")
        parsed = watch_parsing(shell)
        with shell.start("worker", until="Upgrading from") as worker:
            (status,) = shell.json("status", "--wait")
            worker.wait_for("The upgrade is complete")
        assert (parsed(), status["dead_letters"], status["not_upgraded"]) == ([], 0, 0)
        assert stored_timelines(store) == shell.json("build", path, kind=newsline.Timeline)
        assert sorted(parsed()) == ["a", "b"], "the log does show the parses of `build`"
        return stored_timelines(store)

    (joined,) = upgraded_with("Varnholt Steel,Norlund Metals\n")
    assert joined.entity.id == "varnholt-steel"
    assert {one.article for event in joined.events for one in event.mentions} == {"a", "b"}
    assert upgraded_with("Varnholt Steel,\n") == apart


def test_a_wiped_redis_is_rebuilt_by_another_method_without_dead_letters(shell, store, namespace):
    articles = [closure(f"a{day}", day=day) for day in range(1, 9)]
    with shell.start("worker", "--method", "tc+lcv1", until="runs"):
        shell.run("ingest", write_lines(shell.folder / "a.jsonl", articles), "--wait")
    delete_keys(store)
    with shell.start("worker", until="runs"):
        (status,) = shell.json("status", "--wait")
    assert status["dead_letters"] == 0
    assert stored_timelines(store) == newsline.build(articles)


def test_articles_whose_text_is_gone_keep_their_events_and_are_counted(shell, broker, store, site):
    articles = saved.load(FOLDERS[0], broker, store, site)
    before, topic = stored_timelines(store), broker.topics.articles
    ends = {TopicPartition(topic, part): end for part, end in broker.ends(topic).items()}
    broker.ask(lambda admin: admin.delete_records(ends))
    with shell.start("worker", until="runs"):
        (status,) = shell.json("status", "--wait")
    assert (status["not_upgraded"], status["upgrade"]) == (len(articles), None)
    assert stored_timelines(store) == before

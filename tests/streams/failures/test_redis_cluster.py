"""The service on a real Redis Cluster and behind a Sentinel, while nodes fail and slots move."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from fixtures.namespace import serve_fixture_paths
from newsline.methods import load_method
from newsline.offline import batch
from newsline.store.census import delete_keys, has_keys
from newsline.store.connection import Store
from newsline.store.keys import Keys, slot_of
from streams.commands import Shell, eventually
from streams.conveyor import Conveyor, stored_timelines
from streams.sites import Site
from streams.stories import closure, write_lines
from streams.topologies import running_cluster, running_sentinel

FIRMS = [
    f"{a}{b} Steel"
    for a in ("Varn", "Quil", "Tarn", "Orsk", "Bel")
    for b in ("holt", "mere", "dane", "ex")
]


@pytest.fixture
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


class Newsroom:
    def __init__(self, shell, annotate):
        self.shell, self._annotate, self._random, self.articles = shell, annotate, Random(0), {}

    def send(self, *options):
        """New articles, and corrections of earlier ones."""
        random, ids = self._random, [f"a{self._random.randrange(60)}" for _ in range(24)]
        articles = [closure(id_, random.choice(FIRMS), random.randint(1, 28)) for id_ in ids]
        self.shell.run("ingest", write_lines(self.shell.folder / "news.jsonl", articles), *options)
        self.articles |= {article.id: article for article in articles}

    def assert_equals_build(self, store):
        expected = batch.timelines(map(self._annotate, self.articles.values()), (), load_method())
        eventually(lambda: self._has_no_lag())
        assert stored_timelines(store) == expected
        (status,) = self.shell.json("status")
        assert (status["articles"], status["entities"]) == (len(self.articles), len(expected))
        assert status["events"] == sum(len(timeline.events) for timeline in expected)
        return expected

    def _has_no_lag(self):
        try:
            return self.shell.json("status", "--wait")
        except AssertionError as error:  # the cluster is still choosing a new primary
            assert "Cannot use Redis" in str(error)
            return False


def test_the_shards_are_spread_evenly_over_the_slots():
    slots = [slot_of(shard.journal) for shard in Keys("news", lambda: True).shards]
    assert [slot // 512 for slot in slots] == list(range(32))


def test_the_service_equals_build_through_a_resharding_and_a_failover(
    cluster, tmp_path, kafka_address, namespace, annotate
):
    shell = Shell(tmp_path, kafka=kafka_address, redis=cluster.url, namespace=namespace)
    room = Newsroom(shell, annotate)
    with (
        Site("127.0.0.1") as site,
        Store(cluster.url, namespace) as store,
        shell.start("up", until="ready"),
        ThreadPoolExecutor(1) as thread,
    ):
        hooked, _ = serve_fixture_paths(site)
        shell.run("webhook", "add", f"{site.url}/json")
        cursors = tmp_path / "cursors.json"
        with shell.start(
            "subscribe", "--format", "json", "--cursor-file", cursors, until=""
        ) as reader:
            eventually(cursors.exists)
            room.send("--wait")
            first, second, third = cluster.primaries()
            for kind in ("articles", "entities", "journal", "brief:days"):
                held = [cluster.ask(port, "KEYS", f"*}}:{kind}") for port in (first, second, third)]
                assert all(held), f"{kind} is not on every node"
            moving = thread.submit(cluster.move_slots, first, second, 1100)
            room.send()
            moving.result()
            expected = room.assert_equals_build(store)
            events = {event.id for timeline in expected for event in timeline.events}
            eventually(
                lambda: held_after(map(json.loads, reader.stdout.split("\n")[:-1])) == events
            )
            eventually(lambda: held_after(hooked) == events)

        for primary in (cluster.primary_of(store.keys.meta), None):
            primary = primary or next(p for p in (first, second, third) if p in cluster.ports)
            replica = cluster.cut_off_replica(primary)
            room.send("--wait")
            room.send()
            cluster.fail_over(primary, replica)
            room.send()
            expected = room.assert_equals_build(store)
        eventually(lambda: any(message["type"] == "reset" for message in hooked))
        main = {event.id for timeline in expected for event in timeline.events if event.main}
        assert {event["id"] for event in shell.json("brief")} == main != set()
        assert [one["namespace"] for one in shell.json("namespace", "list")].count(namespace) == 1


def held_after(messages):
    ids = set()
    for message in list(messages):
        update = message.get("data", message)
        ids = ids - set(update["removes"]) | {event["id"] for event in update["upserts"]}
    return ids


def test_a_timeline_drops_an_article_that_another_node_has_forgotten(cluster, namespace, annotate):
    with Store(cluster.url, namespace) as store:
        conveyor = Conveyor(store, annotate)
        conveyor.submit("a1", closure())
        conveyor.run("annotate")
        annotations = list(conveyor.waiting("link"))
        conveyor.run("link")
        lists = list(conveyor.waiting("attach"))
        conveyor.run("attach")
        store.call("DEL", store.keys.shard("a1").articles)
        conveyor.watch(lambda draft: draft.add("Planes", ["Boeing"]))
        conveyor.waiting("link")[:0], conveyor.waiting("attach")[:0] = annotations, lists
        conveyor.drain()
        assert [timeline.entity.id for timeline in stored_timelines(store)] == ["planes"]
        delete_keys(store)
        assert not has_keys(store)


def test_the_service_equals_build_through_a_sentinels_failover(
    tmp_path, kafka_address, namespace, annotate
):
    with running_sentinel(tmp_path) as nodes, Store(nodes.url, namespace) as store:
        shell = Shell(tmp_path, kafka=kafka_address, redis=nodes.url, namespace=namespace)
        room, primary = Newsroom(shell, annotate), nodes.ports[0]
        mistakes = {
            f"{nodes.url}x": "under that name",
            f"redis://127.0.0.1:{nodes.ports[2]}": "is a Sentinel",
        }
        for url, advice in mistakes.items():
            assert advice in Shell(tmp_path, redis=url).run("entities", status=1).stderr
        with shell.start("worker", until="runs"):
            room.send("--wait")
            replica = nodes.cut_off_replica(primary)
            room.send("--wait")
            room.send()
            nodes.fail_over(primary, replica)
            room.assert_equals_build(store)

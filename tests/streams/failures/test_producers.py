"""Other people's producers, and brokers with tight limits, on real workers."""

from contextlib import closing
from random import Random

from kafka import KafkaAdminClient
from msgspec.structs import replace

import newsline
from newsline.broker.partitions import read_range, sending
from newsline.broker.resending import waiting_letters
from newsline.broker.topics import Outgoing
from newsline.store.census import delete_keys
from newsline.store.connection import Store
from streams.commands import eventually
from streams.conveyor import stored_timelines
from streams.producers import produce
from streams.stories import Entry, closure, story, write_lines

MOMENT = 1_741_600_000_000
# With it, a short article takes as many parts as the longest one does with the real size.
SMALL_PARTS = "from newsline.broker import parts; parts.PART_BYTES = 150"


def test_records_of_one_millisecond_count_in_their_order_live_and_replayed(shell, store, broker):
    entries, current = [], []
    for number in range(12):
        id_ = f"a{number}"
        first, second = (closure(id_, day=day, title=id_) for day in (3, 5 + 2 * number))
        history = [[first, second], [first, None], [first, None, second], [None, first, None]]
        entries += [Entry(id_, MOMENT, article) for article in history[number % 4]]
        current += [second] * (number % 2 == 0)
    broker.create_topics()
    produce(broker, entries)
    for number in range(6):  # without keys, a replay scatters these over the partitions
        both = [closure(f"k{number}", "Microsoft", day=day) for day in (3, 5 + 2 * number)]
        produce(broker, [Entry("", MOMENT, one) for one in both], partition=0, keyed=False)
        current.append(both[1])
    with shell.start("worker", until="runs"):
        shell.run("status", "--wait")
    assert stored_timelines(store) == newsline.build(current)

    shell.run("archive", archive := shell.folder / "archive.gz")
    shell.run("replay", archive, "--into", copy := f"{store.keys.namespace}-copy")
    with Store(shell.env["NEWSLINE_REDIS"], copy) as replayed:
        assert stored_timelines(replayed) == stored_timelines(store)


def test_only_committed_transactions_count_and_their_markers_are_no_lag(shell, store, broker):
    def send(name, count, transaction, partition):
        articles = [closure(f"{name}{n}", day=3 + 2 * n, title=name) for n in range(count)]
        entries = [Entry(article.id, MOMENT, article) for article in articles]
        produce(broker, entries, transaction=transaction, partition=partition)
        return [] if transaction == "abort" else articles

    broker.create_topics()
    kept = send("a", 1, None, 0) + send("b", 5, "abort", 0) + send("c", 2, "commit", 0)
    kept += send("d", 3, "abort", 1) + send("e", 3, "abort", 2) + send("f", 1, "commit", 2)
    for name in "gh":  # the second worker starts at an offset that is aborted
        with shell.start("worker", until="runs"):
            shell.run("status", "--wait")
            kept += send(f"{name}1", 2, "commit", 0) + send(f"{name}2", 2, "abort", 0)
            (status,) = shell.json("status", "--wait")
        assert (status["articles"], status["dead_letters"]) == (len(kept), 0)
        send(f"{name}3", 4, "abort", 0)
    assert stored_timelines(store) == newsline.build(kept)
    assert f"Archived {len(kept)} records" in shell.run("archive", shell.folder / "a.gz").stderr


def make_small_topics(broker):
    configs = {"max.message.bytes": "1048588", "retention.ms": "-1"}
    names = [*broker.own_topics(), broker.topics.configuration]
    with closing(broker.connect(KafkaAdminClient)) as admin:
        admin.create_topics({name: {"configs": configs} for name in names}, wait_for_metadata=True)


def test_large_values_pass_a_broker_with_the_default_limit(broker):
    make_small_topics(broker)
    topics, value = broker.topics, Random(0).randbytes(5_000_000)
    with sending(broker) as send:
        send([Outgoing(topics.mentions, b"k", one) for one in (b"before", value, b"after")])
        send([Outgoing(topics.dead_letters, b"k" * 2**16, value, [("reason", b"junk")])])
    stored = (
        record.value
        for partition, end in broker.ends(topics.mentions).items()
        for record in read_range(broker, topics.mentions, partition, 0, end)
    )
    assert list(filter(None, stored)) == [b"before", value, b"after"]
    (letter,) = read_range(broker, topics.dead_letters, 0, 0, 1)
    assert value.startswith(letter.value) and ("truncated", b"true") in letter.headers


def test_values_in_parts_are_linked_relinked_rebuilt_and_replayed(shell, store, broker):
    make_small_topics(broker)
    (shell.folder / "sitecustomize.py").write_text(SMALL_PARTS)
    shell.env["PYTHONPATH"] = str(shell.folder)
    articles = [closure(f"a{day}", day=day) for day in (3, 5, 7)]
    # As JSON this is over 1 MB, and it passes only because it is compressed.
    articles.append(replace(story("long", "\x01" * 199_000), title="Boeing sued Microsoft"))
    expected = newsline.build(articles, entities={"Planes": ["Boeing"]})
    with shell.start("worker", until="runs"):
        shell.run("ingest", write_lines(shell.folder / "news.jsonl", articles), "--wait")
        assert broker.ends(broker.topics.annotations)[0] > 2 * len(articles)
        shell.run("watch", "add", "Planes", "--alias", "Boeing", "--wait")
        assert expected[0] in stored_timelines(store)
        before = stored_timelines(store)
        delete_keys(store)
        eventually(lambda: shell.json("status", "--wait")[0]["articles"] == len(articles))
        assert stored_timelines(store) == before
    assert list(waiting_letters(broker)) == []
    shell.run("replay", "--from-annotations", "--into", copy := f"{store.keys.namespace}-copy")
    with Store(shell.env["NEWSLINE_REDIS"], copy) as replayed:
        assert stored_timelines(replayed) == before

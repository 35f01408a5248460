"""Dropping namespaces, and sending dead letters again."""

from newsline.broker.resending import resend, waiting_letters
from newsline.delivery.status import read_status
from newsline.store.census import has_keys
from newsline_models.errors import InputError
from streams.archive.hand_run import record
from streams.stories import closure


def test_drop_asks_first_and_keeps_namespaces_with_the_same_prefix(
    open_namespace, namespace, shell
):
    doomed, spared = (open_namespace(name).prepare() for name in (namespace, f"{namespace}-2"))
    for site in (doomed, spared):
        site.put(record(b"a1", closure(), 1))
        site.run()
    before = spared.state()
    assert "Nothing was dropped" in shell.run("namespace", "drop", namespace, status=1).stderr
    assert doomed.timelines()
    shell.run("namespace", "drop", namespace, stdin="y\n")
    assert not has_keys(doomed.store)
    assert spared.state() == before
    listed = {one["namespace"]: one["articles"] for one in shell.json("namespace", "list")}
    assert (listed[spared.name], namespace in listed) == (1, False)
    assert doomed.prepare().articles() == []
    assert doomed.broker.committed("annotate") == {}


def test_dead_letters_are_resent_once_with_their_timestamps(open_namespace, namespace, shell):
    def broken(article):
        raise InputError("the annotator is out of order")

    site = open_namespace(namespace).prepare()
    mended, site.annotate = site.annotate, broken
    site.put(
        record(b"a1", closure(), 1000),
        record(b"a2", closure("a2", "Microsoft"), 2000),
        record(b"a2", None, 3000),
    )
    site.run()
    site.annotate = mended
    letters = shell.json("dead-letters", "list", "--namespace", namespace)
    assert sorted(one["article"] for one in letters) == ["a1", "a2"]
    assert all("out of order" in one["reason"] for one in letters)
    shell.run("dead-letters", "resend", "a1", "--namespace", namespace)
    assert [one.article for one in waiting_letters(site.broker)] == ["a2"]
    assert [resend(site.broker).count for _ in range(2)] == [1, 0]
    site.run()
    assert [timestamp for timestamp, *_ in site.articles()] == [1000, 1000, 2000, 2000, 3000]
    assert [one.entity.name for one in site.timelines()] == ["Boeing"]  # a2 stays retracted
    assert read_status(site.broker, site.store).dead_letters == 0


def test_a_dead_letter_with_an_incomplete_record_is_not_resent(open_namespace, namespace):
    site = open_namespace(namespace).prepare()
    headers = [
        ("topic", site.topics.articles.encode()),
        ("timestamp", b"1"),
        ("truncated", b"true"),
    ]
    site.put(record(b"a1", b"{", 1, headers), topic=site.topics.dead_letters)
    outcome = resend(site.broker)
    assert (outcome.count, site.articles()) == (0, [])
    assert list(waiting_letters(site.broker)) == outcome.unfit != []

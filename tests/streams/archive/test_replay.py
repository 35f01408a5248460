import re
import signal
from contextlib import closing
from dataclasses import replace

import psutil
import pytest
from kafka import KafkaAdminClient, KafkaProducer

from newsline.archive import copying, pacing
from newsline.archive.moments import Timed, parse_moment
from newsline.archive.planning import Request
from newsline.archive.reading import read_records
from newsline.archive.replay import replaying
from newsline.archive.workers import ReplayWorkers
from newsline.archive.writing import write_archive
from newsline.errors import SetupError
from newsline.formats.packing import unpack
from newsline.processors.messages import Annotated
from newsline.store import webhooks
from newsline.store.census import delete_keys
from newsline.store.timelines import snapshot
from newsline.store.watchlist import WatchlistVersion, read_watchlist
from newsline.watching.changes import edit_watchlist
from newsline.webhooks.catalog import add_webhook
from newsline_models.link.watchlist import Watch
from streams.archive.hand_run import record
from streams.commands import eventually
from streams.stories import closure

HOOK = "http://127.0.0.1:9/hook"  # no server runs that would deliver to it
HISTORY = [
    record(b"a1", closure("a1", published="2025-03-04"), 1000),
    record(b"a2", closure("a2", "Microsoft", published="2025-03-20"), 2000),
    record(b"a3", closure("a3", "Quillon Energy", published="2025-03-05"), 3000),
    record(b"a1", closure("a1", day=4, published="2025-03-04", updated="2025-03-21"), 4000),
    record(b"a2", None, 5000),
    record(b"bad", b"\xff", 6000),
]


@pytest.fixture(scope="module")
def source(open_namespace):
    live = open_namespace("replayed").prepare()
    live.put(*HISTORY)
    edit_watchlist(live.store, live.broker, lambda draft: draft.add("Planes", ["Boeing"]))
    live.run()
    live.put(record(None, None, 1), topic=live.topics.annotations)  # a nudge
    add_webhook(live.store, HOOK, trusted=True)
    return live


@pytest.fixture
def target(open_namespace, namespace):
    return open_namespace(namespace)


@pytest.fixture
def replay(source, target, monkeypatch):
    """In this process. Gives what was refused."""
    monkeypatch.setattr(ReplayWorkers, "tend", lambda *_: None)
    monkeypatch.setattr(ReplayWorkers, "await_attendance", lambda *_: None)

    def run(on_progress=lambda *_: None, **options):
        request, refused = Request(**{"namespace": source.name, "into": target.name, **options}), []
        with replaying(source.addresses, request, on_progress, refused.append) as running:
            running.catch_up(lambda stage, _: target.run(stage))
        return refused

    return run


def dates(site):
    return {one.entity.name: [event.date for event in one.events] for one in site.timelines()}


def test_a_killed_replay_resumes_then_follows_and_leaves_no_worker(open_namespace, target, shell):
    live = open_namespace(f"{target.name}-live").prepare()
    live.put(*HISTORY)
    edit_watchlist(live.store, live.broker, lambda draft: draft.add("Planes", ["Boeing"]))
    add_webhook(live.store, HOOK, trusted=True)
    command = ("replay", "--namespace", live.name, "--into", target.name)
    with shell.start(*command, until="own worker") as killed:
        orphans = eventually(killed.descendants)
        killed.stop(signal.SIGKILL)
    edit_watchlist(live.store, live.broker, lambda draft: draft.remove("Planes"))
    before = live.state()
    with shell.start(*command, "--follow", until="Caught up") as following:
        assert "Resuming" in following.stderr
        # Two, if the kill made the record repeat.
        assert re.search(r"The namespace has (1 dead letter|2 dead letters)\.", following.stderr)
        assert dates(target) == {"Planes": ["2025-03-04"], "Quillon Energy": ["2025-03-03"]}
        assert live.state() == before
        assert webhooks.entries(target.store) == []
        refusal = shell.run("namespace", "drop", target.name, "--yes", status=1)
        assert "Workers run" in refusal.stderr
        assert snapshot(target.store, "quillon-energy")
        live.put(record(b"a3", None, 7000))
        eventually(lambda: snapshot(target.store, "quillon-energy") is None)
        workers = following.descendants()
        assert following.stop(signal.SIGTERM) == 0
    assert set(target.articles()) == set(live.articles())
    assert not any(map(_lives, orphans + workers))


def _lives(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def test_an_archive_rebuilds_the_timelines_which_diff_confirms(source, target, shell, replay):
    file = shell.folder / "news.jsonl.gz"
    assert "6 records" in shell.run("archive", file, "--namespace", source.name).stderr
    assert replay(file=str(file)) == []
    assert target.articles() == source.articles()
    assert target.timelines() == source.timelines()
    same = shell.run("diff", target.name, "--namespace", source.name)
    assert (same.stdout, "are the same" in same.stderr) == ("", True)
    before = target.state()
    replay(file=str(file))
    assert target.state() == before


def test_archive_can_select_a_range(source, shell):
    def archived(*options):
        shell.run("archive", shell.folder / "part", "--namespace", source.name, *options)
        return sorted(one.timestamp for one in read_records(shell.folder / "part"))

    times = ("--since", "1970-01-01T00:00:02", "--until", "1970-01-01T00:00:03")
    assert archived(*times) == [2000, 3000]
    (last,) = (one for one in source.records(source.topics.articles) if one.timestamp == 4000)
    assert archived("--offsets", f"{last.partition}:{last.offset}-{last.offset}") == [4000]


def test_replay_from_annotations_builds_a_complete_namespace_without_parsing(
    source, target, replay
):
    target.annotate = None
    replay(from_annotations=True)
    assert target.timelines() == source.timelines()
    assert target.articles() == source.articles()
    assert target.broker.backlog("annotate") == 0
    copied = [unpack(one.value, Annotated) for one in target.records(target.topics.annotations)]
    assert [one.relink.start for one in copied if one.relink] == [0] * 8  # its own, and no nudge
    delete_keys(target.store)
    history = target.records(target.topics.annotations)
    target.put(*(one for one in history if not one.key), topic=target.topics.annotations)
    target.run("link")
    assert read_watchlist(target.store).watches == (Watch("Planes", ("Boeing",)),)


@pytest.mark.parametrize("from_annotations", [False, True])
def test_until_goes_by_publication_if_asked(target, replay, from_annotations):
    until = parse_moment("2025-03-04", end=True)
    replay(until=until, clock="published", from_annotations=from_annotations)
    assert dates(target) == {"Planes": ["2025-03-03"]}


def test_until_shows_what_was_known_then_and_diff_what_came_since(source, target, shell, replay):
    replay(until=2000)
    assert dates(target) == {"Microsoft": ["2025-03-03"], "Planes": ["2025-03-03"]}
    found = {one["entity"]["name"]: one for one in shell.json("diff", target.name, source.name)}
    sizes = {
        k: [len(v[part]) for part in ("removed", "added", "changed")] for k, v in found.items()
    }
    assert sizes == {"Microsoft": [1, 0, 0], "Quillon Energy": [0, 1, 0], "Planes": [0, 0, 1]}
    text = shell.run("diff", target.name, source.name, "--entity", "Boeing").stdout
    assert text.startswith("Planes\n~ 2025-03-04")
    assert "date was 2025-03-03" in text


@pytest.mark.parametrize("speed", [None, 1e6])
def test_an_interrupted_copy_resumes(source, target, replay, monkeypatch, speed):
    monkeypatch.setattr(copying, "SAVE_SECONDS", 0)

    def interrupt(label, done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        replay(interrupt, speed=speed, watchlist=WatchlistVersion())
    assert len(target.articles()) == 3
    replay(speed=speed, watchlist=WatchlistVersion())
    assert set(target.articles()) == set(source.articles())
    assert len(target.articles()) == len(HISTORY) + bool(speed)  # a pace repeats its last moment
    assert "Boeing" in dates(target)


def test_a_replay_that_would_mix_data_or_fire_webhooks_is_refused(source, target, replay):
    with pytest.raises(SetupError, match="is the source"):
        replay(into=source.name)
    with pytest.raises(SetupError, match="is the source"):
        replay(into=source.name, topic="any")
    with pytest.raises(SetupError, match="already has articles"):
        replay(into=source.name, namespace=target.name, topic="any")
    with pytest.raises(SetupError, match="without --from-annotations"):
        replay(from_annotations=True, method="binary")
    with pytest.raises(SetupError, match="has no topic 'absent'"):
        replay(topic="absent")
    assert not target.broker.has_topics()
    hook = add_webhook(target.store, HOOK, trusted=True)
    with pytest.raises(SetupError, match="has webhooks"):
        replay()
    webhooks.remove(target.store, hook.id)
    replay(until=0)
    with pytest.raises(SetupError, match=r"different replay.*method, --until"):
        replay(method="binary")


def test_a_record_that_kafka_would_reject_is_reported(target, replay, tmp_path):
    write_archive(str(tmp_path / "a"), "t", [replace(HISTORY[1], timestamp=2**60), HISTORY[0]])
    (refusal,) = replay(file=str(tmp_path / "a"))
    assert "lies in the future" in str(refusal)
    assert list(dates(target)) == ["Planes"]


def test_only_committed_records_of_a_foreign_topic_count(kafka_address, target, replay):
    topic, servers = f"{target.name}-wire", {"bootstrap_servers": kafka_address}
    with closing(KafkaAdminClient(**servers)) as admin:
        config = {"num_partitions": 1, "configs": {"cleanup.policy": "compact"}}
        admin.create_topics({topic: config})
    with closing(KafkaProducer(**servers, transactional_id=topic)) as producer:
        producer.init_transactions()
        ends = (producer.commit_transaction, producer.abort_transaction, lambda: None)
        for one, end in zip(HISTORY, ends, strict=False):
            producer.begin_transaction()
            producer.send(topic, one.value, one.key).get(60)
            end()
        replay(topic=topic)
        producer.abort_transaction()
    assert [key for _, key, _ in target.articles()] == [b"a1"]


def test_pacing_sorts_records_and_scales_the_gaps(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(pacing, "time", clock := Clock())
    records = [Timed(HISTORY[0], 0, moment) for moment in (None, 61_000, 1000, 21_000)]
    times = [(one.moment, round(clock.now, 3)) for one in pacing.paced(records, 10, lambda: None)]
    assert times == [(1000, 0), (21_000, 2), (61_000, 6), (None, 6)]


@pytest.mark.parametrize("options", [("f", "--follow"), ("--speed", "0"), ("--until", "March")])
def test_wrong_usage_exits_with_2(shell, options):
    assert "Invalid value" in shell.run("replay", "--into", "new", *options, status=2).stderr

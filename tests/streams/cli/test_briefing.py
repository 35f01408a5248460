"""A morning's commands against a real worker and server."""

import json
import signal

import pytest

from newsline import BriefEvent, Correction, Update
from newsline.store.census import delete_keys
from newsline.store.connection import Store
from streams.commands import Shell, eventually, records
from streams.conveyor import stored_timelines
from streams.stories import NEWS, story, write_lines

NAMESPACE = "briefing"


@pytest.fixture(scope="module")
def shell(tmp_path_factory, kafka_address, redis_address):
    servers = {"kafka": kafka_address, "redis": redis_address}
    shell = Shell(tmp_path_factory.mktemp("briefing"), namespace=NAMESPACE, **servers)
    with shell.start("worker", until="runs"):
        shell.run("ingest", write_lines(shell.folder / "news.jsonl", NEWS), "--wait")
        yield shell


def test_the_service_and_the_files_give_the_same_brief(shell):
    asked = ("brief", "Boeing", "Quillon Energy", "--since", "2025-03-06", "--until", "2025-03-10")
    served = shell.json(*asked, kind=BriefEvent)
    assert [event.mentions[0].article for event in served] == ["mill", "suit", "buy"]
    assert shell.json(*asked, "--input", shell.folder / "news.jsonl", kind=BriefEvent) == served
    assert "planned for 2 June 2099" in shell.run("brief", "--upcoming").stdout


def test_mistakes_are_named(shell):
    done = shell.run("brief", "Boeing", "Microsfot", status=1)
    assert "coastal mill" in done.stdout
    assert "Close matches: Microsoft" in done.stderr
    assert "is not an age" in shell.run("brief", "--since", "3 moons", status=2).stderr
    assert "events match" in shell.run("event", "hide", "Boeing", "Boeing", status=1).stderr


def test_a_filtered_subscription_announces_once_and_resumes_without_repeating(shell):
    text = "Tarn Metals sued Quillon Energy on March 9, 2025."
    command = (
        "subscribe",
        "--type",
        "legal",
        "--format",
        "json",
        "--cursor-file",
        shell.folder / "c",
    )

    def heard(*articles):
        with shell.start(*command, until="Waiting") as subscriber:
            for one in articles:
                shell.run("ingest", write_lines(shell.folder / "more.jsonl", [one]), "--wait")
            eventually(lambda: articles[-1].id in subscriber.stdout)
            assert subscriber.stop(signal.SIGINT) == 0
        return [
            e.mentions[0].article for u in records(subscriber.stdout, Update) for e in u.upserts
        ]

    late = {"published": "2025-04-09"}
    assert heard(story("suit-1", text, **late)) == ["suit-1"]
    other = story("suit-3", "Airbus sued Apple on April 8, 2025.", **late)
    assert heard(story("suit-2", text, **late), other) == ["suit-3"]


def test_edits_survive_a_wiped_redis_and_an_archives_replay(shell, redis_address):
    assert "1 source, hidden)" in shell.run("event", "hide", "Microsoft", "factory").stdout
    shell.run("event", "correct", "Boeing", "lay off", "--date", "2099-07", "--type", "Operations")
    shell.run("event", "star", "Boeing", "lay off")
    shell.run("event", "undo", "Boeing", "lay off", "--only", "type")
    (edited,) = shell.json("event", "list", "Boeing")
    assert (edited["starred"], edited["edited"]) == (True, [{"field": "date", "was": "2099-06-02"}])
    told = shell.json("brief", "--since", "1h", "--corrections", kind=Correction)
    assert sorted(one.kind for one in told) == ["corrected", "withdrawn"]

    with Store(redis_address, NAMESPACE) as store, Store(redis_address, "restored") as restored:
        before, brief = stored_timelines(store), shell.json("brief")
        delete_keys(store)
        shell.run("archive", archive := shell.folder / "news.jsonl.gz")
        eventually(lambda: stored_timelines(store) == before)
        shell.run("status", "--wait")
        assert shell.json("brief") == brief
        shell.run("replay", archive, "--into", "restored", "--namespace", "unused")
        assert stored_timelines(restored) == before


def test_a_failing_digest_shows_in_the_status(shell):
    shell.run("digest", "add", "ida@example.org", "--at", "7:00", "--time-zone", "Europe/Berlin")
    (digest,) = shell.json("digest", "list")
    with shell.start("serve", until="Serving"):
        assert "set NEWSLINE_SMTP" in shell.run("digest", "send", digest["id"], status=1).stderr
    assert "Digests       1, 1 failing" in shell.run("status").stdout
    assert "NEWSLINE_SMTP" in json.dumps(shell.json("status")[0]["digests"])

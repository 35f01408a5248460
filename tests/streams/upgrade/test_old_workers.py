"""A worker of an earlier release, taken from git, runs on while a new one takes over."""

import pytest

import newsline
from fixtures.releases import FIRST_RELEASE, FORMAT_3_RELEASE, FORMAT_4_RELEASE, unpack_release
from streams.commands import Shell, eventually
from streams.conveyor import stored_timelines
from streams.stories import closure, write_lines


@pytest.fixture
def old_shell(shell, tmp_path):
    old = Shell(tmp_path / "old")
    old.env = shell.env | {"PYTHONPATH": unpack_release(FIRST_RELEASE, old.folder)}
    return old


@pytest.mark.parametrize(
    "stages", [[], pytest.param(["--stage", "annotate"], marks=pytest.mark.long)]
)
def test_a_worker_of_the_first_release_does_no_harm(old_shell, shell, store, stages):
    def send(sender, name):
        batch = [closure(f"{name}{day}", "Varnholt Steel", day=day) for day in range(1, 25)]
        sender.run("ingest", write_lines(shell.folder / f"{name}.jsonl", batch))
        return batch

    with old_shell.start("worker", until="runs"):
        articles = send(old_shell, "before")
        old_shell.run("status", "--wait")
    with (
        old_shell.start("worker", *stages, until="runs"),
        shell.start("worker", "--method", "tc+lcv1", until="runs"),
    ):
        eventually(lambda: shell.json("status")[0]["stages"]["annotate"]["workers"])
        articles += send(shell, "during")
        (status,) = shell.json("status", "--wait")
    assert (status["dead_letters"], status["not_upgraded"]) == (0, 0)
    assert stored_timelines(store) == newsline.build(articles, method="tc+lcv1")


@pytest.mark.parametrize("release", [FORMAT_3_RELEASE, FORMAT_4_RELEASE])
def test_a_worker_of_an_earlier_format_stops_when_a_new_one_starts(shell, store, tmp_path, release):
    old = Shell(tmp_path / "old")
    old.env = shell.env | {"PYTHONPATH": unpack_release(release, old.folder)}
    with old.start("worker", until="runs") as worker:
        old.run("ingest", write_lines(shell.folder / "news.jsonl", [closure()]), "--wait")
        with shell.start("worker", until="runs"):
            assert eventually(worker.process.poll) == 78
            shell.run("status", "--wait")
    assert stored_timelines(store) == newsline.build([closure()])

"""`up` and `demo` with servers of their own."""

import signal

from newsline.local.ports import is_listening, usable_port
from streams.commands import Shell, eventually
from streams.stories import closure, write_lines


def alive(processes):
    return [process for process in processes if process.is_running()]


def test_up_leaves_no_process_after_either_signal_and_keeps_its_data(tmp_path):
    shell = Shell(tmp_path)
    with shell.start("up", until="ready") as up:
        assert shell.json("status")[0]["kafka"] in up.stdout
        shell.run("ingest", write_lines(tmp_path / "a.jsonl", [closure(day=1)]), "--wait")
        before, processes = shell.json("timeline", "Boeing"), up.descendants()
        assert len(processes) >= 3
        assert up.stop(signal.SIGINT) == 0
    assert not alive(processes)
    assert "No `newsline up`" in shell.run("status", status=1).stderr

    with shell.start("up", "--port", port := usable_port("127.0.0.1", [0]), until="") as up:
        eventually(lambda: is_listening(port))  # from then on, /readyz may say 200
        assert shell.json("timeline", "Boeing") == before
        up.wait_for("ready")
        (redis,) = [process for process in up.descendants() if "redis" in process.name()]
        redis.kill()
        shell.run("ingest", write_lines(tmp_path / "b.jsonl", [closure("a2", day=3)]), "--wait")
        assert len(shell.json("timeline", "Boeing")[0]["events"]) == 2
        processes = up.descendants()
        assert up.stop(signal.SIGTERM) == 0
    assert not alive(processes)


def test_the_demo_shows_each_kind_of_news_and_cleans_up(tmp_path):
    shell = Shell(tmp_path)
    (scratch := tmp_path / "scratch").mkdir()
    shell.env["TMPDIR"] = str(scratch)
    with shell.start("demo", until="Updates") as demo:
        processes = demo.descendants()
        eventually(lambda: demo.process.poll() is not None)
    assert demo.process.returncode == 0, demo.stderr
    updates, rest = demo.stdout.split("The busiest timelines")
    timelines, brief = rest.split("What is new across all names")
    assert "now 17 March 2025, was 14 March 2025" in brief
    assert brief.count("Quillon Energy acquired Varnholt") + brief.count("bought Varnholt") == 1
    assert "- 2025-03-14" in updates
    for sign in ("2 sources", "  1987  ", "planned", "2025-03-17"):
        assert sign in timelines
    assert "2025-03-14" not in timelines
    assert not alive(processes)
    assert not list(scratch.glob("newsline-*"))

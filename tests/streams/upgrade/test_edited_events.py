"""Real workers change the annotator and the matcher under edited events."""

from streams.stories import closure, write_lines


def test_edits_survive_an_upgrade(shell):
    articles = [closure(), closure("a2", day=7)]
    with shell.start("worker", "--method", "tc+lcv1", until="runs"):
        shell.run("ingest", write_lines(shell.folder / "news.jsonl", articles), "--wait")
        shell.run("event", "hide", "Boeing", "2025-03-03")
        shell.run("event", "correct", "Boeing", "2025-03-07", "--summary", "The mill shut")
    with shell.start("worker", until="runs"):
        (status,) = shell.json("status", "--wait")
    assert status["fingerprint"].startswith("default:")
    assert (status["upgrade"], status["not_upgraded"]) == (None, 0)
    (timeline,) = shell.json("timeline", "Boeing")
    assert [(one["summary"], one["type"]) for one in timeline["events"]] == [
        ("The mill shut", "operations")  # the first method gives no types
    ]
    assert [one["hidden"] for one in shell.json("event", "list", "Boeing")] == [True, False]

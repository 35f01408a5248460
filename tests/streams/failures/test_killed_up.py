import json
import signal
from random import Random

import pytest

import newsline
from newsline import Update
from newsline.processes.home import redis_address
from newsline.settings import Settings
from newsline.store.connection import Store
from streams.commands import Shell, eventually, records
from streams.conveyor import stored_timelines
from streams.stories import apply, by_id, random_article, write_lines


@pytest.mark.long
def test_up_is_killed_while_busy_and_restarted_on_the_same_home(tmp_path):
    random, shell = Random(0), Shell(tmp_path)
    articles = [random_article(random, f"a{number % 300}") for number in range(600)]
    follow = ("subscribe", "Boeing", "--format", "json", "--cursor-file", tmp_path / "cursor")
    with shell.start("up", until="ready") as up, shell.start(*follow, until="Waiting") as follower:
        shell.run("ingest", write_lines(tmp_path / "news.jsonl", articles))
        eventually(lambda: follower.stdout)
        children = up.descendants()
        up.stop(signal.SIGKILL)
        eventually(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))

        with shell.start("up", until="ready"):
            shell.run("status", "--wait")
            with Store(redis_address(Settings(home=tmp_path / "home")), "newsline") as store:
                expected = newsline.build(articles)
                assert stored_timelines(store) == expected
            cursor = shell.json("timeline", "Boeing")[0]["cursor"]
            eventually(lambda: json.dumps(cursor) in follower.stdout)
    copy = {}
    for update in records(follower.stdout, Update):
        apply(update, copy)
    assert copy == by_id(next(one for one in expected if one.entity.id == "boeing"))

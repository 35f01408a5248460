import os
import signal
import subprocess
import sys
from contextlib import suppress
from random import Random

import psutil
import pytest

from newsline.methods import load_method
from newsline.offline import batch, pool
from newsline.offline.pool import MIN_ARTICLES_PER_WORKER
from newsline.sources.inputs import read_articles
from streams.commands import PATIENCE, Shell, eventually
from streams.stories import random_article, write_lines


def articles_file(folder, count):
    random = Random(0)
    articles = [random_article(random, f"a{number % (count - 5)}") for number in range(count)]
    return write_lines(folder / "articles.jsonl", articles)


def parsing_processes(build):
    with suppress(psutil.Error):
        found = build.descendants()
        loaded = all(one.memory_info().rss > 2**27 for one in found)
        return found if len(found) == 2 and loaded else None


def are_gone(processes):
    with suppress(psutil.NoSuchProcess):
        return all(not one.is_running() or one.status() == "zombie" for one in processes)


def test_two_workers_give_the_same_result_as_one(tmp_path):
    file = articles_file(tmp_path, 3 * MIN_ARTICLES_PER_WORKER)
    one, two = (Shell(tmp_path).json("build", file, "--workers", n) for n in (1, 2))
    assert one == two != []


@pytest.fixture
def build(tmp_path):
    file = articles_file(tmp_path, 5000)
    with Shell(tmp_path).start("build", file, "--workers", 2, until="") as running:
        yield running


def test_a_killed_worker_is_reported_and_no_timeline_is_printed(build):
    first, second = eventually(lambda: parsing_processes(build))
    first.kill()
    assert build.process.wait(PATIENCE) == 1
    assert "Try fewer --workers" in build.stderr
    assert "Traceback" not in build.stderr
    assert build.stdout == ""
    eventually(lambda: are_gone([second]))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(build, number):
    workers = eventually(lambda: parsing_processes(build))
    if number == signal.SIGINT:  # a terminal sends Ctrl-C to the whole process group
        for worker in workers:
            os.kill(worker.pid, number)
    assert build.stop(number) != 0
    eventually(lambda: are_gone(workers))
    assert "Traceback" not in build.stderr


@pytest.mark.parametrize("method", ["default", "tc+lcv1"])
def test_spawned_workers_give_the_same_timelines(tmp_path, monkeypatch, method):
    monkeypatch.setenv("PYTHONSAFEPATH", "1")  # so that the pool's setting is undone
    monkeypatch.setattr(pool, "CAN_FORK", False)
    monkeypatch.setattr(pool, "REPORTS_PER_TASK", 5)
    file, loaded = articles_file(tmp_path, 2 * MIN_ARTICLES_PER_WORKER + 5), load_method(method)
    histories = batch.histories(read_articles(file, batch.raise_error))
    with pool.pool_for(loaded, len(histories), 2) as two:
        assert two.workers == 2
        found = two.timelines(two.annotate_newest(histories, batch.raise_error), ())
    assert found == batch.build(file, method=method) != []


def test_a_process_has_no_other_thread_when_it_forks():
    probe = """
import os, psutil, sys
from newsline.cli.progress import Progress
from newsline.methods import load_method
sys.stderr.isatty = lambda: True
with Progress() as progress:
    progress.show("Loading", 0)
    load_method().annotator.load()
    os.fork() or os._exit(0)  # OpenBLAS stops its own threads for a fork
    print(psutil.Process().num_threads())
"""
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", probe]
    assert subprocess.check_output(command, env=env, text=True).split() == ["1"]

import os
import signal
from contextlib import suppress
from random import Random

import psutil
import pytest

from newsline.offline.pool import MIN_ARTICLES_PER_WORKER
from streams.commands import PATIENCE, Shell, eventually
from streams.stories import random_article, write_lines


def articles_file(folder, count):
    random = Random(0)
    articles = [random_article(random, f"a{number % (count - 5)}") for number in range(count)]
    return write_lines(folder / "articles.jsonl", articles)


def parsing_processes(build):
    with suppress(psutil.Error):
        found = [one for one in build.descendants() if "--multiprocessing-fork" in one.cmdline()]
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

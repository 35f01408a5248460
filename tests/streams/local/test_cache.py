import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from newsline.local.cache import cached, is_cached
from newsline.local.errors import FetchError

FETCH_THAT_WAITS = """
import sys
from newsline.local.cache import cached

def fetch(folder):
    (folder / "theirs").touch()
    print("fetching", flush=True)
    sys.stdin.read()

cached("thing", "Thing", fetch)
"""

pytestmark = pytest.mark.usefixtures("empty_cache")


@pytest.fixture
def other_fetch(empty_cache):
    """Another process that is half-way through a fetch, and finishes when its input closes."""
    command = [sys.executable, "-c", FETCH_THAT_WAITS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"fetching\n"
        yield process


def fetch(folder):
    (folder / "ours").touch()


def files(folder):
    return [path.name for path in folder.glob("[!.]*")]


def test_only_the_first_use_fetches(empty_cache, capsys):
    fetches = []
    assert cached("thing", "Thing", fetches.append) == empty_cache / "thing"
    assert cached("thing", "Thing", fetches.append) == empty_cache / "thing"
    assert fetches == [empty_cache / "thing"]
    output = capsys.readouterr()
    assert (output.out, output.err.count("Fetching Thing")) == ("", 1)


def test_a_concurrent_first_use_shares_the_fetch(other_fetch):
    assert not is_cached("thing")
    with ThreadPoolExecutor() as pool:
        ours = pool.submit(cached, "thing", "Thing", fetch)
        with pytest.raises(TimeoutError):
            ours.result(timeout=0.3)
        other_fetch.stdin.close()
        assert files(ours.result()) == ["theirs"]


def test_a_killed_fetch_is_done_again(other_fetch):
    other_fetch.kill()
    other_fetch.wait()
    assert files(cached("thing", "Thing", fetch)) == ["ours"]


def test_ctrl_c_leaves_no_partial_download(empty_cache):
    def interrupted(folder):
        fetch(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("thing", "Thing", interrupted)
    assert not (empty_cache / "thing").exists()


def test_an_unusable_cache_names_the_setting(empty_cache):
    empty_cache.touch()
    with pytest.raises(FetchError, match=r"(?s)Thing is missing.*NEWSLINE_CACHE"):
        cached("thing", "Thing", fetch)

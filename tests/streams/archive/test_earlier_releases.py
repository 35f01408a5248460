"""What an earlier release stored must still be read whole. Nothing here depends on the models."""

import json
import shutil
from pathlib import Path

import pytest

from fixtures import contents
from newsline.local.programs import REDIS
from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
from newsline.store.connection import Store

FOLDERS = sorted(Path(contents.__file__).parent.glob("format-*"))


def known_part(found, expected):
    """Later releases may add fields."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: known_part(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(known_part, found, expected))
    return found


def assert_as_expected(found, folder, part):
    expected = json.loads((folder / "expected.json").read_text())[part]
    assert expected
    assert known_part(found, expected) == expected


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def restored(folder, tmp_path_factory):
    REDIS.fetched()  # an older Redis on PATH could not load the snapshot
    server = local_redis(tmp_path_factory.mktemp("restored"))
    shutil.copy(folder / "dump.rdb", server.child.cwd)
    server.child.command = [*server.child.command, "--appendonly", "no"]
    with Supervisor() as supervisor:
        supervisor.start(server.child)
        server.wait_ready()
        with Store(server.address, contents.NAMESPACE) as store:
            yield store


def test_fixtures_of_the_first_format_are_kept():
    assert FOLDERS[0].name == "format-1"


def test_an_earlier_archive_is_readable(folder):
    assert_as_expected(contents.archive_contents(folder), folder, "archive")


def test_an_earlier_redis_snapshot_is_readable(folder, restored):
    assert_as_expected(contents.store_contents(restored), folder, "store")


def test_the_cursor_file_resumes_its_subscription(folder, restored):
    assert_as_expected(contents.updates_after_cursor(restored, folder), folder, "updates")

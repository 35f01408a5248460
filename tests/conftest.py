"""One real Kafka and one real Redis for the whole run. If they cannot start, tests fail."""

import os
import uuid
from pathlib import Path

import pytest

from newsline.local.servers import local_kafka, local_redis
from newsline.local.supervisor import Supervisor


def pytest_addoption(parser):
    parser.addoption("--redis", metavar="URL", help="use this spare server instead of a new Redis")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_service(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("NEWSLINE_") and name != "NEWSLINE_CACHE":
                patch.delenv(name)
        patch.setenv("NEWSLINE_HTTP_PORT", "0")
        patch.setenv("NEWSLINE_HOME", os.fspath(tmp_path_factory.mktemp("home")))
        yield


def _running(server):
    with Supervisor() as supervisor:
        supervisor.start(server.child)
        server.wait_ready()
        yield server.address


@pytest.fixture(scope="session")
def kafka_address(tmp_path_factory):
    yield from _running(local_kafka(tmp_path_factory.mktemp("kafka")))


@pytest.fixture(scope="session")
def redis_address(tmp_path_factory, request):
    if given := request.config.getoption("--redis"):
        yield given
    else:
        yield from _running(local_redis(tmp_path_factory.mktemp("redis")))


@pytest.fixture(scope="session")
def shared():
    """The corpora and cases, which are no part of the project. CI must not pass without them."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        (pytest.fail if "CI" in os.environ else pytest.skip)(
            "../shared, with the corpora, is absent"
        )
    return folder


@pytest.fixture
def namespace():
    return f"test-{uuid.uuid4().hex[:8]}"

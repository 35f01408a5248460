from contextlib import ExitStack

import pytest

from streams.archive.hand_run import HandRun
from streams.commands import Shell


@pytest.fixture(scope="module")
def open_namespace(kafka_address, redis_address, annotate):
    with ExitStack() as resources:
        yield lambda name: HandRun(resources, kafka_address, redis_address, name, annotate)


@pytest.fixture
def shell(tmp_path, kafka_address, redis_address):
    return Shell(tmp_path, kafka=kafka_address, redis=redis_address)

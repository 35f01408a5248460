import pytest

from newsline.broker.connection import Broker
from streams.commands import Shell


@pytest.fixture
def broker(kafka_address, namespace):
    with Broker(kafka_address, namespace) as opened:
        yield opened


@pytest.fixture
def shell(tmp_path, kafka_address, redis_address, namespace):
    return Shell(tmp_path, kafka=kafka_address, redis=redis_address, namespace=namespace)

"""A Kafka and a Redis on loopback, with their data in a home.

Setting one up fetches what is missing and starts nothing:

    kafka = local_kafka(home)
    with Supervisor() as supervisor:
        supervisor.start(kafka.child)
        kafka.wait_ready(60)
"""

from collections.abc import Callable
from pathlib import Path

from newsline.local.errors import FetchError, ProcessError
from newsline.local.kafka_server import set_up_kafka
from newsline.local.redis_server import set_up_redis
from newsline.local.server import Server

__all__ = ["Server", "local_kafka", "local_redis"]

WITHOUT_FETCHING = (
    "`newsline build` needs no servers. To use existing ones, "
    "set NEWSLINE_KAFKA and NEWSLINE_REDIS."
)


def local_kafka(home: Path) -> Server:
    return _set_up(set_up_kafka, home.absolute() / "kafka")


def local_redis(home: Path) -> Server:
    return _set_up(set_up_redis, home.absolute() / "redis")


def _set_up(set_up: Callable[[Path], Server], folder: Path) -> Server:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return set_up(folder)
    except FetchError as error:
        raise FetchError(f"{error}\n{WITHOUT_FETCHING}") from error
    except OSError as error:
        raise ProcessError(f"Cannot set up a server in {folder}: {error}") from error

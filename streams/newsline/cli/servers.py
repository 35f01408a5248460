"""Connects a command to the servers in the settings, or to those of a running `newsline up`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from newsline.settings import Settings
from newsline_models.errors import NewslineError

if TYPE_CHECKING:
    from newsline.broker.connection import Broker
    from newsline.store.connection import Store


def open_broker(namespace: str) -> Broker:
    from newsline.broker.connection import Broker
    from newsline.processes.home import kafka_address

    return Broker(kafka_address(Settings.from_environment(namespace)), namespace)


def open_store(namespace: str) -> Store:
    from newsline.processes.home import redis_address
    from newsline.store.connection import Store

    return Store(redis_address(Settings.from_environment(namespace)), namespace)


@contextmanager
def configuring(namespace: str) -> Iterator[Store]:
    """For a change of feeds, webhooks or digests. If Kafka is away, a worker copies it later."""
    from newsline.configuration.mirror import mirror

    with open_store(namespace) as store, ExitStack() as resources:
        broker = None
        with suppress(NewslineError):
            broker = resources.enter_context(open_broker(namespace))
            mirror(store, broker)
        yield store
        with suppress(NewslineError):
            if broker:
                mirror(store, broker)

"""Connects a command to the servers in the settings, or to those of a running `newsline up`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from newsline.settings import Settings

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

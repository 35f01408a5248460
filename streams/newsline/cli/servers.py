"""Connects a command to the servers that the settings, or a running `up`, name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from newsline.settings import Settings

if TYPE_CHECKING:
    from newsline.broker.cluster import Cluster
    from newsline.store.connection import Store


def open_cluster(namespace: str) -> Cluster:
    from newsline.broker.cluster import Cluster
    from newsline.home import kafka_address

    return Cluster(kafka_address(Settings.from_environment(namespace)), namespace)


def open_store(namespace: str) -> Store:
    from newsline.home import redis_address
    from newsline.store.connection import Store

    return Store(redis_address(Settings.from_environment(namespace)), namespace)

"""Lists the namespaces on a pair of servers, and drops one."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from newsline.broker.administration import delete_topics_and_groups, namespaces_in_kafka
from newsline.broker.cluster import Cluster
from newsline.broker.topics import STAGES
from newsline.errors import SetupError
from newsline.settings import DEFAULT_NAMESPACE, Addresses
from newsline.store.census import delete_keys, has_keys, namespaces_in_redis
from newsline.store.connection import Store
from newsline.store.namespace import counts


class Summary(Struct, frozen=True, kw_only=True):
    namespace: str
    fingerprint: str | None
    articles: int
    entities: int
    events: int
    workers: int


def summaries(addresses: Addresses) -> Iterator[Summary]:
    """Also of those that only one server knows, or that another release has written."""
    with (
        Cluster(addresses.kafka, DEFAULT_NAMESPACE) as cluster,
        Store(addresses.redis, DEFAULT_NAMESPACE) as store,
    ):
        names = namespaces_in_kafka(cluster) | namespaces_in_redis(store)
    for name in sorted(names):
        with Cluster(addresses.kafka, name) as cluster, Store(addresses.redis, name) as store:
            totals, built = counts(store), store.call("HGET", store.keys.meta, "fingerprint")
            yield Summary(
                namespace=name,
                fingerprint=built.decode() if built else None,
                articles=totals.articles,
                entities=totals.entities,
                events=totals.events,
                workers=_workers(cluster),
            )


def require_droppable(cluster: Cluster, store: Store) -> None:
    name = cluster.topics.namespace
    if name not in namespaces_in_kafka(cluster) and not has_keys(store):
        raise SetupError(f"There is no namespace {name!r}. `newsline namespace list` shows them.")
    if _workers(cluster):
        raise SetupError(
            f"Workers run in the namespace {name!r}. Stop its `up`, `worker` or `replay` first; "
            "Kafka takes 10 s to notice one that was killed."
        )


def drop(cluster: Cluster, store: Store) -> None:
    """If it is cut off, running it again finishes it."""
    require_droppable(cluster, store)
    if cluster.topics.namespace in namespaces_in_kafka(cluster):
        delete_topics_and_groups(cluster)
    delete_keys(store)


def _workers(cluster: Cluster) -> int:
    return max(len(cluster.workers(stage)) for stage in STAGES)

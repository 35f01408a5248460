"""Lists the namespaces on a pair of servers, and drops one."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from newsline.broker.administration import delete_topics_and_groups, namespaces_in_kafka
from newsline.broker.connection import Broker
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
    """Summarises each namespace, even one that only one server has or another release wrote."""
    with (
        Broker(addresses.kafka, DEFAULT_NAMESPACE) as broker,
        Store(addresses.redis, DEFAULT_NAMESPACE) as store,
    ):
        names = namespaces_in_kafka(broker) | namespaces_in_redis(store)
    for name in sorted(names):
        with Broker(addresses.kafka, name) as broker, Store(addresses.redis, name) as store:
            totals, built = counts(store), store.call("HGET", store.keys.meta, "fingerprint")
            yield Summary(
                namespace=name,
                fingerprint=built.decode() if built else None,
                articles=totals.articles,
                entities=totals.entities,
                events=totals.events,
                workers=_workers(broker),
            )


def require_droppable(broker: Broker, store: Store) -> None:
    name = broker.topics.namespace
    if name not in namespaces_in_kafka(broker) and not has_keys(store):
        raise SetupError(f"There is no namespace {name!r}. `newsline namespace list` shows them.")
    if _workers(broker):
        raise SetupError(
            f"Workers run in the namespace {name!r}. Stop its `up`, `worker` or `replay` first; "
            "Kafka takes 10 s to notice one that was killed."
        )


def drop(broker: Broker, store: Store) -> None:
    """Deletes a namespace. If it is interrupted, running it again finishes the job."""
    require_droppable(broker, store)
    if broker.topics.namespace in namespaces_in_kafka(broker):
        delete_topics_and_groups(broker)
    delete_keys(store)


def _workers(broker: Broker) -> int:
    return max(len(broker.workers(stage)) for stage in STAGES)

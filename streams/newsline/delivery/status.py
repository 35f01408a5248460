"""How a namespace is doing: lag, counts, feeds, webhooks and dead letters."""

from __future__ import annotations

from msgspec import Struct

from newsline.broker.cluster import Cluster
from newsline.broker.dead_letters import DeadLetter
from newsline.broker.topics import STAGES, Stage
from newsline.errors import SetupError
from newsline.store import feeds, webhooks
from newsline.store.absorbed import lost
from newsline.store.connection import Store
from newsline.store.feeds import FeedHealth
from newsline.store.namespace import counts, stored_fingerprint
from newsline.store.webhooks import WebhookHealth

SHOWN_DEAD_LETTERS = 5


class StageStatus(Struct, frozen=True):
    lag: int
    workers: int


class Status(Struct, frozen=True, kw_only=True):
    namespace: str
    fingerprint: str | None
    kafka: str
    redis: str
    lag: int
    stages: dict[Stage, StageStatus]
    articles: int
    entities: int
    events: int
    dead_letters: int
    latest_dead_letters: list[DeadLetter]
    feeds: list[FeedHealth]
    webhooks: list[WebhookHealth]


def read_status(cluster: Cluster, store: Store) -> Status:
    topics, fingerprint = cluster.topics, stored_fingerprint(store)
    if not cluster.has_topics():
        raise SetupError(
            f"Kafka at {cluster.address} has no topics for the namespace {topics.namespace!r}. "
            "Check --namespace, or start `newsline up` with it."
        )
    # Upstream first and the counts last, so that no record slips between two readings.
    stages = {s: StageStatus(_lag(cluster, store, s), len(cluster.workers(s))) for s in STAGES}
    starts, ends = cluster.starts(topics.dead_letters), cluster.ends(topics.dead_letters)
    latest = {part: max(starts[part], end - SHOWN_DEAD_LETTERS) for part, end in ends.items()}
    totals = counts(store)
    return Status(
        namespace=topics.namespace,
        fingerprint=fingerprint,
        kafka=cluster.address,
        redis=store.address,
        lag=sum(stage.lag for stage in stages.values()),
        stages=stages,
        articles=totals.articles,
        entities=totals.entities,
        events=totals.events,
        dead_letters=sum(ends.values()) - sum(starts.values()),
        latest_dead_letters=list(cluster.dead_letters(latest))[-SHOWN_DEAD_LETTERS:],
        feeds=feeds.health(store),
        webhooks=webhooks.health(store),
    )


def _lag(cluster: Cluster, store: Store, stage: Stage) -> int:
    """What Redis has lost must be done again."""
    again = {} if stage == "annotate" else lost(store, stage, cluster.committed(stage))
    return sum(again.values()) + cluster.backlog(stage)

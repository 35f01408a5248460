"""Collects a namespace's status: lag, counts, feeds, webhooks, digests and dead letters."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Literal

from msgspec import Struct

from newsline.broker.connection import Broker
from newsline.broker.dead_letters import DeadLetter
from newsline.broker.resending import letters_from
from newsline.broker.topic_checks import topic_risks
from newsline.broker.topics import STAGES, Stage
from newsline.errors import SetupError
from newsline.store import digests, feeds, webhooks
from newsline.store.absorbed import lost
from newsline.store.connection import Store
from newsline.store.digests import DigestHealth
from newsline.store.feeds import FeedHealth
from newsline.store.namespace import counts, stored_fingerprint
from newsline.store.recovery import RecoveryState, read_hold, read_recovery
from newsline.store.subscription import latest_cursor
from newsline.store.troubles import CONFIGURATION, read_troubles
from newsline.store.upgrade import UpgradeState, read_upgrade
from newsline.store.webhooks import WebhookHealth

SHOWN_DEAD_LETTERS = 5


class StageStatus(Struct, frozen=True):
    lag: int
    workers: int
    stalled: bool = False


class UpgradeStatus(Struct, frozen=True, kw_only=True):
    """Upgrade progress. `done` and `total` count the current step's annotations or articles."""

    previous: str | None
    step: Literal["linking", "annotating", "finishing"]
    done: int
    total: int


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
    upgrade: UpgradeStatus | None = None
    not_upgraded: int = 0
    digests: list[DigestHealth] = []
    position: str = ""  # of the latest update, in the log of all updates
    warnings: list[str] = []


def read_status(broker: Broker, store: Store) -> Status:
    topics, fingerprint = broker.topics, stored_fingerprint(store)
    if not broker.has_topics():
        raise SetupError(
            f"Kafka at {broker.address} has no topics for the namespace {topics.namespace!r}. "
            "Check --namespace, or start `newsline up` with it."
        )
    # Read the stages in pipeline order and the counts last, so that a record that moves on between
    # two reads is not missed.
    troubles, recovery = read_troubles(store, [*STAGES, CONFIGURATION]), read_recovery(store)
    stages = {
        s: StageStatus(_lag(broker, store, s), len(broker.workers(s)), s in troubles)
        for s in STAGES
    }
    # A rebuild may have found records missing, or have ended, while the stages were read.
    is_recovering, recovery = recovery.is_open, read_recovery(store)
    is_held = read_hold(store) is not None
    state = read_upgrade(store)
    upgrade = _upgrade(state) if state.is_open else None
    starts, ends = broker.starts(topics.dead_letters), broker.ends(topics.dead_letters)
    latest = {part: max(starts[part], end - SHOWN_DEAD_LETTERS) for part, end in ends.items()}
    totals = counts(store)
    return Status(
        namespace=topics.namespace,
        fingerprint=fingerprint,
        kafka=broker.address,
        redis=store.address,
        lag=sum(stage.lag for stage in stages.values())
        + (max(upgrade.total - upgrade.done, 1) if upgrade else 0)
        + (is_recovering or recovery.is_open or is_held),
        stages=stages,
        articles=totals.articles,
        entities=totals.entities,
        events=totals.events,
        dead_letters=sum(ends.values()) - sum(starts.values()),
        latest_dead_letters=list(letters_from(broker, latest))[-SHOWN_DEAD_LETTERS:],
        feeds=feeds.health(store),
        webhooks=webhooks.health(store),
        upgrade=upgrade,
        not_upgraded=state.kept,
        digests=digests.health(store),
        position=latest_cursor(store, None),
        warnings=[*troubles.values(), *_losses(recovery, is_held), *topic_risks(broker)],
    )


def _losses(recovery: RecoveryState, is_held: bool) -> Iterator[str]:
    if recovery.is_open:
        yield (
            f"Timelines are incomplete: Kafka has deleted {recovery.missing:,} records that are "
            "needed again. The workers are making them from the articles."
        )
    elif recovery.beyond_repair:
        yield (
            "Timelines are incomplete: Kafka has deleted records that were needed again, and also "
            f"the first {recovery.beyond_repair:,} records of the articles from which they are "
            "made. Send those articles again, or restore a backup into a new namespace."
        )
    if is_held:
        yield "Redis is being rebuilt. Feeds, webhooks and digests are paused until that is done."


def _upgrade(state: UpgradeState) -> UpgradeStatus:
    status = partial(UpgradeStatus, previous=state.previous)
    if state.step == "link":
        return status(
            step="linking", done=sum(state.linked.values()), total=sum(state.until.values())
        )
    if state.step == "annotate":
        return status(step="annotating", done=state.total - state.in_round, total=state.total)
    if state.noted:
        return status(step="annotating", done=0, total=state.noted)
    return status(step="finishing", done=state.total, total=state.total)


def _lag(broker: Broker, store: Store, stage: Stage) -> int:
    """Counts the stage's backlog, plus the records to redo because Redis lost their results."""
    again = {} if stage == "annotate" else lost(store, stage, broker.passed(stage))
    return sum(again.values()) + broker.backlog(stage)

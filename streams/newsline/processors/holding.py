"""Lets feeds, webhooks and digests go on once a Redis that lost data has been rebuilt."""

from __future__ import annotations

from newsline.broker.connection import Broker
from newsline.broker.topics import AFTER_ANNOTATE
from newsline.broker.waiting import wait_until_absorbed
from newsline.store.absorbed import lost
from newsline.store.connection import Store
from newsline.store.recovery import end_hold, read_hold, read_recovery


def end_hold_once_rebuilt(broker: Broker, store: Store) -> None:
    """If articles must be annotated again, the recovery ends the hold."""
    if (
        (hold := read_hold(store))
        and has_settled(broker, store)
        and not read_recovery(store).is_open
    ):
        end_hold(store, hold)


def has_settled(broker: Broker, store: Store) -> bool:
    """False while Redis lacks records. Otherwise it waits for what link and attach now have."""
    if any(lost(store, stage, broker.passed(stage)) for stage in AFTER_ANNOTATE):
        return False
    wait_until_absorbed(broker, stages=AFTER_ANNOTATE)
    return True

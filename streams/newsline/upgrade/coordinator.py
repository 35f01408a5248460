"""Moves an upgrade from step to step. It runs in one link worker at a time."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Mapping

from newsline.broker.connection import Broker
from newsline.broker.partitions import send_to_partitions
from newsline.broker.topics import AFTER_ANNOTATE
from newsline.formats.packing import pack
from newsline.processors.messages import Annotated, Relink
from newsline.store import absorbed, upgrade
from newsline.store.connection import Store
from newsline.store.recovery import note_missing
from newsline.store.upgrade import UpgradeState
from newsline.store.watchlist import WatchlistVersion
from newsline.upgrade.priority import has_backlog

logger = logging.getLogger(__name__)

TASK = "coordinate"
LINKED_AT_ONCE = 256  # a new article waits behind at most this many old ones
PAUSE_SECONDS = 0.1


def coordinate(broker: Broker, store: Store) -> None:
    """Returns when the upgrade is over, or must wait for other workers."""
    if not upgrade.read_upgrade(store).is_open:
        return
    with upgrade.leased(store, TASK) as is_held:
        while is_held and _advance(broker, store, upgrade.read_upgrade(store)):
            upgrade.renew_lease(store, TASK)


def _advance(broker: Broker, store: Store, state: UpgradeState) -> bool:
    if not state.is_open or (state.step == "annotate" and not _is_round_over(broker, state)):
        return False
    if state.step == "annotate":
        upgrade.save_step(store, state, "finish")
    elif state.step == "link" and (ranges := dict(_next_ranges(broker, state))):
        if has_backlog(broker):
            return False
        _request_linking(broker, state, ranges)
        upgrade.save_offsets(store, state, "linked", {p: one.stop for p, one in ranges.items()})
        _wait_for_stages(broker, store)
    else:
        _wait_for_stages(broker, store)
        # Until link has made up for what Redis lost, it may yet meet newer annotations.
        if absorbed.lost(store, "link", broker.passed("link")):
            return False
        note_missing(store, "link", broker.starts(broker.topics.annotations))
        _annotate_or_end(store, state)
    return True


def _is_round_over(broker: Broker, state: UpgradeState) -> bool:
    starts = broker.starts(broker.topics.articles)
    is_read = all(state.unread.get(part, start + 1) <= start for part, start in starts.items())
    return is_read or not state.in_round


def _annotate_or_end(store: Store, state: UpgradeState) -> None:
    now = upgrade.read_upgrade(store)
    if now.noted:
        logger.info("Annotating %d stored articles again", now.noted)
        upgrade.start_round(store, state)
        return
    upgrade.save_step(store, state, "done")
    logger.info("The upgrade is complete")
    if now.kept:
        logger.warning(
            "%d articles keep their earlier events, because Kafka no longer has their text or they "
            "could not be annotated. Send them again to upgrade them.",
            now.kept,
        )


def _next_ranges(broker: Broker, state: UpgradeState) -> Iterator[tuple[int, range]]:
    starts, room = broker.starts(broker.topics.annotations), LINKED_AT_ONCE
    for partition, until in state.until.items():
        start = max(state.linked.get(partition, 0), starts[partition])
        if offsets := range(start, until)[:room]:
            room -= len(offsets)
            yield partition, offsets


def _request_linking(broker: Broker, state: UpgradeState, ranges: Mapping[int, range]) -> None:
    requests = {
        partition: Relink(WatchlistVersion(), offsets.start, offsets.stop, state.generation)
        for partition, offsets in ranges.items()
    }
    values = [(part, pack(Annotated(article="", relink=one))) for part, one in requests.items()]
    send_to_partitions(broker, broker.topics.annotations, values)


def _wait_for_stages(broker: Broker, store: Store) -> None:
    for stage in AFTER_ANNOTATE:
        ends = broker.ends(broker.topics.input_of(stage))
        while broker.backlog(stage, ends):
            upgrade.renew_lease(store, TASK)
            time.sleep(PAUSE_SECONDS)

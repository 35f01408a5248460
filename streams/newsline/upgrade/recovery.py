"""Annotates articles again whose annotations Kafka has deleted, once those are needed."""

from __future__ import annotations

import logging
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np
from msgspec import Struct

from newsline.broker.connection import Broker
from newsline.broker.partitions import read_range, sending
from newsline.broker.sender import Sender
from newsline.broker.topics import Record, Send
from newsline.configuration.mirror import keep_mirrored
from newsline.edits.making import send_edits
from newsline.formats.packing import unpack
from newsline.formats.revisions import (
    NO_RETRACTION,
    NO_REVISION,
    Registers,
    is_revision_of,
    retraction_at,
    revision_of,
)
from newsline.processors.annotate import AnnotateStage
from newsline.processors.holding import has_settled
from newsline.sources.record import article_from_json, id_from_key
from newsline.store import recovery
from newsline.store.articles import read_article_states
from newsline.store.connection import Store
from newsline.store.edits import all_edits
from newsline.store.recovery import RecoveryState
from newsline.store.upgrade import leased, renew_lease
from newsline.upgrade.priority import has_backlog
from newsline.watching.changes import relink_everything
from newsline_models.errors import InputError
from newsline_models.records import Article

logger = logging.getLogger(__name__)

READ_AT_ONCE = 256
ANNOTATED_AT_ONCE = 16


class _Registers(Struct):
    """Any record of the `annotations` topic, without the parts that are slow to decode."""

    article: str
    revision: bytes = NO_REVISION
    retraction: bytes = NO_RETRACTION


class _Stored:
    """The revisions and retractions that the `annotations` topic has, at eight bytes each."""

    def __init__(self, broker: Broker) -> None:
        topic, hashes = broker.topics.annotations, array("q")
        starts = broker.starts(topic)
        for partition, end in broker.ends(topic).items():
            for record in read_range(broker, topic, partition, starts[partition], end):
                with suppress(InputError):  # a nudge, or a dead letter
                    one = unpack(record.value, _Registers)
                    is_revision = one.revision != NO_REVISION
                    hashes.append(
                        hash((one.article, one.revision if is_revision else one.retraction))
                    )
        self._hashes = np.sort(np.frombuffer(hashes, np.int64))

    def has(self, article: str, register: bytes) -> bool:
        at = self._hashes.searchsorted(wanted := hash((article, register)))
        return bool(at < len(self._hashes) and self._hashes[at] == wanted)


class Recovery:
    """Runs in every annotate worker. It reads the newest articles first, and lets news go ahead."""

    def __init__(self, broker: Broker, store: Store, stage: AnnotateStage) -> None:
        self.broker = broker
        self.store = store
        self.stage = stage
        self._stored: dict[str, _Stored] = {}  # for the current round

    def run(self) -> None:
        state = recovery.read_recovery(self.store)
        if not state.is_open:
            self._stored.clear()
        if not (state.is_open and has_settled(self.broker, self.store)):
            return
        keep_mirrored(self.store, self.broker)  # the watchlist and the edits may come from there
        if recovery.is_only_expired_missing(self.store):
            self._finish(state, deleted=0)
            return
        if state.round not in self._stored:
            self._stored = {state.round: _Stored(self.broker)}
        starts = self.broker.starts(self.broker.topics.articles)
        with sending(self.broker) as send:
            while sum(self._take_window(state, p, start, send) for p, start in starts.items()):
                pass
        now = recovery.read_recovery(self.store)
        is_read = all(now.unread.get(part, start + 1) <= start for part, start in starts.items())
        if now.is_open and is_read:
            self._finish(now, deleted=sum(starts.values()))

    def _take_window(self, began: RecoveryState, partition: int, start: int, send: Send) -> bool:
        """Works through the last unread records of a partition. False if it could not."""
        task, topic = f"recover:{partition}", self.broker.topics.articles
        with leased(self.store, task) as is_held:
            state = recovery.read_recovery(self.store)
            end = state.unread.get(partition)
            if not is_held or state.round != began.round or (end is not None and end <= start):
                return False
            end = self.broker.passed("annotate")[partition] if end is None else end
            first = max(end - READ_AT_ONCE, start)
            records = read_range(self.broker, topic, partition, first, end)
            wanted = self._wanted(records, self._stored[state.round])
            for at in range(0, len(wanted), ANNOTATED_AT_ONCE):
                if has_backlog(self.broker):
                    return False
                send([self.stage.outcome(*one) for one in wanted[at : at + ANNOTATED_AT_ONCE]])
                renew_lease(self.store, task)
            recovery.save_unread(self.store, state, partition, first)
            return True

    def _wanted(self, records: Iterable[Record], stored: _Stored) -> list[tuple[Record, bytes]]:
        """The records that count but are no longer in `annotations`, with their registers."""
        found = list(_readable(records))[::-1]
        wanted: dict[tuple[str, bytes], tuple[Record, bytes]] = {}
        states = read_article_states(self.store, {id_ for id_, *_ in found})
        highest = {id_: state.registers for id_, state in states.items()}
        for id_, article, record in found:
            known, entry = highest[id_], (record.timestamp, record.position)
            if article is None:
                register, counting = retraction_at(*entry), known.retraction
                highest[id_] = Registers(known.revision, max(register, counting))
            else:
                counting = known.revision
                is_it = is_revision_of(counting, article, *entry)
                register = counting if is_it else revision_of(article, *entry)
                highest[id_] = Registers(max(register, counting), known.retraction)
            if register >= counting and not stored.has(id_, register):
                wanted.setdefault((id_, register), (record, register))
        return list(wanted.values())

    def _finish(self, state: RecoveryState, deleted: int) -> None:
        """Has link send every list and edit again, as attach may have missed any of them."""
        if (hold := recovery.read_hold(self.store)) and has_settled(self.broker, self.store):
            recovery.end_hold(self.store, hold)  # now, as Kafka may be deleting more already
        relink_everything(self.store, self.broker)
        with Sender(self.broker) as sender:
            send_edits(sender, self.broker.topics, all_edits(self.store))
        recovery.end_round(self.store, state, beyond_repair=deleted)
        logger.info("The rebuild is complete")


def _readable(records: Iterable[Record]) -> Iterator[tuple[str, Article | None, Record]]:
    for record in records:
        try:
            article = None if record.value is None else article_from_json(record.value, record.key)
        except InputError:
            continue  # it became a dead letter when it arrived
        if id_ := article.id if article else id_from_key(record.key):
            yield id_, article, record

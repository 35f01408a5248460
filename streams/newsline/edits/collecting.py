"""Collects all of a namespace's edits, for an archive or a replay."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from newsline.broker.connection import Broker
from newsline.broker.partitions import read_range
from newsline.formats.packing import unpack
from newsline.store.absorbed import absorbed
from newsline.store.connection import Store
from newsline.store.edits import all_edits
from newsline_models.errors import InputError
from newsline_models.records import MentionEdit


class _Edits(Struct):
    """Any record of the `annotations` topic, without the parts that are slow to decode."""

    edits: tuple[MentionEdit, ...] = ()


def namespace_edits(broker: Broker, store: Store | None) -> list[MentionEdit]:
    """Takes the edits from Redis, and from the part of Kafka that Redis has not absorbed."""
    if not broker.has_topics():
        return []
    topic = broker.topics.annotations
    starts, ends = broker.starts(topic), broker.ends(topic)
    done = absorbed(store, "link", ends) if store else starts
    edits = dict.fromkeys(all_edits(store) if store else ())
    for partition, end in ends.items():
        edits |= dict.fromkeys(
            _read(broker, partition, max(done[partition], starts[partition]), end)
        )
    return list(edits)


def _read(broker: Broker, partition: int, start: int, end: int) -> Iterator[MentionEdit]:
    for record in read_range(broker, broker.topics.annotations, partition, start, end):
        with suppress(InputError):  # a nudge, or a dead letter
            yield from unpack(record.value, _Edits).edits

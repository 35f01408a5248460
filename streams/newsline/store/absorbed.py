"""How far into each partition Redis has absorbed a stage's input."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from newsline.store.connection import Argument, Store

# Workers of storage format 1 read their offsets before every batch. Finding this text there instead
# of a number, they exit without acknowledging the batch.
FENCE = "a newer release has taken over this namespace; stop this worker"


def absorbed(store: Store, stage: str, partitions: Collection[int]) -> dict[int, int]:
    fields = [name(stage, part) for part in partitions for name in (_field, _format_1_field)]
    if not fields:
        return {}
    replies = store.transact(("HMGET", key, *fields) for key in store.keys.metas)
    # A node that has lost data has lost its part of this record too.
    return {
        partition: min(_offset(found[2 * at : 2 * at + 2]) for found in replies)
        for at, partition in enumerate(partitions)
    }


def _offset(ends: Sequence[bytes | None]) -> int:
    return next((int(end) for end in ends if end and end.isdigit()), 0)


def fields_at_takeover(stage: str, offsets: Mapping[int, int]) -> dict[str, str | int]:
    """What a new generation writes, so that a batch begun before it does not count as absorbed."""
    fields: dict[str, str | int] = {}
    for partition, end in offsets.items():
        field = _field(stage, partition)
        fields |= {field: end, f"{field}:mark": "", _format_1_field(stage, partition): FENCE}
    return fields


def lost(store: Store, stage: str, committed: Mapping[int, int]) -> dict[int, int]:
    """How many records Redis lacks of those that the stage has finished, where it lacks any."""
    ends = absorbed(store, stage, committed)
    return {part: done - ends[part] for part, done in committed.items() if done > ends[part]}


@contextmanager
def absorbing(store: Store, stage: str, ranges: Mapping[int, range]) -> Iterator[None]:
    """Notes the ranges once the block is done, unless Redis has lost anything meanwhile."""
    mark = secrets.token_hex(4)
    fields = {_field(stage, partition): offsets for partition, offsets in ranges.items()}
    marks = [part for field in fields for part in (f"{field}:mark", mark)]
    store.transact(("HSET", key, *marks) for key in store.keys.metas if marks)
    yield
    spans: list[Argument] = [
        part for name, one in fields.items() for part in (name, one.start, one.stop)
    ]
    store.run_script("advance_offset.lua", [([key], [mark, *spans]) for key in store.keys.metas])


def _field(stage: str, partition: int) -> str:
    return f"absorbed:{stage}:{partition}"


def _format_1_field(stage: str, partition: int) -> str:
    return f"{stage}:{partition}"

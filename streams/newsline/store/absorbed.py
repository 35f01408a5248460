"""How far into each partition Redis has absorbed a stage's input."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from newsline.store.connection import ScriptCall, Store


def absorbed(store: Store, stage: str, partitions: Collection[int]) -> dict[int, int]:
    fields = [_field(stage, partition) for partition in partitions]
    found = store.call("HMGET", store.keys.meta, *fields) if fields else []
    return {partition: int(end or 0) for partition, end in zip(partitions, found, strict=True)}


def lost(store: Store, stage: str, committed: Mapping[int, int]) -> dict[int, int]:
    """How many records Redis lacks of those that the stage has finished, where it lacks any."""
    ends = absorbed(store, stage, committed)
    return {part: done - ends[part] for part, done in committed.items() if done > ends[part]}


@contextmanager
def absorbing(store: Store, stage: str, ranges: Mapping[int, range]) -> Iterator[None]:
    """Notes the ranges once the block is done, unless Redis has lost anything meanwhile."""
    mark = secrets.token_hex(4)
    fields = {_field(stage, partition): offsets for partition, offsets in ranges.items()}
    store.transact(("HSET", store.keys.meta, f"{field}:mark", mark) for field in fields)
    yield
    calls: list[ScriptCall] = [
        ([store.keys.meta], [field, mark, offsets.start, offsets.stop])
        for field, offsets in fields.items()
    ]
    store.run_script("advance_offset.lua", calls)


def _field(stage: str, partition: int) -> str:
    return f"{stage}:{partition}"

"""The journal lists every published update, as an entity and a cursor, in one stream per shard.

A position has an id for each stream, joined by dots. One entity's updates are always in order.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from newsline.store.connection import Store
from newsline.store.cursors import POSITION, START
from newsline.store.history import Stretch, read_updates
from newsline.store.streams import last_ids, lost_cursor_error, read_streams
from newsline_models.records import Update


class Pointer(NamedTuple):
    """`place` is the journal's position just after this update."""

    place: str
    entity: str
    cursor: str


def journal_end(store: Store) -> str:
    return ".".join(last_ids(store, [shard.journal for shard in store.keys.shards]))


def pointers_after(
    store: Store, position: str, count: int, wait_seconds: float = 0
) -> list[Pointer]:
    """Returns the entries after a position. Raises CursorError if some may be lost."""
    ids = _ids(store, position)
    found = read_streams(store, ids, count, wait_seconds)
    for shard in store.keys.shards:
        if ids[shard.journal] == START and (entries := found.get(shard.journal)):
            # A trimmed journal can start with some entity's first update, so check the flag too.
            is_first = entries[0][1][b"cursor"].startswith(b"1-")
            if not is_first or store.call("HEXISTS", shard.meta, "trimmed"):
                raise lost_cursor_error(position)
    streams = ([(key, id_.decode(), fields) for id_, fields in own] for key, own in found.items())
    pointers = []
    for key, id_, fields in islice(heapq.merge(*streams, key=lambda entry: _time(entry[1])), count):
        ids[key] = id_
        pointers.append(
            Pointer(".".join(ids.values()), fields[b"entity"].decode(), fields[b"cursor"].decode())
        )
    return pointers


def updates_at(store: Store, pointers: Sequence[Pointer]) -> list[Update]:
    wanted = defaultdict(list)
    for one in pointers:
        wanted[one.entity].append(Stretch(one.cursor, one.cursor, includes_start=True))
    found = {(e, u.cursor): u for e, own in read_updates(store, wanted).items() for u in own}
    for one in pointers:
        if (one.entity, one.cursor) not in found:
            raise lost_cursor_error(one.cursor)
    return [found[one.entity, one.cursor] for one in pointers]


def oldest_time_after(store: Store, position: str) -> float | None:
    """When the first update after a position was published, even if that position is lost."""
    keys, ids = [shard.journal for shard in store.keys.shards], position.split(".")
    starts = ids if len(ids) == len(keys) else [START] * len(keys)
    replies = store.transact(
        ("XRANGE", key, f"({start}", "+", "COUNT", 1)
        for key, start in zip(keys, starts, strict=True)
    )
    return min((_time(own[0][0].decode()) / 1000 for own in replies if own), default=None)


def _ids(store: Store, position: str) -> dict[str, str]:
    keys = [shard.journal for shard in store.keys.shards]
    ids = [START] * len(keys) if position == START else position.split(".")
    if len(ids) != len(keys) or not POSITION.fullmatch(position):
        raise lost_cursor_error(position)
    return dict(zip(keys, ids, strict=True))


def _time(id_: str) -> int:
    return int(id_.partition("-")[0])

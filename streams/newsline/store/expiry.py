"""Deletes what is beyond a namespace's horizon, other than events."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from newsline.formats.horizon import KEEP_ALL, Horizon
from newsline.store.connection import Command, ScriptCall, Store
from newsline.store.timelines import EntityState

STEP = 1000
SWEEP_SECONDS = 3600


def read_horizon(store: Store) -> Horizon:
    day = store.call("HGET", store.keys.meta, "horizon")
    return Horizon(date.fromisoformat(day.decode())) if day else KEEP_ALL


def advance_horizon(store: Store, day: date) -> Horizon:
    """It never goes back: what was dropped would then be there for late arrivals only."""
    if day > read_horizon(store).day:
        store.call("HSET", store.keys.meta, "horizon", day.isoformat())
    return read_horizon(store)


def claim_sweep(store: Store, horizon: Horizon) -> bool:
    """True for one worker, once an hour and whenever the horizon has moved."""
    key = store.keys.sweep(horizon.day.isoformat())
    if store.call("EXISTS", key):  # a read costs no fsync
        return False
    return bool(store.call("SET", key, 1, "NX", "EX", SWEEP_SECONDS))


def scanned(store: Store, key: str) -> Iterator[dict[bytes, Any]]:
    """A hash, some fields at a time."""
    position = None
    while position != 0:
        position, page = store.call("HSCAN", key, position or 0, "COUNT", STEP)
        yield page


def stored_articles(store: Store, entity: str) -> list[str]:
    fields = store.call("HKEYS", store.keys.state(entity))
    return [field[2:].decode() for field in fields if field.startswith(b"a:")]


def trim_logs(store: Store, horizon: Horizon) -> None:
    """Each log keeps its last old entry, so that a subscriber who has seen that can go on."""
    keys, before = store.keys, horizon.milliseconds - 1
    while len(old := store.call("XRANGE", keys.journal, "-", before, "COUNT", STEP)) > 1:
        last = {fields[b"entity"].decode(): fields[b"cursor"] for _, fields in old}
        trims: list[Command] = [("XTRIM", keys.updates(e), "MINID", at) for e, at in last.items()]
        trims += [("HSET", keys.meta, "trimmed", 1), ("XTRIM", keys.journal, "MINID", old[-1][0])]
        store.transact(trims)


def forget_entity(store: Store, entity: str, state: EntityState) -> None:
    """The listing goes first: left behind, it would pass a new start off as already published."""
    keys = store.keys
    store.call("HDEL", keys.entities, entity)
    own = [keys.state(entity), keys.events(entity), keys.updates(entity)]
    store.run_script("forget_entity.lua", [(own, [state.packed_head])])


def forget_articles(store: Store, packed: Mapping[str, tuple[bytes, bool]]) -> None:
    """Each comes with its record as it was read, and whether it was visible."""
    keys = [store.keys.articles, store.keys.counts, store.keys.outdated]
    calls: list[ScriptCall] = [
        (keys, [article, record, int(visible)]) for article, (record, visible) in packed.items()
    ]
    store.run_script("forget_article.lua", calls)

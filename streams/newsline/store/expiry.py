"""Deletes data older than a namespace's horizon. Events are removed by commits instead."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

from newsline.formats.horizon import KEEP_ALL, Horizon
from newsline.store.connection import ScriptCall, Store
from newsline.store.history import trim_updates
from newsline.store.layouts import read_either, swap_call
from newsline.store.timelines import EntityState

BATCH = 1000
SWEEP_SECONDS = 3600


def read_horizon(store: Store) -> Horizon:
    day = store.call("HGET", store.keys.meta, "horizon")
    return Horizon(date.fromisoformat(day.decode())) if day else KEEP_ALL


def advance_horizon(store: Store, day: date) -> Horizon:
    """Moves the horizon forward to `day`, and returns the horizon in force.

    It never moves back: the days already dropped would then hold only late arrivals.
    """
    if day > read_horizon(store).day:
        store.call("HSET", store.keys.meta, "horizon", day.isoformat())
    return read_horizon(store)


def claim_sweep(store: Store, horizon: Horizon) -> bool:
    """Returns True to the one worker that should sweep: hourly, and when the horizon moves."""
    key = store.keys.sweep(horizon.day.isoformat())
    if store.call("EXISTS", key):  # a read costs no fsync
        return False
    return bool(store.call("SET", key, 1, "NX", "EX", SWEEP_SECONDS))


def stored_articles(store: Store, entity: str) -> list[str]:
    def of_pages(_: list[str]) -> dict[str, list[str]]:
        fields = store.call("HKEYS", store.keys.state(entity))
        return {entity: [field[2:].decode() for field in fields if field.startswith(b"a:")]}

    return read_either(store, [entity], lambda _, short: list(short.entries), of_pages)[entity]


def trim_logs(store: Store, horizon: Horizon) -> None:
    """Trims the journal and the entities' updates to the horizon.

    Each keeps its last expired entry, so that a subscriber whose cursor is there can continue.
    """
    keys, before = store.keys, horizon.milliseconds - 1
    for shard in keys.shards:
        while len(old := store.call("XRANGE", shard.journal, "-", before, "COUNT", BATCH)) > 1:
            trim_updates(
                store, {one[b"entity"].decode(): one[b"cursor"].decode() for _, one in old}
            )
            store.transact(
                [("HSET", shard.meta, "trimmed", 1), ("XTRIM", shard.journal, "MINID", old[-1][0])]
            )


def forget_entity(store: Store, entity: str, state: EntityState) -> None:
    """Deletes an entity's listing, and then its keys unless a commit has changed `state`.

    The order matters: if the entity returned, a leftover listing would make its new commits look
    already published.
    """
    keys = store.keys
    store.call("HDEL", keys.shard(entity).entities, entity)
    store.run_script("commit_timeline.lua", [swap_call(store, entity, state.packed_head, b"")])


def forget_articles(store: Store, packed: Mapping[str, tuple[bytes, bool]]) -> None:
    """Deletes unchanged articles. `packed` maps each id to (record as read, was visible)."""
    calls: list[ScriptCall] = [
        ([shard.articles, shard.counts], [article, record, int(visible)])
        for article, (record, visible) in packed.items()
        for shard in [store.keys.shard(article)]
    ]
    store.run_script("forget_article.lua", calls)
    store.transact(("ZREM", store.keys.outdated, article) for article in packed)

"""Stores an edit of the watchlist, and asks the link stage to go over the stored annotations."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from newsline.broker.connection import Broker
from newsline.broker.partitions import send_to_partitions
from newsline.formats.packing import pack
from newsline.processors.messages import Annotated, Relink
from newsline.store.connection import Store
from newsline.store.watchlist import (
    PendingChanges,
    WatchlistVersion,
    read_watchlist,
    swap_watchlist,
)
from newsline.watching.edits import Draft

# Each request covers this many annotations, so that a worker is never long at one record.
RELINKED_AT_ONCE = 2000

T = TypeVar("T")


def edit_watchlist(store: Store, broker: Broker, edit: Callable[[Draft], T]) -> T:
    """`edit` runs again if another edit came first. Workers apply the change in their turn."""
    result = store_edit(store, edit)
    announce(store, broker)
    return result


def store_edit(store: Store, edit: Callable[[Draft], T]) -> T:
    while True:
        old = read_watchlist(store)
        draft = Draft(old.watches, only=old.only)
        result = edit(draft)
        changed = set(old.watches) ^ set(draft.watches)
        if not changed and draft.only == old.only:
            return result
        pending = old.pending or PendingChanges()
        pending = PendingChanges(
            watches=tuple(
                sorted(changed.union(pending.watches), key=lambda w: (w.name, w.aliases))
            ),
            everything=pending.everything or draft.only != old.only,
        )
        if swap_watchlist(
            store, old, WatchlistVersion(old.version + 1, draft.watches, draft.only, pending)
        ):
            return result


def announce(store: Store, broker: Broker) -> None:
    """Also finishes an edit that was cut off after it was stored."""
    watchlist = read_watchlist(store)
    if watchlist.pending is not None:
        broker.create_topics()
        topic = broker.topics.annotations
        requests = relink_requests(watchlist, broker.starts(topic), broker.ends(topic))
        send_to_partitions(broker, topic, requests)
        swap_watchlist(
            store, watchlist, replace(watchlist, pending=None)
        )  # a later edit tells its own


def relink_requests(
    watchlist: WatchlistVersion, starts: Mapping[int, int], ends: Mapping[int, int]
) -> Iterator[tuple[int, bytes]]:
    """By partition. What comes after the last request is linked with this edition anyway."""
    for partition, end in ends.items():
        for start in range(starts[partition], end, RELINKED_AT_ONCE) or [end]:
            stop = start + RELINKED_AT_ONCE
            request = Relink(watchlist, start, stop if stop < end else None)
            yield partition, pack(Annotated(article="", relink=request))

"""Stores an edit of the watchlist, and asks the link stage to go over the stored annotations."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from newsline.broker.cluster import Cluster
from newsline.broker.partitions import send_to_partitions
from newsline.packing import pack
from newsline.processors.messages import Annotated, Relink
from newsline.store.connection import Store
from newsline.store.watchlist import Edition, Untold, read_edition, swap_edition
from newsline.watching.edits import Draft

# Each request covers this many annotations, so that a worker is never long at one record.
RELINKED_AT_ONCE = 2000

T = TypeVar("T")


def edit_watchlist(store: Store, cluster: Cluster, edit: Callable[[Draft], T]) -> T:
    """`edit` runs again if another edit came first. Workers apply the change in their turn."""
    result = store_edit(store, edit)
    announce(store, cluster)
    return result


def store_edit(store: Store, edit: Callable[[Draft], T]) -> T:
    while True:
        old = read_edition(store)
        draft = Draft(old.watches, only=old.only)
        result = edit(draft)
        changed = set(old.watches) ^ set(draft.watches)
        if not changed and draft.only == old.only:
            return result
        untold = old.untold or Untold()
        untold = Untold(
            watches=tuple(sorted(changed.union(untold.watches), key=lambda w: (w.name, w.aliases))),
            everything=untold.everything or draft.only != old.only,
        )
        if swap_edition(store, old, Edition(old.version + 1, draft.watches, draft.only, untold)):
            return result


def announce(store: Store, cluster: Cluster) -> None:
    """Also finishes an edit that was cut off after it was stored."""
    edition = read_edition(store)
    if edition.untold is not None:
        cluster.create_topics()
        topic = cluster.topics.annotations
        requests = relink_requests(edition, cluster.starts(topic), cluster.ends(topic))
        send_to_partitions(cluster, topic, requests)
        swap_edition(store, edition, replace(edition, untold=None))  # a later edit tells its own


def relink_requests(
    edition: Edition, starts: Mapping[int, int], ends: Mapping[int, int]
) -> Iterator[tuple[int, bytes]]:
    """By partition. What comes after the last request is linked with this edition anyway."""
    for partition, end in ends.items():
        for start in range(starts[partition], end, RELINKED_AT_ONCE) or [end]:
            stop = start + RELINKED_AT_ONCE
            request = Relink(edition, start, stop if stop < end else None)
            yield partition, pack(Annotated(article="", relink=request))

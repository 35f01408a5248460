"""Stores a watchlist edit, and asks the link stage to link the stored annotations again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from newsline.broker.connection import Broker
from newsline.broker.partitions import send_to_partitions
from newsline.configuration.mirror import mirror
from newsline.errors import ServerError, SetupError
from newsline.formats.packing import pack
from newsline.processors.messages import Annotated, Relink
from newsline.store.absorbed import lost
from newsline.store.connection import Store
from newsline.store.watchlist import (
    PendingChanges,
    WatchlistVersion,
    read_watchlist,
    swap_watchlist,
)
from newsline.watching.edits import Draft

# Each request covers this many annotations, so that no single record occupies a worker for long.
RELINKED_AT_ONCE = 2000

T = TypeVar("T")


def edit_watchlist(store: Store, broker: Broker, edit: Callable[[Draft], T]) -> T:
    """Stores an edit, which the workers apply later. `edit` is rerun after a concurrent edit."""
    has_copy = False
    with suppress(ServerError, SetupError):
        has_copy = mirror(store, broker)
    if not has_copy and broker.has_topics() and lost(store, "link", broker.committed("link")):
        # Kafka may have later versions, which would replace this one, or it would replace them.
        raise ServerError(
            "Redis has lost data, and the watchlist cannot be edited until the workers have "
            "rebuilt it. Try again after `newsline status --wait`."
        )
    result, version = store_edit(store, edit)
    broker.create_topics()
    with suppress(ServerError, SetupError):  # a worker copies it, or reports why it cannot
        mirror(store, broker)
    announce(store, broker)
    if read_watchlist(store).version < version:
        raise ServerError("Redis lost data during the edit, which may be gone. Make it again.")
    return result


def relink_everything(store: Store, broker: Broker) -> None:
    while True:
        old = read_watchlist(store)
        pending = replace(old.pending or PendingChanges(), everything=True)
        if swap_watchlist(store, old, replace(old, version=old.version + 1, pending=pending)):
            return announce(store, broker)


def store_edit(store: Store, edit: Callable[[Draft], T]) -> tuple[T, int]:
    """Returns the edit's result, and the version that has it."""
    while True:
        old = read_watchlist(store)
        draft = Draft(old.watches, only=old.only)
        result = edit(draft)
        changed = set(old.watches) ^ set(draft.watches)
        if not changed and draft.only == old.only:
            return result, old.version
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
            return result, old.version + 1


def announce(store: Store, broker: Broker) -> None:
    """Sends relink requests for the pending changes, including those of an interrupted edit."""
    watchlist = read_watchlist(store)
    if watchlist.pending is not None:
        broker.create_topics()
        topic = broker.topics.annotations
        requests = relink_requests(watchlist, broker.starts(topic), broker.ends(topic))
        send_to_partitions(broker, topic, requests)
        # This does nothing if there is a newer edit, which sends its own requests.
        swap_watchlist(store, watchlist, replace(watchlist, pending=None))


class Announcer:
    """A worker's chore: announces an edit whose command has not, for example as Kafka was away."""

    def __init__(self, store: Store, broker: Broker) -> None:
        self._store = store
        self._broker = broker
        self._waiting: int | None = None

    def __call__(self) -> None:
        """Waits for one more turn, as the command is usually about to."""
        watchlist = read_watchlist(self._store)
        if watchlist.pending and watchlist.version == self._waiting:
            announce(self._store, self._broker)
        self._waiting = watchlist.version if watchlist.pending else None


def relink_requests(
    watchlist: WatchlistVersion, starts: Mapping[int, int], ends: Mapping[int, int]
) -> Iterator[tuple[int, bytes]]:
    """Yields (partition, request) pairs that cover the stored annotations.

    Annotations that arrive after the last request are linked with this watchlist version anyway.
    """
    for partition, end in ends.items():
        for start in range(starts[partition], end, RELINKED_AT_ONCE) or [end]:
            stop = start + RELINKED_AT_ONCE
            request = Relink(watchlist, start, stop if stop < end else None)
            yield partition, pack(Annotated(article="", relink=request))

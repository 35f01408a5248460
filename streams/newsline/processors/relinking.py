"""Combines requests to link again, so that many edits of the watchlist cost one reading."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from newsline.broker.topics import Record
from newsline.processors.messages import Relink
from newsline.store.watchlist import PendingChanges

Request = tuple[Record, Relink]


def end_of(asking: Record, request: Relink) -> int:
    return asking.offset if request.end is None else request.end


def combined(requests: Iterable[Request]) -> Iterator[Request]:
    """Yields one request for all those that start at the same place."""
    groups: dict[tuple[int, int], list[Request]] = defaultdict(list)
    for record, request in requests:
        groups[record.partition, request.start].append((record, request))
    for group in groups.values():
        record, longest = max(group, key=lambda one: end_of(*one))
        changes = [request.watchlist.pending or PendingChanges() for _, request in group]
        pending = PendingChanges(
            tuple(dict.fromkeys(watch for one in changes for watch in one.watches)),
            any(one.everything for one in changes),
        )
        yield record, replace(longest, watchlist=replace(longest.watchlist, pending=pending))

"""The index that lets a reader of a long timeline read only the events that are asked for.

It is a sorted set, ordered by its entries' bytes. An entry's first letter names its series. Then
come the event's date and first report, which is most of what orders a timeline, and its place.
Entries that agree up to the place form a group, whose order shows only once they are read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsline.store.connection import Store
from newsline_models.records import Event
from newsline_models.timeline import Ref, SortKey, sort_key

ALL, MAIN, BY_SALIENCE = b"a", b"m", b"s"
UNDATED, LAST_DATE = b"~", b"9~"
RANK_BYTES, TIME_BYTES, ID_BYTES = 4, 8, 8
LAST_TIME, BEFORE_ANY_TIME = 2**64 - 1, 2**40
AFTER_GROUP = b"\xff" * (ID_BYTES + 1)
EVENT_ID = re.compile("[0-9a-f]{16}")


class Range(NamedTuple):
    """The entries from `start` up to, but not including, `end`."""

    start: bytes
    end: bytes


class Entry(NamedTuple):
    group: bytes
    ref: Ref


def order_entries(event: Event, bucket: str) -> Iterator[bytes]:
    if not event.hidden:
        place = bytes.fromhex(event.id) + (b"" if bucket == event.date else bucket.encode())
        entry = group_of(sort_key(event)) + place
        ranks = round(event.salience * 10_000), event.reports
        yield BY_SALIENCE + b"".join(max(0xFFFF - rank, 0).to_bytes(2) for rank in ranks) + entry
        yield from (series + entry for series in ((ALL, MAIN) if event.main else (ALL,)))


def group_of(key: SortKey) -> bytes:
    is_undated, date, (reported, *_), _ = key
    time = min(max((reported + BEFORE_ANY_TIME) * 1000, 0), LAST_TIME)
    return (UNDATED if is_undated else date.encode()) + b"\0" + int(time).to_bytes(TIME_BYTES)


def ranges_of(series: bytes, start: str | None = None, end: str | None = None) -> list[Range]:
    """An event of 2025 belongs to a period that starts in March 2025."""
    if not (start or end):
        return [Range(series, bytes([series[0] + 1]))]
    first = (start or "").encode()
    coarser = (series + first[:length] for length in (4, 7) if length < len(first))
    last = f"{end}~".encode() if end else LAST_DATE
    return [
        *(Range(one + b"\0", one + b"\1") for one in coarser),
        Range(series + first, series + last),
    ]


def count_entries(store: Store, entity: str, ranges: Sequence[Range]) -> int:
    key = store.keys.order(entity)
    return sum(store.transact(("ZLEXCOUNT", key, b"[" + a, b"(" + b) for a, b in ranges))


def read_entries(
    store: Store, entity: str, ranges: Sequence[Range], least: int | None = None, after: bytes = b""
) -> list[Entry]:
    """Returns whole groups after the group `after`, with `least` entries if there are so many."""
    key, lowest = store.keys.order(entity), after and after + AFTER_GROUP
    limit = ("LIMIT", 0, least) if least else ()
    replies = store.transact(
        ("ZRANGEBYLEX", key, b"[" + max(start, lowest), b"(" + end, *limit) for start, end in ranges
    )
    members = [member for own in replies for member in own][:least]
    if len(members) == least:
        end = _entry(members[-1]).group + AFTER_GROUP
        members += store.call("ZRANGEBYLEX", key, b"(" + members[-1], b"(" + end)
    return list(map(_entry, members))


def read_newest(
    store: Store, entity: str, ranges: Sequence[Range], least: int, after: bytes = b""
) -> list[Entry]:
    """Like `read_entries`, but backwards through the dated entries, and then the undated."""
    key, border = store.keys.order(entity), ranges[0].start[:1] + UNDATED
    dated = [Range(start, min(end, border, after or end)) for start, end in reversed(ranges)]
    start, end = max(ranges[-1].start, border), ranges[-1].end
    parts = [Range(start, after)] if after >= border else [*dated, Range(start, end)]
    replies = store.transact(
        ("ZREVRANGEBYLEX", key, b"(" + end, b"[" + start, "LIMIT", 0, least) for start, end in parts
    )
    members = [member for own in replies for member in own][:least]
    if len(members) == least:
        start = _entry(members[-1]).group
        members += store.call("ZREVRANGEBYLEX", key, b"(" + members[-1], b"[" + start)
    return list(map(_entry, members))


def read_group(store: Store, entity: str, group: bytes) -> list[Entry]:
    return read_entries(store, entity, [Range(group, group + AFTER_GROUP)])


def place_of(store: Store, entity: str, event: str) -> Ref | None:
    """Redis looks through the whole index, but that is far quicker than reading every event."""
    if not EVENT_ID.fullmatch(event):
        return None
    pattern = ALL + b"*" + b"".join(b"\\%c" % byte for byte in bytes.fromhex(event)) + b"*"
    key, position = store.keys.order(entity), None
    while position != 0:
        position, found = store.call("ZSCAN", key, position or 0, "MATCH", pattern, "COUNT", 5000)
        for member, _ in found:
            if (ref := _entry(member).ref).id == event:
                return ref
    return None


def _entry(member: bytes) -> Entry:
    start = 1 + RANK_BYTES * member.startswith(BY_SALIENCE)
    end = member.index(b"\0", start)
    group, place = member[: end + 1 + TIME_BYTES], member[end + 1 + TIME_BYTES :]
    return Entry(
        group, Ref((place[ID_BYTES:] or member[start:end]).decode(), place[:ID_BYTES].hex())
    )

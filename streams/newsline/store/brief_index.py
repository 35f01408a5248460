"""The index that lets a brief read only what it shows.

Each entity has a sorted set, ordered by text and written with each commit. An entry's first letter
names its series, and a UTC time or a day follows. Each shard has a second set, of the days on
which each entity has entries. It is written first and may list too many.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeVar

from newsline.formats.packing import pack, unpack
from newsline.store.connection import Command, Store
from newsline_models.records import Correction, Event, last_day, utc_text

T = TypeVar("T")
Series = Literal["r", "p", "c"]
REPORTED: Series = "r"  # main events, by their first report
PLANNED: Series = "p"  # main events that are planned, by the last day that their date allows
CORRECTED: Series = "c"  # corrections of main events, by their time

DAY = len("2025-03-07")
ENTITIES_AT_ONCE = 500  # so that one transaction does not hold up the workers


class Span(NamedTuple):
    """Part of a series. Both ends are included, and an empty one is open."""

    series: Series
    start: str = ""
    end: str = ""

    def bounds(self, length: int | None = None) -> tuple[bytes, bytes]:
        start, end = (f"{self.series}{one[:length]}".encode() for one in (self.start, self.end))
        return b"[" + start, b"(" + end + b"\xff"


class Entry(NamedTuple):
    """Where a main event is stored."""

    time: str
    type: str
    id: str
    bucket: str


def event_entries(event: Event, bucket: str) -> Iterator[bytes]:
    if event.main and not event.hidden:
        place = f"{event.type} {event.id} {bucket}"
        reported = utc_text(event.first_reported) if event.first_reported else ""
        yield f"{REPORTED}{reported} {place}".encode()
        if event.status == "planned" and event.date:
            yield f"{PLANNED}{last_day(event.date)} {place}".encode()


def correction_entry(correction: Correction, commit: int) -> bytes:
    """The commit's number orders an entity's corrections, as their times need not."""
    return f"{CORRECTED}{correction.time} {commit} ".encode() + pack(correction)


def note_days(store: Store, entries: Mapping[str, Iterable[bytes]]) -> None:
    """Lists the days of these entries, given by entity, for the namespace."""
    days = {
        shard: {
            entry.partition(b" ")[0][: 1 + DAY] + b" " + entity.encode()
            for entity in entities
            for entry in entries[entity]
        }
        for shard, entities in store.keys.by_shard(entries).items()
    }
    store.transact(
        ("ZADD", shard.brief_days, *(part for day in own for part in (0, day)))
        for shard, own in days.items()
        if own
    )


def entities_in(store: Store, span: Span) -> set[str]:
    """Returns every entity that has an entry in the span, and perhaps some others."""
    return {
        day.partition(b" ")[2].decode() for day in _days(store, "ZRANGEBYLEX", *span.bounds(DAY))
    }


def _days(store: Store, command: str, *arguments: bytes | str | int) -> list[bytes]:
    replies = store.transact((command, shard.brief_days, *arguments) for shard in store.keys.shards)
    return [day for own in replies for day in own]


def read_entries(store: Store, entities: Sequence[str], span: Span) -> dict[str, list[Entry]]:
    return {
        entity: [Entry(*member[1:].decode().split(" ", 3)) for member in members]
        for entity, members in _members(store, entities, "ZRANGEBYLEX", *span.bounds())
    }


def read_corrections(store: Store, entities: Sequence[str], span: Span) -> dict[str, Correction]:
    """Returns each under a name of its own, an entity's in the order in which they were made."""
    found = {}
    for entity, members in _members(store, entities, "ZRANGEBYLEX", *span.bounds()):
        entries = (member.split(b" ", 2) for member in members)
        for _, commit, packed in sorted(entries, key=lambda entry: int(entry[1])):
            correction = unpack(packed, Correction)
            found[f"{entity} {int(commit)} {correction.event.id}"] = correction
    return found


def latest_report(store: Store, entities: Sequence[str] | None, until: str) -> str | None:
    """The latest first report of these entities' main events, or of any entity's, up to `until`."""
    span = Span(REPORTED, "0", until)
    if entities is not None:
        last = _members(store, entities, "ZREVRANGEBYLEX", *span.bounds()[::-1], "LIMIT", 0, 1)
        return max(
            (members[0][1:].partition(b" ")[0].decode() for _, members in last), default=None
        )
    start, end = span.bounds(DAY)
    while days := _days(store, "ZREVRANGEBYLEX", end, start, "LIMIT", 0, 1):
        day = max(days)[1 : 1 + DAY].decode()
        found = latest_report(store, list(entities_in(store, Span(REPORTED, day, day))), until)
        if found and found >= day:
            return found
        end = b"(" + max(days)[: 1 + DAY]
    return None


def trim_index(store: Store, day: str) -> None:
    """Deletes the corrections before `day`, and the earlier days that have no entries left."""
    for shard, series in product(store.keys.shards, (REPORTED, PLANNED, CORRECTED)):
        first, last = f"[{series}", f"({series}{day}"
        listed = store.call("ZRANGEBYLEX", shard.brief_days, first, last)
        for batch in batches(listed):
            places = [member[1:].decode().split(" ", 1) for member in batch]
            if series == CORRECTED:
                store.transact(
                    ("ZREMRANGEBYLEX", store.keys.brief(e), first, last) for _, e in places
                )
            counts: Iterable[Command] = (
                (
                    "ZLEXCOUNT",
                    store.keys.brief(entity),
                    *Span(series, on or " ", on or " ").bounds(),
                )
                for on, entity in places
            )
            left = zip(batch, store.transact(counts), strict=True)
            if empty := [member for member, count in left if not count]:
                store.call("ZREM", shard.brief_days, *empty)


def _members(
    store: Store, entities: Sequence[str], command: str, *arguments: bytes | str | int
) -> Iterator[tuple[str, list[bytes]]]:
    for batch in batches(entities):
        replies = store.transact((command, store.keys.brief(one), *arguments) for one in batch)
        yield from ((one, members) for one, members in zip(batch, replies, strict=True) if members)


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[at : at + ENTITIES_AT_ONCE] for at in range(0, len(items), ENTITIES_AT_ONCE))

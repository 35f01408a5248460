"""The index that lets a brief read only what it shows.

Each entity has a set of entries, ordered by text and written with each commit. An entry's first
letter names its series, and a UTC time or a day follows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from newsline.formats.packing import pack, unpack
from newsline.store.brief_days import last_day_between, listed, unlist
from newsline.store.connection import Store
from newsline.store.layouts import change_short, read_either
from newsline.store.short_timeline import ShortTimeline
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

    def has(self, entry: bytes) -> bool:
        start, end = self.bounds()
        return start[1:] <= entry < end[1:]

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


def entities_in(store: Store, span: Span) -> set[str]:
    """Returns every entity that has an entry in the span, and perhaps some others."""
    return {entity for *_, own in listed(store, *span.bounds(DAY)) for entity in own}


def read_entries(store: Store, entities: Sequence[str], span: Span) -> dict[str, list[Entry]]:
    return {
        entity: [Entry(*member[1:].decode().split(" ", 3)) for member in members]
        for entity, members in _members(store, entities, span)
    }


def read_corrections(store: Store, entities: Sequence[str], span: Span) -> dict[str, Correction]:
    """Returns each under a name of its own, an entity's in the order in which they were made."""
    found = {}
    for entity, members in _members(store, entities, span):
        entries = (member.split(b" ", 2) for member in members)
        for _, commit, packed in sorted(entries, key=lambda entry: int(entry[1])):
            correction = unpack(packed, Correction)
            found[f"{entity} {int(commit)} {correction.event.id}"] = correction
    return found


def latest_report(store: Store, entities: Sequence[str] | None, until: str) -> str | None:
    """The latest first report of these entities' main events, or of any entity's, up to `until`."""
    span = Span(REPORTED, "0", until)
    if entities is not None:
        last = _members(store, entities, span, only_last=True)
        return max(
            (members[0][1:].partition(b" ")[0].decode() for _, members in last), default=None
        )
    start, end = span.bounds(DAY)
    while member := last_day_between(store, start, end):
        day = member[1:]
        found = latest_report(store, list(entities_in(store, Span(REPORTED, day, day))), until)
        if found and found >= day:
            return found
        end = f"({member}".encode()
    return None


def trim_index(store: Store, day: str) -> None:
    """Deletes the corrections before `day`, and the earlier days that have no entries left."""
    for series in (REPORTED, PLANNED, CORRECTED):
        bounds = f"[{series}".encode(), f"({series}{day}".encode()
        for shard, member, entities in listed(store, *bounds):
            span = Span(series, member[1:] or " ", member[1:] or " ")
            for batch in batches(list(entities)):
                if series == CORRECTED:
                    _delete(store, batch, span)
                left = dict(_members(store, batch, span, only_last=True))
                unlist(store, shard, member, [entity for entity in batch if entity not in left])


def _delete(store: Store, entities: Sequence[str], span: Span) -> None:
    def without(_: str, short: ShortTimeline) -> ShortTimeline:
        return replace(short, brief=[entry for entry in short.brief if not span.has(entry)])

    paged = change_short(store, entities, without)
    store.transact(("ZREMRANGEBYLEX", store.keys.brief(one), *span.bounds()) for one in paged)


def _members(
    store: Store, entities: Sequence[str], span: Span, *, only_last: bool = False
) -> Iterator[tuple[str, list[bytes]]]:
    start, end = span.bounds()
    name, *bounds = ("ZREVRANGEBYLEX", end, start) if only_last else ("ZRANGEBYLEX", start, end)
    limit = ("LIMIT", 0, 1) if only_last else ()

    def of_short(_: str, short: ShortTimeline) -> list[bytes]:
        entries = list(filter(span.has, short.brief))
        return entries[-1:] if only_last else entries

    def of_pages(paged: list[str]) -> dict[str, list[bytes]]:
        replies = store.transact((name, store.keys.brief(one), *bounds, *limit) for one in paged)
        return dict(zip(paged, replies, strict=True))

    for batch in batches(entities):
        found = read_either(store, batch, of_short, of_pages)
        yield from ((entity, members) for entity, members in found.items() if members)


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[at : at + ENTITIES_AT_ONCE] for at in range(0, len(items), ENTITIES_AT_ONCE))

"""Reads an entity's stored updates. A long timeline has them in a stream."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from newsline.formats.packing import unpack
from newsline.store.connection import Store
from newsline.store.cursors import START
from newsline.store.layouts import change_short, read_either
from newsline.store.short_timeline import ShortTimeline
from newsline.store.streams import last_ids
from newsline_models.records import Update

BATCH = 50


class Stretch(NamedTuple):
    """The first `limit` of the updates after the cursor `after`, up to and including `last`."""

    after: str = START
    last: str | None = None
    limit: int | None = None
    includes_start: bool = False

    def has(self, cursor: str) -> bool:
        order, start = _order(cursor), _order(self.after)
        is_late = self.last is not None and order > _order(self.last)
        return not is_late and (order > start or (self.includes_start and order == start))


def read_updates(store: Store, wanted: Mapping[str, Sequence[Stretch]]) -> dict[str, list[Update]]:
    def of_short(entity: str, short: ShortTimeline) -> list[Update]:
        stored = [
            update
            for one in wanted[entity]
            for update in islice((u for u in short.updates if one.has(u.cursor)), one.limit)
        ]
        return short.full_updates(entity, stored)

    def of_pages(entities: list[str]) -> dict[str, list[Update]]:
        asked = [(entity, one) for entity in entities for one in wanted[entity]]
        replies = store.transact(
            ("XRANGE", store.keys.updates(entity), *_bounds(one)) for entity, one in asked
        )
        found: dict[str, list[Update]] = {entity: [] for entity in entities}
        for (entity, _), entries in zip(asked, replies, strict=True):
            found[entity] += (unpack(fields[b"update"], Update) for _, fields in entries)
        return found

    return read_either(store, wanted, of_short, of_pages)


def updates_before(store: Store, update: Update) -> Iterator[Update]:
    """Yields the entity's earlier updates that are still stored, oldest first."""
    entity, stretch = update.entity, Stretch(last=update.previous or START, limit=BATCH)
    while found := read_updates(store, {entity: [stretch]})[entity]:
        yield from found
        stretch = stretch._replace(after=found[-1].cursor)


def last_cursor(store: Store, entity: str) -> str:
    return read_either(
        store,
        [entity],
        lambda _, short: short.updates[-1].cursor if short.updates else START,
        lambda _: {entity: last_ids(store, [store.keys.updates(entity)])[0]},
    )[entity]


def trim_updates(store: Store, oldest: Mapping[str, str]) -> None:
    """Deletes each entity's updates before the given cursor."""

    def trimmed(entity: str, short: ShortTimeline) -> ShortTimeline:
        kept = Stretch(oldest[entity], includes_start=True)
        return replace(short, updates=[one for one in short.updates if kept.has(one.cursor)])

    paged = change_short(store, oldest, trimmed)
    store.transact(("XTRIM", store.keys.updates(one), "MINID", oldest[one]) for one in paged)


def _bounds(one: Stretch) -> tuple[str | int, ...]:
    start = one.after if one.includes_start else f"({one.after}"
    return start, one.last or "+", *(("COUNT", one.limit) if one.limit else ())


def _order(cursor: str) -> tuple[int, ...]:
    return tuple(map(int, cursor.split("-")))

"""Reads the part of a stored timeline that is asked for. On a long one it reads little else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from newsline.delivery.paging import decode_token, newest_page_of, page_of
from newsline.delivery.selection import Selection, most_salient
from newsline.store import order_index
from newsline.store.buckets import read_clusters
from newsline.store.connection import Store
from newsline.store.cursors import START
from newsline.store.order_index import ALL, BY_SALIENCE, MAIN, Entry, group_of, ranges_of
from newsline.store.timelines import read_entity_states, snapshot
from newsline_models.records import MAIN_SALIENCE, Event, Timeline
from newsline_models.timeline import SortKey, in_order

ATTEMPTS = 5


@dataclass(frozen=True)
class Excerpt:
    """`timeline` has one page. `total` counts the events that pass the filters, `stored` all."""

    timeline: Timeline
    total: int
    stored: int
    next_page: str | None = None


def read_excerpt(
    store: Store,
    entity: str,
    name: str | None,
    selection: Selection,
    limit: int | None = None,
    page: str | None = None,
    *,
    newest_first: bool = False,
) -> Excerpt | None:
    """Returns None if the entity has no events, unless its `name` is given.

    `newest_first` is the order of the pages, so it needs a `limit`.
    """

    def paged(timeline: Timeline, total: int, stored: int) -> Excerpt:
        if limit is None:
            return Excerpt(timeline, total, stored)
        split = newest_page_of if newest_first else page_of
        events, next_page = split(timeline.events, limit, page)
        return Excerpt(replace(timeline, events=tuple(events)), total, stored, next_page)

    reader = _Reader(store, entity, selection, newest_first)
    for _ in range(ATTEMPTS):
        head = read_entity_states(store, {entity: ()})[entity].head
        if not (head.indexed and head.events) or not (found := reader.read(limit, page)):
            break
        if read_entity_states(store, {entity: ()})[entity].head == head:  # or a commit came between
            described = head.entity(entity)
            described = replace(described, name=name or described.name)
            timeline = Timeline(entity=described, events=found[0], cursor=head.cursor or START)
            return paged(timeline, found[1], head.events)
    if (whole := snapshot(store, entity, name)) is None:
        return None
    selected = selection.of(whole)
    return paged(selected, len(selected.events), len(whole.events))


@dataclass(frozen=True)
class _Reader:
    store: Store
    entity: str
    selection: Selection
    newest_first: bool

    def read(self, limit: int | None, page: str | None) -> tuple[tuple[Event, ...], int] | None:
        """Returns selected events that include the page, and the total. None if all are needed."""
        wanted = self.selection
        is_main = wanted.main or wanted.starred or wanted.min_salience >= MAIN_SALIENCE
        ranges = ranges_of(MAIN if is_main else ALL, wanted.start, wanted.end)
        is_counted = wanted.is_only_period_and_main
        if limit and is_counted:
            total = order_index.count_entries(self.store, self.entity, ranges)
            return self._page(ranges, limit, decode_token(page, SortKey) if page else None), total
        if wanted.top and not (wanted.start or wanted.end):
            events = self._most_salient(
                wanted.top, MAIN_SALIENCE if is_main else wanted.min_salience
            )
        elif is_main or wanted.start or wanted.end:
            events = self._events(order_index.read_entries(self.store, self.entity, ranges))
        else:
            return None
        passed = in_order(filter(wanted.takes, events))
        passed = most_salient(passed, wanted.top) if wanted.top else passed
        return passed, len(passed)

    def _page(
        self, ranges: Sequence[order_index.Range], limit: int, last: SortKey | None
    ) -> tuple[Event, ...]:
        group = ranges[0].start[:1] + group_of(last) if last else b""
        read = order_index.read_newest if self.newest_first else order_index.read_entries
        entries = read(self.store, self.entity, ranges, limit + 1, group)
        entries += order_index.read_group(self.store, self.entity, group) if last else ()
        return in_order(filter(self.selection.takes, self._events(entries)))

    def _most_salient(self, count: int, least_salience: float) -> list[Event]:
        """Reads ever more, from the most salient down, until enough have passed the filters."""
        passed: list[Event] = []
        step, after, ranges = count, b"", ranges_of(BY_SALIENCE)
        while len(passed) < count and (
            entries := order_index.read_entries(self.store, self.entity, ranges, step, after)
        ):
            events = self._events(entries)
            passed += filter(self.selection.takes, events)
            if any(event.salience < least_salience for event in events):
                break
            step, after = 2 * step, entries[-1].group
        return passed

    def _events(self, entries: Sequence[Entry]) -> list[Event]:
        found = read_clusters(self.store, {self.entity: {entry.ref for entry in entries}})
        return [one.row or one.event for one in found.get(self.entity, ())]

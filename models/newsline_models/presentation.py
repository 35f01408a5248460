"""The order and the name under which a timeline is shown. Importing this loads no model."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from msgspec import Struct

from newsline_models.dates import instant
from newsline_models.records import Event


class Cluster(Struct, frozen=True):
    """An event and the keys of all its mentions, the earliest published first."""

    event: Event
    members: tuple[str, ...]


def in_order(events: Iterable[Event]) -> tuple[Event, ...]:
    """By date, coarser dates first and the undated last; within a date, as first told."""

    def key(event: Event) -> tuple[object, ...]:
        first = event.mentions[0]
        told = told_at(first.published, first.article, first.field, first.start)
        return event.date is None, event.date or "", told, event.id

    return tuple(sorted(events, key=key))


def display_name(counts: Mapping[str, int]) -> str:
    """The spelling that most articles use; of equals, the shortest and least shouted."""
    return min(counts, key=lambda name: (-counts[name], len(name), name.swapcase()))


def told_at(
    published: str | None, article: str, field: str, start: int
) -> tuple[float, str, bool, int]:
    return instant(published) if published else math.inf, article, field != "title", start

"""Filters a timeline's events. Commands, the API, webhooks and the client share these rules."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from heapq import nlargest
from typing import TypeVar

from msgspec.structs import replace

from newsline.delivery.text_filter import TextFilter
from newsline_models.errors import InputError
from newsline_models.records import EVENT_TYPES, Event, Status, Timeline

PERIOD = re.compile(r"\d{4}(-\d\d){0,2}", re.ASCII)

E = TypeVar("E", bound=Event)


@dataclass(frozen=True, kw_only=True)
class Selection:
    """An event filter. `start` and `end` are years, months or days, both inclusive.

    An event must have one of `statuses`, one of `types` and a party whose id is in `parties`,
    unless that collection is empty. `top` keeps the most salient of the events that pass the rest.
    """

    start: str | None = None
    end: str | None = None
    statuses: Collection[Status] = ()
    min_salience: float = 0.0
    text: str = ""
    main: bool = False
    types: Collection[str] = ()
    parties: Collection[str] = ()
    top: int | None = None
    starred: bool = False

    def __post_init__(self) -> None:
        for period in filter(None, (self.start, self.end)):
            if not is_period(period):
                raise InputError(f"{period[:40]!r} is not a date like 2025, 2025-03 or 2025-03-07.")
        if self.start and self.end and _is_before(self.end, self.start):
            raise InputError(f"The range ends ({self.end}) before it starts ({self.start}).")
        if unknown := [name for name in self.types if name not in EVENT_TYPES]:
            raise InputError(
                f"{unknown[0][:40]!r} is not an event type. Choose from: {', '.join(EVENT_TYPES)}."
            )
        if self.top is not None and self.top < 1:
            raise InputError("The number of top events must be at least 1.")
        _text_filter(self.text)

    @property
    def is_only_period_and_main(self) -> bool:
        others = (self.statuses, self.min_salience, self.text, self.types, self.parties, self.top)
        return not (any(others) or self.starred)

    def of(self, timeline: Timeline) -> Timeline:
        events = tuple(filter(self.takes, timeline.events))
        return replace(timeline, events=most_salient(events, self.top) if self.top else events)

    def takes(self, event: Event) -> bool:
        """Applies every filter but `top`, which depends on the other events."""
        return (
            event.salience >= self.min_salience
            and (event.main or not self.main)
            and (event.starred or not self.starred)
            and (not self.types or event.type in self.types)
            and (not self.parties or any(party.id in self.parties for party in event.parties))
            and (not self.statuses or event.status in self.statuses)
            and self._overlaps(event.date)
            and self._contains_words(event)
        )

    def _overlaps(self, period: str | None) -> bool:
        """An event dated "2025" matches any range within 2025. An undated one matches no range."""
        if period is None:
            return not (self.start or self.end)
        is_early = self.start and _is_before(period, self.start)
        return not (is_early or (self.end and _is_before(self.end, period)))

    def _contains_words(self, event: Event) -> bool:
        if not (wanted := _text_filter(self.text)):
            return True
        return wanted.matches(" | ".join([event.summary, *(m.sentence for m in event.mentions)]))


_text_filter = lru_cache(maxsize=64)(TextFilter)


def most_salient(events: Sequence[E], count: int) -> tuple[E, ...]:
    """Keeps the events in their order. A tie goes to the one with more reports, then the first."""
    kept = nlargest(count, range(len(events)), lambda n: (events[n].salience, events[n].reports))
    return tuple(events[n] for n in sorted(kept))


def _is_before(period: str, other: str) -> bool:
    return period[: len(other)] < other[: len(period)]


def is_period(text: str) -> bool:
    try:
        return bool(PERIOD.fullmatch(text) and date.fromisoformat(f"{text}-01-01"[:10]))
    except ValueError:
        return False

"""Filters a timeline's events. The command line and the API share these rules."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from msgspec.structs import replace

from newsline_models.errors import InputError
from newsline_models.records import Event, Status, Timeline

PERIOD = re.compile(r"\d{4}(-\d\d){0,2}", re.ASCII)


@dataclass(frozen=True, kw_only=True)
class Selection:
    """An event filter. `start` and `end` are years, months or days, both inclusive."""

    start: str | None = None
    end: str | None = None
    statuses: Collection[Status] = ()
    min_salience: float = 0.0
    text: str = ""

    def __post_init__(self) -> None:
        for period in filter(None, (self.start, self.end)):
            if not _is_period(period):
                raise InputError(f"{period[:40]!r} is not a date like 2025, 2025-03 or 2025-03-07.")
        if self.start and self.end and _is_before(self.end, self.start):
            raise InputError(f"The range ends ({self.end}) before it starts ({self.start}).")

    def of(self, timeline: Timeline) -> Timeline:
        return replace(timeline, events=tuple(filter(self.takes, timeline.events)))

    def takes(self, event: Event) -> bool:
        return (
            event.salience >= self.min_salience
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
        if not (words := self.text.casefold().split()):
            return True
        content = " ".join([event.summary, *(one.sentence for one in event.mentions)]).casefold()
        return all(word in content for word in words)


def _is_before(period: str, other: str) -> bool:
    return period[: len(other)] < other[: len(period)]


def _is_period(text: str) -> bool:
    try:
        return bool(PERIOD.fullmatch(text) and date.fromisoformat(f"{text}-01-01"[:10]))
    except ValueError:
        return False

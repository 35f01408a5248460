"""The resolved value of a phrase, and the dates that the article has named before it."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from datetime import date

from newsline_models.annotate.english.timex.periods import UNKNOWN_VALUES, Period, period_around
from newsline_models.records import TimexType

MAX_ANCHORS = 6


@dataclass(frozen=True, slots=True)
class Reading:
    """A TIMEX3 type and value, and the period that it names, if that is known."""

    type: TimexType
    value: str
    period: Period | None = None


def dated(period: Period | None, unit: str) -> Reading:
    return Reading("DATE", period.value if period else UNKNOWN_VALUES[unit], period)


@dataclass(slots=True)
class Story:
    """The context in which a phrase is resolved.

    `anchors` are the periods named so far, latest first. `quarter` is the quarter whose results are
    being reported, and `day` is the last day named.
    """

    published: date | None
    anchors: deque[Period] = field(default_factory=lambda: deque(maxlen=MAX_ANCHORS))
    quarter: Period | None = None
    day: Period | None = None

    @property
    def year(self) -> int | None:
        return self.published.year if self.published else None

    def from_publication(self, unit: str, steps: int = 0) -> Period | None:
        return period_around(self.published, unit, steps) if self.published else None

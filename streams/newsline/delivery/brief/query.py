"""What a brief is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from typing import Literal, Self

from newsline.delivery.brief.period import bound, time_zone
from newsline.delivery.naming import checked_name
from newsline.delivery.selection import Selection
from newsline_models.errors import InputError
from newsline_models.records import Correction, Event, last_day, utc_text

MAX_NAMES = 1000

Grouping = Literal["day", "name"]


@dataclass(frozen=True, kw_only=True)
class Query:
    """`names` and `party` are as typed. `since` and `until` are UTC times, both included.

    With `upcoming_from`, a day, it asks for the plans that may fall on that day or later.
    """

    names: Sequence[str] = ()
    party: str | None = None
    since: str | None = None
    until: str | None = None
    upcoming_from: str | None = None
    selection: Selection = field(default_factory=Selection)
    zone: tzinfo = UTC

    @classmethod
    def parse(
        cls,
        names: str | Iterable[str] = (),
        *,
        since: str | None = None,
        until: str | None = None,
        types: str | Iterable[str] = (),
        party: str | None = None,
        text: str = "",
        starred: bool = False,
        upcoming: bool = False,
        zone: str | None = None,
        now: datetime | None = None,
    ) -> Self:
        now, local, listed = now or datetime.now(UTC), time_zone(zone), _listed(names)
        if len(listed) > MAX_NAMES:
            raise InputError(f"A brief can name {MAX_NAMES:,} entities. Watch them instead.")
        first = bound(since, now, local, end=False) if since else None
        last = bound(until, now, local, end=True) if until else None
        if first and last and last < first:
            raise InputError(f"The period ends ({until}) before it starts ({since}).")
        return cls(
            names=list(map(checked_name, listed)),
            party=checked_name(party) if party else None,
            since=first,
            until=last,
            upcoming_from=str(now.astimezone(local).date()) if upcoming else None,
            selection=Selection(main=True, types=_listed(types), text=text, starred=starred),
            zone=local,
        )

    def with_parties(self, ids: Iterable[str]) -> Self:
        return replace(self, selection=replace(self.selection, parties=frozenset(ids)))

    def takes(self, event: Event) -> bool:
        if self.upcoming_from and not _is_planned_from(event, self.upcoming_from):
            return False
        return self.covers(event.first_reported) and self.selection.takes(event)

    def takes_correction(self, correction: Correction) -> bool:
        events = filter(None, (correction.before, correction.after))
        return self.covers(correction.time) and any(map(self.selection.takes, events))

    def covers(self, time: str | None) -> bool:
        """An unknown time is only in a period that is open at both ends.

        A bare date counts as midnight in the query's zone.
        """
        if not time:
            return not (self.since or self.until)
        is_bare = len(time) == len("2025-03-07")
        moment = utc_text(
            datetime.fromisoformat(time).replace(tzinfo=self.zone) if is_bare else time
        )
        return (self.since or moment) <= moment <= (self.until or moment)


def _is_planned_from(event: Event, day: str) -> bool:
    return event.status == "planned" and event.date is not None and last_day(event.date) >= day


def _listed(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)

"""The brief: what is new, or coming up, across several timelines."""

from __future__ import annotations

from msgspec import Struct

from newsline_models.records.timeline import Correction, Event


class BriefEvent(Event, frozen=True, kw_only=True):
    """An event, with the ids of the timelines that it is on. `id` is its id on the first."""

    entities: tuple[str, ...]


class Brief(Struct, frozen=True, kw_only=True):
    """`names` has the name of every entity id in it. `since` and `until` are its period, in UTC.

    `warnings` says what was asked for but not found or not understood.
    """

    events: tuple[BriefEvent, ...]
    corrections: tuple[Correction, ...] = ()
    names: dict[str, str] = {}
    since: str | None = None
    until: str | None = None
    warnings: tuple[str, ...] = ()

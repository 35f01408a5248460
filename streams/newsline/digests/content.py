"""Decides what a digest says: all that is new to its readers since the last one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec.structs import replace

from newsline.delivery.alerts import marks_of
from newsline.delivery.brief.outline import Outline, outline_of
from newsline.delivery.brief.query import Query
from newsline.delivery.brief.reading import BriefReader
from newsline.delivery.selection import most_salient
from newsline.delivery.text import counted
from newsline.store import digests, feeds
from newsline.store.connection import Store
from newsline.store.digests import DigestSettings, DigestState
from newsline_models.records import Brief, Correction, last_day, utc_text, utc_time

# An article can arrive after the digest for its time of publication has gone. So each digest looks
# this much further back, and leaves out what was already sent.
LATE_EVENTS, LATE_CORRECTIONS = timedelta(days=3), timedelta(hours=1)
MOST_EVENTS, MOST_UPCOMING = 200, 10
UPCOMING_WITHIN = timedelta(days=31)


@dataclass(frozen=True)
class Content:
    """`marks` stand for what the readers have been told, once this is sent."""

    brief: Brief
    upcoming: Brief
    outline: Outline
    marks: set[str]


def content_of(
    store: Store, settings: DigestSettings, state: DigestState, now: datetime
) -> Content:
    def query(back: timedelta | None) -> Query:
        """Without `back`, asks for the upcoming events."""
        since = None if back is None else max(state.start, utc_text(utc_time(state.until) - back))
        return Query.parse(
            settings.entities,
            since=since,
            until=since and max(since, utc_text(now)),
            types=settings.types,
            party=settings.party,
            text=settings.text,
            upcoming=back is None,
            zone=settings.time_zone,
            now=now,
        )

    reported, corrected, planned = (
        BriefReader(store, query(back)).read() for back in (LATE_EVENTS, LATE_CORRECTIONS, None)
    )
    sent = digests.read_sent(store, settings.id)
    events = [event for event in reported.events if sent.isdisjoint(marks_of(event))]
    corrections = [one for one in corrected.corrections if _mark(one) not in sent]
    # A correction gives an event new marks, but is told as a correction only.
    amended = {one.event.id for one in corrected.corrections if one.kind == "corrected"}
    known = {one.event.id for one in corrected.corrections if _was_sent(one, sent)}
    events = [event for event in events if event.id not in amended & known]
    warnings = [*reported.warnings, *_troubles(store)]
    if (left_out := len(events) - MOST_EVENTS) > 0:
        warnings.append(f"It leaves out {counted(left_out, 'less salient event')}.")
    if (left_out := len(corrections) - MOST_EVENTS) > 0:
        warnings.append(f"It leaves out {counted(left_out, 'earlier correction')}.")
    brief = replace(
        reported,
        events=most_salient(events, MOST_EVENTS),
        corrections=tuple(corrections[:MOST_EVENTS]),
        names=corrected.names | reported.names,
        since=state.until,
        warnings=tuple(warnings),
    )
    horizon = str((now + UPCOMING_WITHIN).date())
    soon = [event for event in planned.events if last_day(event.date or "9999") <= horizon]
    upcoming = replace(planned, events=most_salient(soon, MOST_UPCOMING))
    marks = {mark for event in reported.events for mark in marks_of(event)}
    marks |= set(map(_mark, corrected.corrections))
    outline = outline_of(brief, query(LATE_EVENTS), "name", upcoming)
    return Content(brief, upcoming, outline, marks)


def _mark(correction: Correction) -> str:
    return f"{correction.time} {correction.event.id}"


def _was_sent(correction: Correction, sent: frozenset[str]) -> bool:
    return correction.before is not None and not sent.isdisjoint(marks_of(correction.before))


def _troubles(store: Store) -> Iterator[str]:
    """A quiet digest must not pass for a quiet day when news is not coming in."""
    if not store.call("EXISTS", store.keys.in_use):
        yield "No worker is running, so news may be missing."
    if unread := sum(feed.state not in ("healthy", "waiting") for feed in feeds.health(store)):
        yield f"{counted(unread, 'feed is', 'feeds are')} not being read, so news may be missing."

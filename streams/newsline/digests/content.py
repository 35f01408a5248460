"""Decides what a digest says: all that is new to its readers since the last one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from datetime import datetime, timedelta

from msgspec.structs import replace

from newsline.delivery.alerts import marks_of
from newsline.delivery.brief.outline import Outline, moment_in_words, outline_of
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
LOOK_BACK = timedelta(days=3)
MOST_EVENTS, MOST_IN_CHAT, MOST_UPCOMING = 200, 50, 10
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
    def query(*, upcoming: bool) -> Query:
        since = utc_text(utc_time(state.until) - LOOK_BACK)
        return Query.parse(
            settings.entities,
            since=None if upcoming else since,
            until=None if upcoming else max(since, utc_text(now)),
            types=settings.types,
            party=settings.party,
            text=settings.text,
            upcoming=upcoming,
            zone=settings.time_zone,
            now=now,
        )

    reader, sent = BriefReader(store, query(upcoming=False)), digests.read_sent(store, settings.id)
    # The first digest does not look back, but notes what was there, to tell it from late arrivals.
    period = replace_fields(query(upcoming=False), since=None if state.delivered else state.until)
    every = reader.corrections()
    reported = reader.read(
        c for name, c in every.items() if name not in sent and period.covers(c.time)
    )
    # A correction can give an event new marks, but is told as a correction only.
    known = {one.event.id for one in reported.corrections if _was_sent(one, sent)}
    events = [
        event
        for event in reported.events
        if sent.isdisjoint(marks_of(event))
        and event.id not in known
        and period.covers(event.first_reported)
    ]
    most = MOST_IN_CHAT if settings.format == "slack" else MOST_EVENTS
    warnings = [*reported.warnings, *_troubles(store)]
    if (left_out := len(events) - most) > 0:
        warnings.append(f"It leaves out {counted(left_out, 'less salient event')}.")
    if (left_out := len(reported.corrections) - most) > 0:
        warnings.append(f"It leaves out {counted(left_out, 'earlier correction')}.")
    brief = replace(
        reported,
        events=most_salient(events, most),
        corrections=reported.corrections[:most],
        since=state.until,
        warnings=tuple(warnings),
    )
    planned = BriefReader(store, query(upcoming=True)).read()
    horizon = str((now + UPCOMING_WITHIN).date())
    soon = [event for event in planned.events if last_day(event.date or "9999") <= horizon]
    upcoming = replace(planned, events=most_salient(soon, MOST_UPCOMING))
    marks = {*every, *(mark for event in reported.events for mark in marks_of(event))}
    total = counted(len(events), "new main event") if events else "No new main events"
    lead = f"{total} since {moment_in_words(state.until, period.zone)} ({period.zone})."
    outline = replace_fields(
        outline_of(brief, period, "name", upcoming), lead=" ".join([lead, *warnings])
    )
    return Content(brief, upcoming, outline, marks)


def _was_sent(correction: Correction, sent: frozenset[str]) -> bool:
    return correction.before is not None and not sent.isdisjoint(marks_of(correction.before))


def _troubles(store: Store) -> Iterator[str]:
    """A quiet digest must not pass for a quiet day when news is not coming in."""
    if not store.call("EXISTS", store.keys.in_use):
        yield "No worker is running, so news may be missing."
    if unread := sum(feed.state not in ("healthy", "waiting") for feed in feeds.health(store)):
        yield f"{counted(unread, 'feed is', 'feeds are')} not being read, so news may be missing."

"""Writes iCalendar (RFC 5545): all-day entries for dated events, journal entries for the rest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

import icalendar

from newsline.delivery.exports.times import date_in_words, days, last_reported, precision
from newsline.delivery.exports.wording import account, first_link, headline, line, title
from newsline_models.records import Event, Status, Timeline

# A negated event has none. As CANCELLED, "did not close its mill" would be shown struck out.
STATUSES: dict[Status, str] = {
    "happened": "CONFIRMED",
    "planned": "TENTATIVE",
    "possible": "TENTATIVE",
}


def write(timelines: Sequence[Timeline]) -> bytes:
    named = len(timelines) > 1
    entries = (entry_of(e, [one.entity.name], named=named) for one in timelines for e in one.events)
    return calendar_of(title(timelines), entries)


def calendar_of(name: str, entries: Iterable[icalendar.Component]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Newsline//Timelines//EN")
    calendar.add("x-wr-calname", icalendar.vText(name))
    for entry in entries:
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def entry_of(event: Event, names: Sequence[str], *, named: bool) -> icalendar.Component:
    entry: icalendar.Component
    summary = headline(event)
    if (span := days(event)) is None:
        entry = icalendar.Journal()  # unlike a calendar event, it needs no start date
    else:
        entry = icalendar.Event()
        entry.add("dtstart", span[0])
        entry.add("dtend", min(span[1], date.max - timedelta(days=1)) + timedelta(days=1))
        if event.status in STATUSES:
            entry.add("status", STATUSES[event.status])
        entry.add("transp", "TRANSPARENT")  # does not mark the day as busy
        if precision(event) != "day":
            summary = f"(Sometime in {date_in_words(event)}) {summary}"
    entry.add("uid", f"{event.id}@newsline")
    entry.add("dtstamp", last_reported(event))
    entry.add("summary", f"[{line(', '.join(names))}] {summary}" if named else summary)
    entry.add("description", account(event))
    labels = [event.type] * (event.type != "other") + ["main"] * event.main
    entry.add("categories", [*map(line, names), *labels])
    if url := first_link(event):
        entry.add("url", url)
    return entry

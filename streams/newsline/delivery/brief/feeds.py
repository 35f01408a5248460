"""Writes a brief for programs that subscribe to it: as an Atom feed, and as a calendar."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from newsline.delivery.brief.documents import html_row
from newsline.delivery.brief.outline import correction_row, event_row
from newsline.delivery.exports import atom as atom_feed
from newsline.delivery.exports import ical
from newsline.delivery.exports.times import last_reported
from newsline_models.records import Brief, BriefEvent, Correction, utc_time

MAX_ENTRIES = 500


def atom(brief: Brief, own_url: str | None) -> bytes:
    events, corrections = brief.events[:MAX_ENTRIES], brief.corrections[:MAX_ENTRIES]
    entries = [_correction_entry(one, brief) for one in corrections]
    entries += [_event_entry(event, brief) for event in events]
    times = [*map(last_reported, events), *(utc_time(one.time) for one in corrections)]
    name = f"brief?{(own_url or '').partition('?')[2]}"
    return atom_feed.feed_of(name, "Newsline brief", times, own_url, entries)


def _event_entry(event: BriefEvent, brief: Brief) -> Element:
    """An event's id can change with a further source, and a reader would then show it again."""
    first = event.mentions[0]
    name = f"{first.article}/{first.field}/{first.start}"
    return atom_feed.event_entry(event, name, f"{event_row(event, brief.names).names}: ")


def _correction_entry(correction: Correction, brief: Brief) -> Element:
    row = correction_row(correction, brief.names)
    name = f"{correction.event.id}/{correction.time}"
    title = f"{row.names}: {row.label}: “{row.summary}”"
    return atom_feed.entry_of(name, title, utc_time(correction.time), html_row(row), row.url)


def calendar(brief: Brief, title: str) -> bytes:
    entries = (
        ical.entry_of(event, [brief.names.get(id_, id_) for id_ in event.entities], named=True)
        for event in brief.events
    )
    return ical.calendar_of(f"Newsline: {title}", entries)

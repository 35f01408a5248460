"""Lays a brief out as sections of rows in plain text, for the formats that people read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from urllib.parse import urlsplit

from newsline.delivery.brief.query import Grouping, Query
from newsline.delivery.exports.times import date_in_words, period_in_words
from newsline.delivery.exports.wording import line, link
from newsline.delivery.text import STATUS_NOTES, counted, edit_notes
from newsline_models.records import (
    Brief,
    BriefEvent,
    Correction,
    Event,
    Mention,
    last_day,
    utc_time,
)

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
NAMES_SHOWN, PARTIES_SHOWN = 3, 2
BACKGROUND = timedelta(days=31)
CAUSES = {
    ("corrected", "source"): "Corrected after a source changed",
    ("withdrawn", "source"): "Withdrawn after a source changed",
    ("added", "source"): "Added after a source changed",
    ("corrected", "user"): "Corrected by a user",
    ("withdrawn", "user"): "Hidden by a user",
    ("added", "user"): "Restored by a user",
}


@dataclass(frozen=True, kw_only=True)
class Row:
    """`label` is set for a correction. `source` names the article that `url` leads to."""

    names: str
    summary: str
    notes: str
    source: str
    url: str | None
    label: str = ""

    @property
    def text(self) -> str:
        return f"{self.label}: “{self.summary}”" if self.label else self.summary


@dataclass(frozen=True)
class Outline:
    title: str
    lead: str
    sections: Sequence[tuple[str, Sequence[Row]]]


def outline_of(
    brief: Brief, query: Query, by: Grouping = "day", upcoming: Brief | None = None
) -> Outline:
    """Corrections come first, as the reader may have forwarded what they put right."""
    sections: dict[str, list[Row]] = defaultdict(list)
    for correction in brief.corrections:
        sections["Corrected or withdrawn"].append(correction_row(correction, brief.names))
    for heading, event in _grouped(brief, query, by):
        sections[heading].append(event_row(event, brief.names))
    for event in upcoming.events if upcoming else ():
        sections["Coming up"].append(event_row(event, upcoming.names if upcoming else {}))
    title = "Coming up" if query.upcoming_from else "Brief"
    return Outline(title, " ".join([_lead(brief, query), *brief.warnings]), list(sections.items()))


def event_row(event: BriefEvent, names: Mapping[str, str]) -> Row:
    """Names only the parties that the reader would not otherwise see."""
    unsaid = [
        p for p in event.parties if p.id not in event.entities and p.name not in event.summary
    ]
    parties = " and ".join(line(party.name) for party in unsaid[:PARTIES_SHOWN])
    notes = [
        "" if event.type == "other" else event.type,
        *_status_and_date(event),
        parties and f"involving {parties}",
        counted(event.reports, "source") if event.reports > 1 else "",
        *edit_notes(event),
    ]
    return _row(event, event.entities, names, ", ".join(filter(None, notes)))


def _status_and_date(event: Event) -> list[str]:
    """A plan that is dated by its own report was announced then. When it is due is not known."""
    status, is_inferred = STATUS_NOTES.get(event.status, ""), event.date_basis == "inferred"
    if event.date is None:
        return [status, "undated"]
    when = f"about {date_in_words(event)}" if is_inferred else date_in_words(event)
    reported = (event.first_reported or "")[: len("2025-03-07")]
    if status == "planned":
        return [f"planned for {when}" if last_day(event.date) > reported else status]
    return [status, when]


def correction_row(correction: Correction, names: Mapping[str, str]) -> Row:
    old, new = correction.before, correction.event
    notes = [date_in_words(new)]
    if old and old.date != new.date:
        notes = [f"now {date_in_words(new)}, was {date_in_words(old)}"]
    for field in ("status", "type"):
        if old and getattr(old, field) != getattr(new, field):
            notes.append(f"now {getattr(new, field)}, was {getattr(old, field)}")
    if old and old.summary != new.summary:
        notes.append(f"it read “{line(old.summary)}”")
    label = CAUSES[correction.kind, correction.by]
    return _row(new, correction.entities, names, "; ".join(notes), label)


def _row(
    event: Event, entities: Sequence[str], names: Mapping[str, str], notes: str, label: str = ""
) -> Row:
    named = ", ".join(line(names.get(id_, id_)) for id_ in entities[:NAMES_SHOWN])
    more = f" and {len(entities) - NAMES_SHOWN} more" if len(entities) > NAMES_SHOWN else ""
    quoted = quoted_mention(event)
    url = link(quoted) if quoted else None
    source = (quoted.source if quoted else None) or urlsplit(url or "").hostname
    return Row(
        names=named + more,
        summary=line(event.summary),
        notes=notes,
        source=line(source),
        url=url,
        label=label,
    )


def quoted_mention(event: Event) -> Mention | None:
    """The mention whose sentence has most of the summary's words."""
    words = set(event.summary.split())
    return max(event.mentions, key=lambda m: len(words & {*m.sentence.split()}), default=None)


def _grouped(brief: Brief, query: Query, by: Grouping) -> Iterable[tuple[str, BriefEvent]]:
    """Within a day, one name's events stay together, as they are often one story."""
    events = (
        brief.events if query.upcoming_from else sorted(brief.events, key=_weight, reverse=True)
    )
    if by == "name":
        named = [(line(brief.names.get(e.entities[0], e.entities[0])), e) for e in events]
        return sorted(named, key=lambda one: one[0].casefold())
    if query.upcoming_from:
        return [(date_in_words(event), event) for event in events]
    runs = defaultdict(list)
    for event in events:
        runs[_report_day(event, query.zone), event.entities[0]].append(event)
    ordered = sorted(runs, key=lambda run: run[0] or date.min, reverse=True)
    return [(_day_heading(run[0]), event) for run in ordered for event in runs[run]]


def _weight(event: Event) -> tuple[bool, bool, float]:
    """History that an article recalls is newly reported, but seldom what the reader came for."""
    is_background = False
    if event.date and event.first_reported:
        is_background = last_day(event.date) < str(utc_time(event.first_reported) - BACKGROUND)
    return event.starred, not is_background, event.salience


def _report_day(event: Event, zone: tzinfo) -> date | None:
    """A bare date has no time of day, and so is the same in every zone."""
    if not (reported := event.first_reported):
        return None
    is_bare = len(reported) == len("2025-03-07")
    return date.fromisoformat(reported) if is_bare else utc_time(reported).astimezone(zone).date()


def _day_heading(day: date | None) -> str:
    if day is None:
        return "Reported at an unknown time"
    return f"Reported on {WEEKDAYS[day.weekday()]}, {period_in_words(str(day))}"


def _lead(brief: Brief, query: Query) -> str:
    noun = "planned event" if query.upcoming_from else "main event"
    total = counted(len(brief.events), noun) if brief.events else f"No {noun}s"
    since, until = (
        time and moment_in_words(time, query.zone) for time in (brief.since, brief.until)
    )
    if not (since or until):
        return f"{total}."
    period = (
        f"since {since}" if not until else f"from {since} to {until}" if since else f"up to {until}"
    )
    return f"{total} first reported {period} ({query.zone})."


def moment_in_words(time: str, zone: tzinfo) -> str:
    local = utc_time(time).astimezone(zone)
    return f"{period_in_words(str(local.date()))}, {local:%H:%M}"

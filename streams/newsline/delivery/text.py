"""Formats timelines and updates as text: each event's date, summary and number of sources."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from typer import style

from newsline.delivery.selection import most_salient
from newsline.delivery.terminal import printable
from newsline_models.records import Event, Timeline, Update

DATE_WIDTH = len("2025-03-07")
# A negated event has no note: its summary already says "did not", and a note would reverse that.
STATUS_NOTES = {"planned": "planned", "possible": "possible"}
MARK_COLOURS = {"+": "green", "~": "yellow", "-": "red"}
REMEMBERED_EVENTS = 10_000
SHOWN_WITHOUT_MAIN = 5


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def edit_notes(event: Event) -> list[str]:
    """Says what users have done to the event, so that nobody takes it for the source's words."""
    fields = " and ".join(one.field for one in event.edited)
    flags = ["hidden"] * event.hidden + ["starred"] * event.starred
    return flags + [f"{fields} edited by a user"] * bool(fields)


def timeline_text(timeline: Timeline, width: int | None = None) -> str:
    """If `width` is given, long summaries wrap with a hanging indent."""
    total = counted(len(timeline.events), "event")
    return _listing(timeline.entity.name, total, timeline.events, width)


def main_events_text(timeline: Timeline, width: int | None = None) -> str:
    """Lists the main events, or the most salient if none is main, and says how to see the rest."""
    main = [event for event in timeline.events if event.main]
    shown = main or most_salient(timeline.events, SHOWN_WITHOUT_MAIN)
    total = counted(len(main), "main event")
    if not main:
        total = counted(len(timeline.events), "event") + (", none of them main" if shown else "")
    text = _listing(timeline.entity.name, total, shown, width)
    if others := len(timeline.events) - len(shown):
        note = f"And {counted(others, 'other event')}. Add --all to see every event."
        text += f"\n  {style(note, dim=True)}"
    return text


def _listing(name: str, total: str, events: Sequence[Event], width: int | None) -> str:
    lines = [f"{style(printable(name), bold=True)}  {style(total, dim=True)}"]
    for _, of_date in groupby(events, key=lambda event: event.date):
        for number, event in enumerate(of_date):
            # Piped output repeats the date on every line, so that grep results keep it.
            lines.append(event_line(event, " ", width, dated=number == 0 or width is None))
    return "\n".join(lines)


class UpdateText:
    """Formats updates. It remembers recent events, because an update lists removals only by id."""

    def __init__(self, width: int | None = None) -> None:
        self._width = width
        self._shown: dict[str, Event] = {}

    def __call__(self, update: Update, name: str) -> str:
        return "\n".join([style(printable(name), bold=True), *self._lines(update)])

    def _lines(self, update: Update) -> Iterator[str]:
        replacements = set(update.replaced.values()) & {event.id for event in update.upserts}
        unseen = 0
        for id_ in update.removes:
            event = self._shown.pop(id_, None)
            if update.replaced.get(id_) in replacements and not _moved(event, update):
                continue
            if event is None:
                unseen += 1
            else:
                yield event_line(event, "-", self._width)
        if unseen:
            yield f"{style('-', fg=MARK_COLOURS['-'])} {counted(unseen, 'earlier event')} removed"
        for event in update.upserts:
            known = event.id in self._shown or event.id in replacements
            yield event_line(event, "~" if known else "+", self._width)
            self._shown[event.id] = event
            if len(self._shown) > REMEMBERED_EVENTS:
                del self._shown[next(iter(self._shown))]


def _moved(old: Event | None, update: Update) -> bool:
    """Whether the event that replaces `old` has a different date, so `old` is shown as removed."""
    if old is None:
        return False
    return any(new.id == update.replaced[old.id] and new.date != old.date for new in update.upserts)


def event_line(event: Event, mark: str, width: int | None, *, dated: bool = True) -> str:
    date = (event.date or "undated") if dated else ""
    notes = filter(
        None, [STATUS_NOTES.get(event.status), counted(event.reports, "source"), *edit_notes(event)]
    )
    note = f"({', '.join(notes)})"
    margin = len(mark) + 1 + DATE_WIDTH + 2
    body = printable(event.summary)
    if width is not None:
        room = max(width - margin, len(note))
        lines = textwrap.wrap(body, room) or [""]
        if len(lines[-1]) + 1 + len(note) > room:
            lines.append("")
        body = ("\n" + " " * margin).join(lines)
    gap = "" if body.endswith(" ") else " "
    lead = f"{style(mark, fg=MARK_COLOURS.get(mark))} {style(date.ljust(DATE_WIDTH), fg='cyan')}"
    return f"{lead}  {body}{gap}{style(note, dim=True)}"

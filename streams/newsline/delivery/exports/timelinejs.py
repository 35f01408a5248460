"""Writes JSON for Knight Lab's TimelineJS 3. Text is escaped, as TimelineJS renders it as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from newsline.delivery.exports.markup import description
from newsline.delivery.exports.times import date_in_words, date_parts
from newsline.delivery.exports.wording import headline, line, title
from newsline.delivery.terminal import json_line
from newsline.delivery.text import counted
from newsline_models.records import Event, Timeline


def write(timelines: Sequence[Timeline]) -> bytes:
    slides = [
        _slide(event) | ({"group": escape(line(one.entity.name))} if len(timelines) > 1 else {})
        for one in timelines
        for event in one.events
        if event.date  # a slide needs a year
    ]
    note = f"{counted(len(slides), 'event')}."
    if undated := sum(len(one.events) for one in timelines) - len(slides):
        note += f" Not shown: {counted(undated, 'undated event')}."
    opening = {"text": {"headline": escape(title(timelines)), "text": note}}
    return json_line({"title": opening, "events": slides})


def _slide(event: Event) -> dict[str, object]:
    return {
        "unique_id": f"event-{event.id}",
        "start_date": dict(zip(("year", "month", "day"), date_parts(event), strict=False)),
        "display_date": date_in_words(event),
        "text": {
            "headline": escape(headline(event)),
            "text": description(event),
        },
        "autolink": False,
    }

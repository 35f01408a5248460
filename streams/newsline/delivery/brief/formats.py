"""The formats of a brief."""

from __future__ import annotations

from typing import Literal

from newsline.delivery.brief import table
from newsline.delivery.brief.documents import as_html, as_markdown, as_text
from newsline.delivery.brief.outline import Outline, outline_of
from newsline.delivery.brief.query import Query
from newsline.delivery.exports.plain import without_colours
from newsline.delivery.terminal import json_line
from newsline_models.records import Brief

BriefForm = Literal["text", "markdown", "html", "csv", "json", "atom", "ical"]

FILE_TYPES: dict[BriefForm, tuple[str, str]] = {  # the media type and the file's suffix
    "text": ("text/plain", ".txt"),
    "markdown": ("text/markdown", ".md"),
    "html": ("text/html", ".html"),
    "csv": ("text/csv", ".csv"),
    "json": ("application/json", ".json"),
    "atom": ("application/atom+xml", ".atom"),
    "ical": ("text/calendar", ".ics"),
}


def write_brief(
    brief: Brief,
    query: Query,
    form: BriefForm,
    outline: Outline | None = None,
    own_url: str | None = None,
) -> bytes:
    """Returns UTF-8. `outline` replaces the layout by day. `own_url` is the address
    at which a feed can be read again."""
    match form:
        case "text":
            return without_colours(as_text(outline or outline_of(brief, query))).encode()
        case "markdown":
            return as_markdown(outline or outline_of(brief, query)).encode()
        case "html":
            return as_html(outline or outline_of(brief, query)).encode()
        case "csv":
            return table.write(brief)
        case "json":
            return b"".join(map(json_line, brief.events))
        case "atom" | "ical":
            from newsline.delivery.brief import feeds  # icalendar is slow to import

            title = "Coming up" if query.upcoming_from else "Brief"
            return feeds.atom(brief, own_url) if form == "atom" else feeds.calendar(brief, title)

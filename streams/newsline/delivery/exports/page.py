"""Writes a self-contained HTML file, with no scripts and no external resources."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from newsline.delivery.exports.markup import sources
from newsline.delivery.exports.times import date_in_words
from newsline.delivery.exports.wording import evidence, line, title
from newsline.delivery.text import STATUS_NOTES, counted
from newsline_models.records import Event, Timeline

HEAD = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif; }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { margin: 2rem 0 .75rem; }
h2 { margin: 0; font-size: 1rem; flex: 0 0 12rem; }
small, cite { font: normal .85rem system-ui, sans-serif; opacity: .75; }
nav { columns: 14rem; }
nav a { display: block; }
.date { display: flex; flex-wrap: wrap; padding: .5rem 0; border-top: 1px solid #8884; }
.date > div { flex: 1 1 20rem; }
summary { cursor: pointer; margin-bottom: .25rem; }
details p { margin: .5rem 0 .5rem 1rem; padding-left: .75rem; border-left: 3px solid #8886; }
b { padding: 0 .4em; border: 1px solid; border-radius: .3em; font-size: .8rem; }
.planned span, .possible span { font-style: italic; }
.main span { font-weight: 600; }
</style>"""


def write(timelines: Sequence[Timeline]) -> bytes:
    lines = [HEAD, f"<title>{escape(title(timelines))}</title>", "</head>", "<body>"]
    if len(timelines) > 1:
        names = enumerate(escape(line(timeline.entity.name)) for timeline in timelines)
        lines += ["<nav>", *(f'<a href="#t{n}">{name}</a>' for n, name in names), "</nav>"]
    for number, timeline in enumerate(timelines):
        lines += _section(timeline, number)
    return "\n".join([*lines, "</body>", "</html>", ""]).encode()


def _section(timeline: Timeline, number: int) -> Iterator[str]:
    entity, main = timeline.entity, sum(event.main for event in timeline.events)
    count = counted(len(timeline.events), "event") + (f", {main:,} main in bold" if main else "")
    kind = "" if entity.kind == "other" else entity.kind
    name, facts = line(entity.name), line(" · ".join(filter(None, [kind, *entity.tickers, count])))
    yield f'<section id="t{number}"><h1>{escape(name)} <small>{escape(facts)}</small></h1>'
    for date, events in groupby(timeline.events, key=date_in_words):
        yield f'<div class="date"><h2>{escape(date)}</h2><div>'
        yield from map(_details, events)
        yield "</div></div>"
    yield "</section>"


def _details(event: Event) -> str:
    badge = f"<b>{note}</b> " if (note := STATUS_NOTES.get(event.status)) else ""
    facts = f"{badge}<small>{escape(evidence(event))}</small>"
    head = f"<summary><span>{escape(line(event.summary))}</span> {facts}</summary>"
    classes = f"{event.status} main" if event.main else event.status
    return f'<details class="{classes}">{head}{sources(event)}</details>'

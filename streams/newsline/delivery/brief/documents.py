"""Writes a brief's outline as text, Markdown or HTML, escaping all article text."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from html import escape

from typer import style

from newsline.delivery.brief.outline import Outline, Row

MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#$!]|(?<=www)\.|:(?=//)|@", re.IGNORECASE)
INDENT = "    "
# Mail programs drop style sheets, so each element has its own style.
BODY = "max-width:46rem;margin:1.5rem auto;padding:0 1rem;font:16px/1.45 system-ui,sans-serif"
HEADING = "margin:1.6rem 0 .5rem;padding-top:.6rem;border-top:1px solid #8885;font-size:1rem"
QUIET = "font-size:.85rem;opacity:.75"


def as_text(outline: Outline, width: int | None = None, *, links: bool = False) -> str:
    """Without `width`, each event is one line, so that grep finds it whole."""
    lines = [f"{style(outline.title, bold=True)}  {style(outline.lead, dim=True)}"]
    for heading, rows in outline.sections:
        lines += ["", style(heading, fg="cyan")]
        for row in rows:
            lines += _text_lines(row, width)
            lines += [f"{INDENT}{row.url}"] if links and row.url else []
    return "\n".join(lines) + "\n"


def _text_lines(row: Row, width: int | None) -> Iterator[str]:
    head = f"{row.names}: {row.text}"
    notes = ", ".join(filter(None, [row.notes, row.source]))
    if width is None:
        yield f"  {head} ({notes})" if notes else f"  {head}"
        return
    wrapped = textwrap.fill(head, width, initial_indent="  ", subsequent_indent=INDENT)
    yield wrapped.replace(f"{row.names}:", style(f"{row.names}:", bold=True), 1)
    yield style(
        textwrap.fill(notes, width, initial_indent=INDENT, subsequent_indent=INDENT), dim=True
    )


def as_markdown(outline: Outline) -> str:
    lines = [f"# {outline.title}", "", _plain(outline.lead)]
    for heading, rows in outline.sections:
        lines += ["", f"## {_plain(heading)}", ""]
        for row in rows:
            source = f"[{_plain(row.source)}](<{row.url}>)" if row.url else _plain(row.source)
            notes = ", ".join(filter(None, [_plain(row.notes), source]))
            lines.append(f"- **{_plain(row.names)}**: {_plain(row.text)} ({notes})")
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    return MARKDOWN.sub(r"\\\g<0>", text)


def as_html(outline: Outline) -> str:
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta name="color-scheme" content="light dark">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f"<title>{outline.title}</title>\n</head>",
        f'<body style="{BODY};overflow-wrap:anywhere">',
        f'<h1 style="margin:0">{outline.title}</h1>',
        f'<p style="margin:0;{QUIET}">{escape(outline.lead)}</p>',
    ]
    for heading, rows in outline.sections:
        lines += [f'<h2 style="{HEADING}">{escape(heading)}</h2>', *map(html_row, rows)]
    return "\n".join([*lines, "</body>", "</html>", ""])


def html_row(row: Row) -> str:
    source = escape(row.source)
    if row.url:
        source = f'<a href="{escape(row.url)}" rel="noopener noreferrer">{source}</a>'
    notes = ", ".join(filter(None, [escape(row.notes), source]))
    return (
        f'<p style="margin:.6rem 0"><b>{escape(row.names)}</b>: {escape(row.text)}<br>'
        f'<span style="{QUIET}">{notes}</span></p>'
    )

"""Formats messages for Slack-style incoming webhooks, escaping all article text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

import msgspec

from newsline.delivery.alerts import Filtered, Gist
from newsline.delivery.brief.outline import Outline
from newsline.delivery.exports.wording import particulars
from newsline.delivery.terminal import printable
from newsline.delivery.text import STATUS_NOTES, counted, edit_notes
from newsline.outbound.errors import FetchError
from newsline.outbound.urls import anonymous, web_url
from newsline_models.records import Event

MAX_CHARACTERS, MAX_DIGEST_CHARACTERS = 3500, 39_000
NAME_CHARACTERS = 100
PARTICULAR_CHARACTERS = 100
LINK_CHARACTERS = 600
# Some chat services turn a bare @channel, URL or [label](URL) into a notification or a link. A
# zero-width space at these positions prevents that.
MARKUP_BREAKS = re.compile(r"(?<=@)|(?<=\])(?=\()|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def body(text: str) -> bytes:
    return msgspec.json.encode({"text": text, "unfurl_links": False})


def alert_text(alert: Filtered, name: str) -> str:
    return _cut(_heading(name), list(_lines(alert)), MAX_CHARACTERS, "more change")


def outline_text(outline: Outline) -> str:
    lines = []
    for heading, rows in outline.sections:
        for number, row in enumerate(rows):
            named = "" if row.names == heading else f"{_escaped(row.names)}: "
            notes = ", ".join(filter(None, [_escaped(row.notes), _link(row.url)]))
            line = f"• {named}{_escaped(row.text)} ({notes})"
            lines.append(line if number else f"\n{_heading(heading)}\n{line}")
    head = f"{_heading(f'Newsline {outline.title.lower()}')}\n{_escaped(outline.lead)}"
    return _cut(head, lines, MAX_DIGEST_CHARACTERS, "more event")


def _cut(text: str, lines: Sequence[str], most: int, noun: str) -> str:
    for number, line in enumerate(lines):
        rest = f"\n… and {counted(len(lines) - number, noun)}"
        if len(text) + 1 + len(line) + len(rest) > most:
            return text + rest
        text += f"\n{line}"
    return text


def reset_text(name: str | None) -> str:
    if name is None:
        return "Some changes could not be posted here. Newsline has the current timelines."
    return (
        f"{_heading(name)}\nA change could not be posted here. Newsline has the current timeline."
    )


def _lines(alert: Filtered) -> Iterator[str]:
    """Yields removals and changes before new events, so that truncation drops them last."""
    for id_ in alert.update.removes:
        yield f"• Removed: {_described(alert.before[id_])}"
    for event in alert.update.upserts:
        if old := alert.before.get(event.id):
            was = f", was {old.date or 'undated'}" if old.date != event.date else ""
            yield f"• Changed: {_described(Gist.of(event), was)} ({_notes(event)})"
    for event in sorted(alert.update.upserts, key=lambda event: -event.salience):
        if event.id not in alert.before:
            yield f"• New: {_described(Gist.of(event))} ({_notes(event)})"


def _heading(name: str) -> str:
    return f"*{_escaped(name[:NAME_CHARACTERS])}*"


def _described(gist: Gist, note: str = "") -> str:
    status = f", {STATUS_NOTES[gist.status]}" if gist.status in STATUS_NOTES else ""
    return f"{gist.date or 'undated'}{note}{status} – {_escaped(gist.summary)}"


def _notes(event: Event) -> str:
    link = next(filter(None, (_link(mention.url) for mention in event.mentions)), None)
    facts = (_escaped(one) for one in particulars(event) if len(one) <= PARTICULAR_CHARACTERS)
    return ", ".join(
        filter(None, [*facts, counted(event.reports, "source"), *edit_notes(event), link])
    )


def _link(address: str | None) -> str | None:
    """Builds a link labelled with its host in ASCII, so that it cannot imitate another site."""
    try:
        url = anonymous(web_url(address or ""))
    except FetchError:
        return None
    target = escape(quote(str(url), safe="%/:?=&+,;~[]"), quote=False)
    link = f"<{target}|{url.raw_host.decode()}>"
    return link if len(link) <= LINK_CHARACTERS else None


def _escaped(text: str) -> str:
    return escape(MARKUP_BREAKS.sub("\u200b", printable(text)), quote=False)

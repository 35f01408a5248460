"""Formats messages for Slack-style incoming webhooks, escaping all article text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from newsline.delivery.exports.wording import particulars
from newsline.delivery.terminal import printable
from newsline.delivery.text import STATUS_NOTES, counted
from newsline.outbound.errors import FetchError
from newsline.outbound.urls import anonymous, web_url
from newsline.webhooks.view import Gist, Seen
from newsline_models.records import Event

MAX_CHARACTERS = 3500
NAME_CHARACTERS = 100
PARTICULAR_CHARACTERS = 100
LINK_CHARACTERS = 600
# Some chat services turn a bare @channel, URL or [label](URL) into a notification or a link. A
# zero-width space at these positions prevents that.
MARKUP_BREAKS = re.compile(r"(?<=@)|(?<=\])(?=\()|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def update_text(seen: Seen, name: str) -> str | None:
    """Returns None if nothing visible changed, such as when a known event gains a source."""
    lines = list(_lines(seen))
    if not lines:
        return None
    text = _heading(name)
    for number, line in enumerate(lines):
        rest = f"\n… and {counted(len(lines) - number, 'more change')}"
        if len(text) + 1 + len(line) + len(rest) > MAX_CHARACTERS:
            return text + rest
        text += f"\n{line}"
    return text


def reset_text(name: str | None) -> str:
    if name is None:
        return "Some changes could not be posted here. Newsline has the current timelines."
    return (
        f"{_heading(name)}\nA change could not be posted here. Newsline has the current timeline."
    )


def _lines(seen: Seen) -> Iterator[str]:
    """Yields removals and changes before new events, so that truncation drops them last."""
    update, before = seen.update, seen.before
    upserted = {event.id for event in update.upserts}
    predecessors = {new: old for old, new in update.replaced.items() if new in upserted}
    unknown = 0
    for id_ in update.removes:
        if update.replaced.get(id_) in upserted:
            continue
        if id_ in before:
            verb = "Merged" if id_ in update.replaced else "Removed"
            yield f"• {verb}: {_described(before[id_])}"
        else:
            unknown += 1
    if unknown:
        yield f"• Removed: {counted(unknown, 'earlier event')}"
    new_events = []
    for event in update.upserts:
        gist, old = (
            Gist.of(event),
            before.get(event.id) or before.get(predecessors.get(event.id, "")),
        )
        if old is None:
            new_events.append(event)
        elif old != gist:
            was = f", was {old.date or 'undated'}" if old.date != gist.date else ""
            yield f"• Changed: {_described(gist, was)} ({_notes(event)})"
    for event in sorted(new_events, key=lambda event: -event.salience):
        yield f"• New: {_described(Gist.of(event))} ({_notes(event)})"


def _heading(name: str) -> str:
    return f"*{_escaped(name[:NAME_CHARACTERS])}*"


def _described(gist: Gist, note: str = "") -> str:
    status = f", {STATUS_NOTES[gist.status]}" if gist.status in STATUS_NOTES else ""
    return f"{gist.date or 'undated'}{note}{status} – {_escaped(gist.summary)}"


def _notes(event: Event) -> str:
    link = next(filter(None, (_link(mention.url) for mention in event.mentions)), None)
    facts = (_escaped(one) for one in particulars(event) if len(one) <= PARTICULAR_CHARACTERS)
    return ", ".join(filter(None, [*facts, counted(event.reports, "source"), link]))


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

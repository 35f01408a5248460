"""The text of a message to a Slack-style incoming webhook, in which news text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from newsline.delivery.terminal import printable
from newsline.delivery.text import STATUS_NOTES, counted
from newsline.outbound.errors import FetchError
from newsline.outbound.urls import anonymous, web_url
from newsline.webhooks.view import Gist, Seen
from newsline_models.records import Event

MAX_CHARACTERS = 3500
NAME_CHARACTERS = 100
LINK_CHARACTERS = 600
# Some chats act on a bare @channel, address or [label](address). A zero-width space stops that.
LIVE = re.compile(r"(?<=@)|(?<=\])(?=\()|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def update_text(seen: Seen, name: str) -> str | None:
    """None if no line would differ, as when one more source reports a known event."""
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
    """Corrections first, so that they are the last to be cut."""
    update, before = seen.update, seen.before
    upserted = {event.id for event in update.upserts}
    forebears = {new: old for old, new in update.replaced.items() if new in upserted}
    unknown = 0
    for id_ in update.removes:
        if update.replaced.get(id_) in upserted:
            continue
        if id_ in before:
            yield f"• {'Merged' if id_ in update.replaced else 'Removed'}: {_told(before[id_])}"
        else:
            unknown += 1
    if unknown:
        yield f"• Removed: {counted(unknown, 'earlier event')}"
    news = []
    for event in update.upserts:
        gist, old = Gist.of(event), before.get(event.id) or before.get(forebears.get(event.id, ""))
        if old is None:
            news.append(event)
        elif old != gist:
            was = f", was {old.date or 'undated'}" if old.date != gist.date else ""
            yield f"• Changed: {_told(gist, was)} ({_sources(event)})"
    for event in sorted(news, key=lambda event: -event.salience):
        yield f"• New: {_told(Gist.of(event))} ({_sources(event)})"


def _heading(name: str) -> str:
    return f"*{_inert(name[:NAME_CHARACTERS])}*"


def _told(gist: Gist, note: str = "") -> str:
    status = f", {STATUS_NOTES[gist.status]}" if gist.status in STATUS_NOTES else ""
    return f"{gist.date or 'undated'}{note}{status} – {_inert(gist.summary)}"


def _sources(event: Event) -> str:
    link = next(filter(None, (_link(mention.url) for mention in event.mentions)), None)
    return ", ".join(filter(None, [counted(event.reports, "source"), link]))


def _link(address: str | None) -> str | None:
    """Its label is the host in ASCII, so that it cannot pass for another site."""
    try:
        url = anonymous(web_url(address or ""))
    except FetchError:
        return None
    target = escape(quote(str(url), safe="%/:?=&+,;~[]"), quote=False)
    link = f"<{target}|{url.raw_host.decode()}>"
    return link if len(link) <= LINK_CHARACTERS else None


def _inert(text: str) -> str:
    return escape(LIVE.sub("\u200b", printable(text)), quote=False)

"""How every export words an event and its sources. Markup is for the caller to escape."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import quote, urlsplit

from newsline.delivery.terminal import printable
from newsline.delivery.text import STATUS_NOTES, counted
from newsline_models.records import Event, Mention, Timeline

NOT_IN_XML = re.compile("[\ufffe\uffff]")
URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="
NAMED_IN_TITLE = 3


def line(text: str | None) -> str:
    """One line without control characters."""
    return printable(NOT_IN_XML.sub(" ", text or ""))


def link(mention: Mention) -> str | None:
    """The article's address, if it is on the web."""
    url = (mention.url or "").strip()
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if not (url.lower().startswith(("http://", "https://")) and parts.hostname):
        return None
    # A host is left in its own letters, as browsers expect it.
    origin = f"{parts.scheme}://{parts.netloc}"
    if not url.isprintable() or re.search(r'[\s"<>\\]', origin):
        return None
    return origin + quote(url[len(origin) :], safe=URL_PUNCTUATION)


def first_link(event: Event) -> str | None:
    return next(filter(None, map(link, event.mentions)), None)


def title(timelines: Sequence[Timeline]) -> str:
    if 0 < len(timelines) <= NAMED_IN_TITLE:
        return ", ".join(line(timeline.entity.name) for timeline in timelines)
    return counted(len(timelines), "timeline")


def headline(event: Event) -> str:
    """The status comes first, where no narrow column cuts it off."""
    note = STATUS_NOTES.get(event.status)
    return f"{note.capitalize()}: {line(event.summary)}" if note else line(event.summary)


def evidence(event: Event) -> str:
    inferred = event.date and event.date_basis == "inferred"
    return counted(event.reports, "source") + (", date inferred" if inferred else "")


def citation(mention: Mention) -> str:
    day = (mention.published or "")[: len("2025-03-07")]
    parts = (line(mention.title) or line(mention.article), line(mention.source), line(day))
    return ", ".join(filter(None, parts))


def unquoted(event: Event) -> str:
    """A note on the mentions that the event does not carry, or nothing."""
    more = event.mention_count - len(event.mentions)
    return f"And {counted(more, 'more mention')}." if more > 0 else ""


def account(event: Event) -> str:
    """The evidence and the source sentences, as paragraphs of plain text."""
    quotes = (
        f"“{line(one.sentence)}”\n{citation(one)} {link(one) or ''}".rstrip()
        for one in event.mentions
    )
    return "\n\n".join(filter(None, [f"{evidence(event)}.", *quotes, unquoted(event)]))

"""Text that all exports share for an event and its sources. Callers must escape it for markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote, urlsplit

from newsline.delivery.terminal import printable
from newsline.delivery.text import STATUS_NOTES, counted, edit_notes
from newsline_models.records import Event, Mention, Timeline

NOT_IN_XML = re.compile("[\ufffe\uffff]")
URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="
NAMED_IN_TITLE = 3
MOST_PARTICULARS = 3


def line(text: str | None) -> str:
    """Returns the text as one line, without control characters."""
    return printable(NOT_IN_XML.sub(" ", text or ""))


def link(mention: Mention) -> str | None:
    """Returns the article's URL if it is a valid http or https URL, otherwise None."""
    url = (mention.url or "").strip()
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if not (url.lower().startswith(("http://", "https://")) and parts.hostname):
        return None
    # Do not percent-encode the host: browsers expect international host names as they are.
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
    """Puts any status note after the summary, where it cannot be read as part of the claim."""
    note = ", ".join(filter(None, [STATUS_NOTES.get(event.status), "edited" * bool(event.edited)]))
    return f"{line(event.summary)} ({note})" if note else line(event.summary)


def particulars(event: Event) -> list[str]:
    """Returns the event's type, and the parties and amounts that its summary leaves out."""

    def unsaid(texts: Iterable[str]) -> str:
        new = [text for text in map(line, texts) if text not in line(event.summary)]
        return " and ".join(new[:MOST_PARTICULARS])

    parties = unsaid(party.name for party in event.parties)
    amounts = unsaid(amount.text for amount in event.amounts)
    kind = "" if event.type == "other" else event.type
    return list(filter(None, [kind, parties and f"involving {parties}", amounts]))


def evidence(event: Event) -> str:
    """Returns a note such as "deal, involving Quillon Energy, 2 sources, date inferred"."""
    inferred = ["date inferred"] if event.date and event.date_basis == "inferred" else []
    sources = counted(event.reports, "source")
    return ", ".join([*particulars(event), sources, *inferred, *edit_notes(event)])


def evidence_sentence(event: Event) -> str:
    note = evidence(event)
    return f"{note[0].upper()}{note[1:]}."


def citation(mention: Mention) -> str:
    day = (mention.published or "")[: len("2025-03-07")]
    parts = (line(mention.title) or line(mention.article), line(mention.source), line(day))
    return ", ".join(filter(None, parts))


def unquoted(event: Event) -> str:
    """Returns "And N more mentions." if the event carries only some of its mentions, else ""."""
    more = event.mention_count - len(event.mentions)
    return f"And {counted(more, 'more mention')}." if more > 0 else ""


def account(event: Event) -> str:
    """Returns the particulars and the source sentences, as paragraphs of plain text."""
    quotes = (
        f"“{line(one.sentence)}”\n{citation(one)} {link(one) or ''}".rstrip()
        for one in event.mentions
    )
    return "\n\n".join(filter(None, [evidence_sentence(event), *quotes, unquoted(event)]))

"""Renders an event's sources as HTML, escaping all article text."""

from __future__ import annotations

from html import escape

from newsline.delivery.exports.wording import citation, evidence_sentence, line, link, unquoted
from newsline_models.records import Event, Mention


def description(event: Event) -> str:
    return f"<p>{escape(evidence_sentence(event))}</p>{sources(event)}"


def sources(event: Event) -> str:
    quotes = (f"<p>“{escape(line(one.sentence))}”<br>{_cited(one)}</p>" for one in event.mentions)
    return "".join(quotes) + (f"<p>{more}</p>" if (more := unquoted(event)) else "")


def _cited(mention: Mention) -> str:
    label = escape(citation(mention))
    if url := link(mention):
        label = f'<a href="{escape(url)}" rel="noopener noreferrer">{label}</a>'
    return f"<cite>{label}</cite>"

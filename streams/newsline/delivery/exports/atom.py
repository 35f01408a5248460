"""Writes an Atom feed (RFC 4287) of one entity's most recently reported events."""

from __future__ import annotations

from heapq import nlargest
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from newsline.delivery.exports.markup import description
from newsline.delivery.exports.times import EPOCH, date_in_words, last_reported, utc_time
from newsline.delivery.exports.wording import first_link, headline, line
from newsline_models.records import Event, Timeline

MAX_ENTRIES = 100


def write_feed(timeline: Timeline, namespace: str, own_url: str) -> bytes:
    """Feed and entry ids do not depend on `own_url`, so they survive a change of server address."""
    events = nlargest(MAX_ENTRIES, timeline.events, lambda e: (last_reported(e), e.salience, e.id))
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", _urn(f"{namespace}/{timeline.entity.id}"))
    _add(feed, "title", line(timeline.entity.name))
    _add(feed, "updated", (last_reported(events[0]) if events else EPOCH).isoformat())
    _add(SubElement(feed, "author"), "name", "Newsline")
    SubElement(feed, "link", rel="self", href=line(own_url))
    feed.extend([_entry(event) for event in events])
    return bytes(tostring(feed, encoding="utf-8", xml_declaration=True))


def _entry(event: Event) -> Element:
    entry = Element("entry")
    _add(entry, "id", _urn(event.id))
    _add(entry, "title", f"{headline(event)} ({date_in_words(event)})")
    _add(entry, "updated", last_reported(event).isoformat())
    if event.first_reported:
        _add(entry, "published", utc_time(event.first_reported).isoformat())
    _add(entry, "content", description(event)).set("type", "html")
    for term in (event.status, event.type, *(["main"] if event.main else [])):
        SubElement(entry, "category", term=term)
    if url := first_link(event):
        SubElement(entry, "link", rel="alternate", href=url)
    return entry


def _add(parent: Element, tag: str, text: str) -> Element:
    child = SubElement(parent, tag)
    child.text = text
    return child


def _urn(name: str) -> str:
    return uuid5(NAMESPACE_URL, f"newsline:{name}").urn

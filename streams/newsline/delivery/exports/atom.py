"""Writes an Atom feed (RFC 4287) of one entity's most recently reported events."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from heapq import nlargest
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from newsline.delivery.exports.markup import description
from newsline.delivery.exports.times import date_in_words, last_reported
from newsline.delivery.exports.wording import first_link, headline, line
from newsline_models.records import EPOCH, Event, Timeline, utc_time

MAX_ENTRIES = 100


def write_feed(timeline: Timeline, namespace: str, own_url: str) -> bytes:
    """Feed and entry ids do not depend on `own_url`, so they survive a change of server address."""
    events = nlargest(MAX_ENTRIES, timeline.events, lambda e: (last_reported(e), e.salience, e.id))
    name, entries = f"{namespace}/{timeline.entity.id}", [event_entry(e, e.id) for e in events]
    return feed_of(name, timeline.entity.name, map(last_reported, events), own_url, entries)


def feed_of(
    name: str, title: str, times: Iterable[datetime], own_url: str | None, entries: list[Element]
) -> bytes:
    """The id is made from `name`, and the feed was last updated at the latest of `times`."""
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", _urn(name))
    _add(feed, "title", line(title))
    _add(feed, "updated", max(times, default=EPOCH).isoformat())
    _add(SubElement(feed, "author"), "name", "Newsline")
    if own_url:
        SubElement(feed, "link", rel="self", href=line(own_url))
    feed.extend(entries)
    return bytes(tostring(feed, encoding="utf-8", xml_declaration=True))


def event_entry(event: Event, name: str, prefix: str = "") -> Element:
    title = f"{prefix}{headline(event)} ({date_in_words(event)})"
    entry = entry_of(name, title, last_reported(event), description(event), first_link(event))
    if event.first_reported:
        _add(entry, "published", utc_time(event.first_reported).isoformat())
    for term in (event.status, event.type, *(["main"] if event.main else [])):
        SubElement(entry, "category", term=term)
    return entry


def entry_of(name: str, title: str, updated: datetime, html: str, url: str | None) -> Element:
    entry = Element("entry")
    _add(entry, "id", _urn(name))
    _add(entry, "title", title)
    _add(entry, "updated", updated.isoformat())
    _add(entry, "content", html).set("type", "html")
    if url:
        SubElement(entry, "link", rel="alternate", href=url)
    return entry


def _add(parent: Element, tag: str, text: str) -> Element:
    child = SubElement(parent, tag)
    child.text = text
    return child


def _urn(name: str) -> str:
    return uuid5(NAMESPACE_URL, f"newsline:{name}").urn

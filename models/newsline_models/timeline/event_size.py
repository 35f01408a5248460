"""Keeps an event small enough to fit in an update, whatever its articles contain."""

from __future__ import annotations

import msgspec
from msgspec.structs import replace

from newsline_models.records import Event, Mention

EVENT_BYTES = 400_000
CUT_CHARACTERS = 1000


def limit_size(event: Event) -> Event:
    """If the event exceeds EVENT_BYTES, shortens its texts and then drops mentions to fit."""
    if len(msgspec.json.encode(event)) <= EVENT_BYTES:
        return event
    event = replace(
        event,
        trigger=event.trigger[:CUT_CHARACTERS],
        summary=event.summary[:CUT_CHARACTERS],
        mentions=tuple(map(_shortened, event.mentions)),
    )
    while len(event.mentions) > 1 and len(msgspec.json.encode(event)) > EVENT_BYTES:
        event = replace(event, mentions=event.mentions[:-1])
    return event


def _shortened(mention: Mention) -> Mention:
    skipped = max(mention.offset - CUT_CHARACTERS, 0)
    return replace(
        mention,
        title=mention.title[:CUT_CHARACTERS],
        trigger=mention.trigger[:CUT_CHARACTERS],
        date_text=mention.date_text and mention.date_text[:CUT_CHARACTERS],
        sentence=mention.sentence[skipped : mention.offset + CUT_CHARACTERS],
        offset=mention.offset - skipped,
    )

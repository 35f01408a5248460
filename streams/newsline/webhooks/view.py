"""The part of a timeline that a webhook's receiver has: the events at or above its salience.

An update alone cannot tell whether an event has just fallen below the bar or was never above it,
nor what a removed event said. So the view is kept, and moves with the webhook's place.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.store.connection import Store
from newsline.store.webhooks import WebhookEntry, read_view
from newsline.webhooks.journal import updates_before
from newsline_models.records import Event, Update

GIST_CHARACTERS = 240


class Gist(Struct, frozen=True, array_like=True):
    """What a line in a chat says of an event."""

    date: str | None
    status: str
    summary: str

    @classmethod
    def of(cls, event: Event) -> Gist:
        long = len(event.summary) > GIST_CHARACTERS
        return cls(event.date, event.status, event.summary[:GIST_CHARACTERS] + "…" * long)


class _Mark(Struct, frozen=True, array_like=True):
    """The entity's last update that the view holds, and the last that was sent."""

    seen: str | None
    sent: str | None
    whole: bool  # false if the history was cut, so that the receiver may have any event


@dataclass(frozen=True)
class Seen:
    """An update as one webhook sees it.

    `before` has those of its events that were in view. `edits` move the stored view past it.
    """

    update: Update
    before: Mapping[str, Gist]
    edits: Mapping[str, bytes]

    @property
    def is_empty(self) -> bool:
        return not self.update.upserts and not self.update.removes


def groundwork(store: Store, webhook: WebhookEntry, update: Update) -> dict[str, bytes]:
    """Edits that bring the view up to just before the update; most often none.

    The first time, the entity's history is read, as the receiver may hold an earlier snapshot.
    """
    if not _needs_view(webhook):
        return {}
    (stored,) = read_view(store, webhook.id, [_mark_field(update)])
    if stored and json.decode(stored, type=_Mark).seen == update.previous:
        return {}
    edits: dict[str, bytes] = {}
    last, whole = None, True
    for earlier in updates_before(store, update):
        whole, last = whole and earlier.previous == last, earlier.cursor
        edits |= _edits(earlier.removes, earlier.upserts, webhook.min_salience)
    mark = _Mark(update.previous, update.previous, whole and last == update.previous)
    return edits | {_mark_field(update): json.encode(mark)}


def see(store: Store, webhook: WebhookEntry, update: Update) -> Seen:
    """The update's groundwork must have been saved."""
    if not _needs_view(webhook):
        return Seen(update, {}, {})
    bar, ids = webhook.min_salience, [*update.removes, *(event.id for event in update.upserts)]
    stored, *gists = read_view(store, webhook.id, [_mark_field(update), *ids])
    mark = json.decode(stored, type=_Mark) if stored else _Mark(None, update.previous, False)
    before = {i: json.decode(gist, type=Gist) for i, gist in zip(ids, gists, strict=True) if gist}
    low = [event.id for event in update.upserts if event.salience < bar]
    removes = tuple(id_ for id_ in (*update.removes, *low) if id_ in before or not mark.whole)
    upserts = tuple(event for event in update.upserts if event.salience >= bar)
    gone, hidden = set(removes), set(low)
    told = replace(
        update,
        previous=mark.sent,
        upserts=upserts,
        removes=removes,
        replaced={o: new for o, new in update.replaced.items() if o in gone and new not in hidden},
    )
    mark = _Mark(update.cursor, update.cursor if upserts or removes else mark.sent, mark.whole)
    edits = _edits(removes, upserts, bar) | {_mark_field(update): json.encode(mark)}
    return Seen(told, before, edits)


def _needs_view(webhook: WebhookEntry) -> bool:
    return webhook.min_salience > 0 or webhook.format == "slack"


def _edits(removes: Iterable[str], upserts: Iterable[Event], bar: float) -> dict[str, bytes]:
    return dict.fromkeys(removes, b"") | {
        event.id: json.encode(Gist.of(event)) if event.salience >= bar else b"" for event in upserts
    }


def _mark_field(update: Update) -> str:
    return f"@{update.entity}"  # the other fields are event ids

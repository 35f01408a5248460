"""Tracks a webhook's view: the events that pass its filters, which its receiver has.

An update alone does not show whether an event has just stopped passing the filters or never
did, or what a removed event said. So the view is stored, and advances with each delivery.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.delivery.selection import Selection
from newsline.store.connection import Store
from newsline.store.webhooks import WebhookEntry, read_view
from newsline.webhooks.journal import updates_before
from newsline_models.records import Event, Update

GIST_CHARACTERS = 240


class Gist(Struct, frozen=True, array_like=True):
    """The parts of an event that a chat message shows."""

    date: str | None
    status: str
    summary: str

    @classmethod
    def of(cls, event: Event) -> Gist:
        long = len(event.summary) > GIST_CHARACTERS
        return cls(event.date, event.status, event.summary[:GIST_CHARACTERS] + "…" * long)


class _ViewState(Struct, frozen=True, array_like=True):
    """For one entity, the cursors of the last update applied to the view and the last one sent."""

    seen: str | None
    sent: str | None
    whole: bool  # false if old updates were trimmed, so the receiver may have any event


@dataclass(frozen=True)
class Seen:
    """An update, filtered for one webhook.

    `before` holds the previous versions of the affected events that were in the view. `edits` apply
    the update to the stored view.
    """

    update: Update
    before: Mapping[str, Gist]
    edits: Mapping[str, bytes]

    @property
    def is_empty(self) -> bool:
        return not self.update.upserts and not self.update.removes


def groundwork(
    store: Store, webhook: WebhookEntry, selection: Selection, update: Update
) -> dict[str, bytes]:
    """Returns the edits that bring the view up to just before this update; usually none.

    For an entity's first delivery, its stored updates are read to build the view, because the
    receiver may already hold a snapshot of the timeline.
    """
    if not _needs_view(webhook):
        return {}
    (stored,) = read_view(store, webhook.id, [_state_field(update)])
    if stored and json.decode(stored, type=_ViewState).seen == update.previous:
        return {}
    edits: dict[str, bytes] = {}
    last, whole = None, True
    for earlier in updates_before(store, update):
        whole, last = whole and earlier.previous == last, earlier.cursor
        edits |= _edits(earlier.removes, earlier.upserts, selection)
    state = _ViewState(update.previous, update.previous, whole and last == update.previous)
    return edits | {_state_field(update): json.encode(state)}


def see(store: Store, webhook: WebhookEntry, selection: Selection, update: Update) -> Seen:
    """Filters an update for the webhook. Save the edits from `groundwork` first."""
    if not _needs_view(webhook):
        return Seen(update, {}, {})
    ids = [*update.removes, *(event.id for event in update.upserts)]
    stored, *gists = read_view(store, webhook.id, [_state_field(update), *ids])
    state = (
        json.decode(stored, type=_ViewState) if stored else _ViewState(None, update.previous, False)
    )
    before = {i: json.decode(gist, type=Gist) for i, gist in zip(ids, gists, strict=True) if gist}
    failing = [event.id for event in update.upserts if not selection.takes(event)]
    removes = tuple(id_ for id_ in (*update.removes, *failing) if id_ in before or not state.whole)
    upserts = tuple(filter(selection.takes, update.upserts))
    gone, hidden = set(removes), set(failing)
    filtered = replace(
        update,
        previous=state.sent,
        upserts=upserts,
        removes=removes,
        replaced={o: new for o, new in update.replaced.items() if o in gone and new not in hidden},
    )
    state = _ViewState(
        update.cursor, update.cursor if upserts or removes else state.sent, state.whole
    )
    edits = _edits(removes, upserts, selection) | {_state_field(update): json.encode(state)}
    return Seen(filtered, before, edits)


def _needs_view(webhook: WebhookEntry) -> bool:
    filters = webhook.min_salience, webhook.main, webhook.types, webhook.party
    return any(filters) or webhook.format == "slack"


def _edits(
    removes: Iterable[str], upserts: Iterable[Event], selection: Selection
) -> dict[str, bytes]:
    return dict.fromkeys(removes, b"") | {
        event.id: json.encode(Gist.of(event)) if selection.takes(event) else b""
        for event in upserts
    }


def _state_field(update: Update) -> str:
    return f"@{update.entity}"  # the other fields are event ids

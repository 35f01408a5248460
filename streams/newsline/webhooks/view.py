"""Filters updates for one webhook: as alerts, or so that its receiver's copy stays exact.

An update alone does not show whether an event has just stopped passing the filters or never did.
So the webhook has a stored view, of the events that its receiver has.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.delivery import alerts
from newsline.delivery.alerts import Filtered, Notes
from newsline.delivery.selection import Selection
from newsline.store.connection import Store
from newsline.store.history import updates_before
from newsline.store.webhooks import WebhookEntry, read_view
from newsline_models.records import Event, Update


class _ViewState(Struct, frozen=True, array_like=True):
    """For one entity, the cursors of the last update applied to the view and the last one sent."""

    seen: str | None
    sent: str | None
    whole: bool  # false if old updates were trimmed, so the receiver may have any event


def groundwork(store: Store, webhook: WebhookEntry, selection: Selection, update: Update) -> Notes:
    """Returns the notes that bring the view up to just before this update; usually none.

    For an entity's first delivery, its stored updates are read to build the view, because the
    receiver may already hold a snapshot of the timeline.
    """
    if webhook.gets_alerts:
        return alerts.catch_up(store, partial(read_view, store, webhook.id), selection, update)
    if not _has_filters(webhook):
        return {}
    (stored,) = read_view(store, webhook.id, [_state_field(update)])
    if stored and json.decode(stored, type=_ViewState).seen == update.previous:
        return {}
    notes: Notes = {}
    last, whole = None, True
    for earlier in updates_before(store, update):
        whole, last = whole and earlier.previous == last, earlier.cursor
        notes |= _notes(earlier.removes, earlier.upserts, selection)
    state = _ViewState(update.previous, update.previous, whole and last == update.previous)
    return notes | {_state_field(update): json.encode(state)}


def see(store: Store, webhook: WebhookEntry, selection: Selection, update: Update) -> Filtered:
    """Filters an update for the webhook. Save the notes from `groundwork` first."""
    if webhook.gets_alerts:
        return alerts.alert_of(partial(read_view, store, webhook.id), selection, update)
    if not _has_filters(webhook):
        return Filtered(update, {}, {})
    failing = [event.id for event in update.upserts if not selection.takes(event)]
    ids = [*update.removes, *failing]
    stored, *held = read_view(store, webhook.id, [_state_field(update), *ids])
    state = (
        json.decode(stored, type=_ViewState) if stored else _ViewState(None, update.previous, False)
    )
    removes = tuple(id_ for id_, has in zip(ids, held, strict=True) if has or not state.whole)
    upserts = tuple(filter(selection.takes, update.upserts))
    gone, left_out = set(removes), set(failing)
    filtered = replace(
        update,
        previous=state.sent,
        upserts=upserts,
        removes=removes,
        replaced={o: n for o, n in update.replaced.items() if o in gone and n not in left_out},
        corrected=tuple(id_ for id_ in update.corrected if id_ not in left_out),
        withdrawn=tuple(id_ for id_ in update.withdrawn if id_ in gone),
    )
    state = _ViewState(
        update.cursor, update.cursor if upserts or removes else state.sent, state.whole
    )
    notes = _notes(removes, upserts, selection) | {_state_field(update): json.encode(state)}
    return Filtered(filtered, {}, notes)


def _has_filters(webhook: WebhookEntry) -> bool:
    return any((webhook.min_salience, webhook.main, webhook.types, webhook.party))


def _notes(removes: Iterable[str], upserts: Iterable[Event], selection: Selection) -> Notes:
    return dict.fromkeys(removes, b"") | {e.id: b"1" * selection.takes(e) for e in upserts}


def _state_field(update: Update) -> str:
    return f"@{update.entity}"  # the other fields are event ids

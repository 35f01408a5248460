"""Hiding, starring and correcting events, and undoing that."""

from __future__ import annotations

import msgspec
from fastapi import APIRouter, HTTPException, Response
from msgspec import UNSET, UnsetType

from newsline.broker.topics import Topics
from newsline.delivery.lookup import entity_ids
from newsline.edits import making
from newsline.store.rows import stored_event
from newsline.web.backend import Backend, Shared
from newsline.web.replies import Body, answers, decoded, reply, takes
from newsline_models.records import Event, EventType

WAIT_SECONDS = 5.0

router = APIRouter(prefix="/v1/entities", tags=["edits"])


class EventEdit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The fields to change. Null undoes a field's edit. `date` may also be "undated"."""

    hidden: bool | UnsetType | None = UNSET
    starred: bool | UnsetType | None = UNSET
    date: str | UnsetType | None = UNSET
    type: EventType | UnsetType | None = UNSET
    summary: str | UnsetType | None = UNSET


class EditOutcome(msgspec.Struct, frozen=True):
    """If not yet `applied`, Kafka has the edit, and a worker applies it later.

    `event` is the event as it is now, or null if an update has replaced it in the meantime.
    """

    applied: bool
    event: Event | None


class EditedEvents(msgspec.Struct, frozen=True):
    events: list[Event]


@router.get("/{entity_id}/edits", responses=answers(EditedEvents))
def list_edits(entity_id: str, backend: Shared) -> Response:
    """The timeline's hidden, starred and corrected events."""
    (entity,) = entity_ids(backend.store, [entity_id])
    return reply(EditedEvents(making.edited_events(backend.store, entity)))


@router.patch(
    "/{entity_id}/events/{event_id}",
    responses=answers(EditOutcome, 200, 202),
    openapi_extra=takes(EventEdit),
)
def edit_event(entity_id: str, event_id: str, body: Body, backend: Shared) -> Response:
    """Edits an event on every timeline that has it."""
    wanted = msgspec.to_builtins(decoded(body, EventEdit))
    return _edit(backend, entity_id, event_id, making.checked_values(wanted))


@router.delete("/{entity_id}/events/{event_id}/edits", responses=answers(EditOutcome, 200, 202))
def undo_edits(entity_id: str, event_id: str, backend: Shared) -> Response:
    """Undoes all the edits of an event."""
    return _edit(backend, entity_id, event_id, dict.fromkeys(making.FIELDS))


def _edit(backend: Backend, name: str, event: str, values: making.Values) -> Response:
    store = backend.store
    (entity,) = entity_ids(store, [name])
    try:
        edits = making.edits_for(store, entity, event, values)
    except making.UnknownEvent as error:
        raise HTTPException(404, str(error)) from error
    with backend.sender() as sender:
        making.send_edits(sender, Topics(store.keys.namespace), edits)
    is_applied = making.wait_for_edits(store, entity, edits, WAIT_SECONDS)
    now = stored_event(store, entity, event)
    return reply(EditOutcome(is_applied, now), 200 if is_applied else 202)

"""Updates as server-sent events."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import APIRouter, Header, Query
from fastapi.responses import StreamingResponse

from newsline.delivery.lookup import entity_ids
from newsline.store.subscription import latest_cursor
from newsline.web.backend import Backend, Shared
from newsline.web.replies import schema_of
from newsline_models.errors import InputError
from newsline_models.records import Update

HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # or a proxy would buffer it
STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": (
            f"Each `update` event holds a {schema_of(Update)['$ref']}, and its id is the cursor to "
            "resume from. A `reset` event means that the cursor is unknown or too old: read the "
            "timeline again."
        )
    }
}

Cursor = Annotated[str | None, Query(description="Where to start. By default, from now.")]
LastEventId = Annotated[str | None, Header(description="Overrides `cursor`.")]

router = APIRouter(prefix="/v1", tags=["updates"])


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.get("/entities/{entity_id}/updates", response_class=EventStream, responses=STREAM)
def follow_entity(
    entity_id: str, backend: Shared, cursor: Cursor = None, last_event_id: LastEventId = None
) -> EventStream:
    """One timeline's updates. The entity need not have events yet."""
    (entity,) = entity_ids(backend.store, [entity_id])
    if not entity:
        raise InputError(f"{entity_id[:200]!r} is not a name: it has no letter or digit.")
    return _stream(backend, entity, last_event_id or cursor)


@router.get("/updates", response_class=EventStream, responses=STREAM)
def follow_all(
    backend: Shared, cursor: Cursor = None, last_event_id: LastEventId = None
) -> EventStream:
    """Every timeline's updates.

    Resume with this stream's event ids, which are not the same as the cursors inside the updates.
    """
    return _stream(backend, None, last_event_id or cursor)


def _stream(backend: Backend, entity: str | None, cursor: str | None) -> EventStream:
    start = cursor or latest_cursor(backend.store, entity)
    return EventStream(backend.relay.stream(entity, start, is_new=not cursor), headers=HEADERS)

"""Updates as server-sent events."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query
from fastapi.responses import StreamingResponse

from newsline.delivery.following import moved
from newsline.delivery.lookup import entity_ids
from newsline.delivery.naming import checked_name
from newsline.errors import ServerError
from newsline.store.subscription import latest_cursor
from newsline.web.backend import Backend, Shared
from newsline.web.relay import KEEP_ALIVE, reset_frame
from newsline.web.replies import schema_of
from newsline_models.records import Update

HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # or a proxy would buffer it
STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": (
            f"Each `update` event holds a {schema_of(Update)['$ref']}, and its id is the cursor to "
            "resume from. A `reset` event means that the cursor is unknown or too old, or that "
            "the timeline was joined to another: read the timeline again."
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
    (entity,) = entity_ids(backend.store, [checked_name(entity_id)])
    given = last_event_id or cursor
    start = given or latest_cursor(backend.store, entity)
    frames = _following(backend, entity_id, entity, start, is_new=not given)
    return EventStream(frames, headers=HEADERS)


@router.get("/updates", response_class=EventStream, responses=STREAM)
def follow_all(
    backend: Shared, cursor: Cursor = None, last_event_id: LastEventId = None
) -> EventStream:
    """Every timeline's updates.

    Resume with this stream's event ids, which are not the same as the cursors inside the updates.
    """
    given = last_event_id or cursor
    start = given or latest_cursor(backend.store, None)
    return EventStream(backend.relay.stream(None, start, is_new=not given), headers=HEADERS)


async def _following(
    backend: Backend, name: str, entity: str, cursor: str, *, is_new: bool
) -> AsyncIterator[bytes]:
    """Whenever the stream is idle, checks whether the name has come to mean another timeline."""
    while True:
        async with aclosing(backend.relay.stream(entity, cursor, is_new=is_new)) as stream:
            async for frames in stream:
                yield frames
                if frames == KEEP_ALIVE and (
                    joined := await asyncio.to_thread(_joined_timeline, backend, name, entity)
                ):
                    break
            else:
                return
        (entity, cursor), is_new = joined, False
        yield reset_frame(entity, cursor)


def _joined_timeline(backend: Backend, name: str, entity: str) -> tuple[str, str] | None:
    """Returns the id and latest cursor of the timeline that has taken this one's place, if any."""
    with suppress(ServerError):
        if new := moved(backend.store, {entity: name}).get(entity):
            return new, latest_cursor(backend.store, new)
    return None

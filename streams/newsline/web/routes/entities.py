"""Entities, their timelines, and the mentions of an event."""

from __future__ import annotations

from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Query, Response

from newsline.delivery.lookup import entity_ids, find_excerpt, stored_names
from newsline.delivery.reading import Excerpt
from newsline.delivery.search import close_text
from newsline.delivery.selection import Selection
from newsline.store.entities import KnownEntity
from newsline.store.rows import event_mentions
from newsline.store.watchlist import read_watchlist
from newsline.web.backend import Backend, Shared
from newsline.web.replies import NoTimeline, answers, reply
from newsline_models.records import Entity, Event, EventType, Kind, Mention, Status

MAX_LIMIT = 5000

Limit = Annotated[int, Query(ge=1, description=f"More than {MAX_LIMIT} counts as {MAX_LIMIT}.")]
Page = Annotated[str | None, Query(description="The previous response's `next_page`.")]
Offset = Annotated[
    int, Query(ge=0, alias="page", description="The previous response's `next_page`.")
]
PERIOD = "YYYY, YYYY-MM or YYYY-MM-DD, inclusive. Leaves out undated events."
TOP = "Only this many events: the most salient of those that pass the other filters."
WITH = "The name, alias, ticker or id of another entity that takes part."
TEXT = 'Words to find in the summary or the sources. It takes OR, -word and "a phrase".'
ORDER = "Which events come first. The undated come last in either order."
STARRED = "Only the starred events."

router = APIRouter(prefix="/v1/entities", tags=["timelines"])


class EntityPage(msgspec.Struct, frozen=True, omit_defaults=True):
    entities: list[KnownEntity]
    total: int
    next_page: str | None = None


class TimelinePage(msgspec.Struct, frozen=True, omit_defaults=True):
    """One page of a timeline. `total` counts all the events that pass the filters."""

    entity: Entity
    events: list[Event]
    cursor: str | None
    total: int
    next_page: str | None = None


class MentionPage(msgspec.Struct, frozen=True, omit_defaults=True):
    mentions: list[Mention]
    total: int
    next_page: str | None = None


def _selection(
    backend: Shared,
    start: Annotated[str | None, Query(alias="from", description=PERIOD)] = None,
    end: Annotated[str | None, Query(alias="to", description=PERIOD)] = None,
    status: Annotated[list[Status] | None, Query()] = None,
    min_salience: Annotated[float, Query(ge=0, le=1)] = 0,
    text: Annotated[str, Query(description=TEXT)] = "",
    starred: Annotated[bool, Query(description=STARRED)] = False,
    main: Annotated[bool, Query(description="Only the main events.")] = False,
    top: Annotated[int | None, Query(ge=1, description=TOP)] = None,
    types: Annotated[list[EventType] | None, Query(alias="type")] = None,
    party: Annotated[str, Query(alias="with", description=WITH)] = "",
) -> Selection:
    return Selection(
        start=start,
        end=end,
        statuses=status or (),
        min_salience=min_salience,
        text=text,
        main=main,
        starred=starred,
        top=top,
        types=types or (),
        parties=stored_names(backend.store).party_ids(party) if party else (),
    )


Selected = Annotated[Selection, Depends(_selection)]


def excerpt_of(
    entity_id: str,
    backend: Backend,
    selection: Selection,
    limit: int | None = None,
    page: str | None = None,
    *,
    newest_first: bool = False,
) -> Excerpt:
    store = backend.store
    found = find_excerpt(store, entity_id, selection, limit, page, newest_first=newest_first)
    if found is None:
        close = backend.index().close_names(typed := entity_id[:200])
        raise NoTimeline(f"There is no timeline for {typed!r}.{close_text(close)}", close)
    return found


@router.get("", responses=answers(EntityPage))
def search_entities(
    backend: Shared,
    q: str = "",
    kind: Annotated[list[Kind] | None, Query()] = None,
    limit: Limit = 100,
    start: Offset = 0,
) -> Response:
    """Finds entities whose name, alias or ticker contains `q`: exact matches, then the busiest.

    If there are none, it finds those that match but for one typo.
    """
    index = backend.index().watching(read_watchlist(backend.store).watches)
    end = start + min(limit, MAX_LIMIT)
    found, total = index.search(q, kind or (), start, end)
    return reply(EntityPage(found, total, str(end) if end < total else None))


@router.get("/{entity_id}/timeline", responses=answers(TimelinePage))
def read_timeline(
    entity_id: str,
    backend: Shared,
    selection: Selected,
    limit: Limit = 500,
    page: Page = None,
    order: Annotated[Literal["oldest", "newest"], Query(description=ORDER)] = "oldest",
) -> Response:
    """Returns a timeline, given an entity's id, name, alias or ticker.

    To keep it current, follow the updates from the first page's cursor.
    """
    limit = min(limit, MAX_LIMIT)
    found = excerpt_of(entity_id, backend, selection, limit, page, newest_first=order == "newest")
    entity, events, cursor = found.timeline.entity, found.timeline.events, found.timeline.cursor
    return reply(TimelinePage(entity, list(events), cursor, found.total, found.next_page))


@router.get("/{entity_id}/events/{event_id}/mentions", responses=answers(MentionPage))
def read_mentions(
    entity_id: str, event_id: str, backend: Shared, limit: Limit = 100, start: Offset = 0
) -> Response:
    """All the mentions of an event, the earliest published first."""
    (entity,) = entity_ids(backend.store, [entity_id])
    if (found := event_mentions(backend.store, entity, event_id)) is None:
        raise HTTPException(404, "That timeline has no such event. An update may have replaced it.")
    end = start + min(limit, MAX_LIMIT)
    return reply(MentionPage(found[start:end], len(found), str(end) if end < len(found) else None))

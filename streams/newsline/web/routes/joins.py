"""Listing and accepting suggested joins."""

from __future__ import annotations

from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Response

from newsline.delivery.lookup import WatchedEntity, entity_ids, watched_entities
from newsline.watching.changes import edit_watchlist
from newsline.watching.joins import SuggestedJoin, entity_to_join, join, still_open
from newsline.web.backend import Shared
from newsline.web.replies import Body, answers, decoded, reply, takes
from newsline.web.routes.entities import MAX_LIMIT, Limit, Offset

router = APIRouter(prefix="/v1/joins", tags=["watchlist"])


class JoinPage(msgspec.Struct, frozen=True, omit_defaults=True):
    joins: list[SuggestedJoin]
    total: int
    next_page: str | None = None


class NewJoin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The ids or names of two timelines. The events of `alias` move to `entity`."""

    entity: str
    alias: str


@router.get("", responses=answers(JoinPage))
def list_suggested_joins(
    backend: Shared,
    entity: Annotated[str, Query(description="Only the joins of this name or id.")] = "",
    limit: Limit = 100,
    start: Offset = 0,
) -> Response:
    """Pairs of timelines that are probably about one entity."""
    (id_,) = entity_ids(backend.store, [entity]) if entity else (None,)
    found = still_open(backend.store, backend.joins.of(id_))
    end = start + min(limit, MAX_LIMIT)
    return reply(JoinPage(found[start:end], len(found), str(end) if end < len(found) else None))


@router.post("", responses=answers(WatchedEntity), openapi_extra=takes(NewJoin))
def join_timelines(body: Body, backend: Shared) -> Response:
    """Puts `entity` on the watchlist, with the names of `alias` as its aliases."""
    wanted = decoded(body, NewJoin)
    entity, alias = (entity_to_join(backend.store, one) for one in (wanted.entity, wanted.alias))
    with backend.broker() as broker:
        watch = edit_watchlist(backend.store, broker, lambda draft: join(draft, entity, alias))
    return reply(watched_entities(backend.store, [watch])[0])

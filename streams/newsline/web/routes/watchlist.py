"""Listing and editing the watchlist."""

from __future__ import annotations

import msgspec
from fastapi import APIRouter, HTTPException, Response

from newsline.delivery.lookup import WatchedEntity, watched_entities
from newsline.store.watchlist import read_watchlist
from newsline.watching.changes import edit_watchlist
from newsline.web.backend import Shared
from newsline.web.replies import Body, answers, decoded, reply, takes
from newsline_models.errors import InputError
from newsline_models.link import Watch

router = APIRouter(prefix="/v1/watchlist", tags=["watchlist"])


class WatchedList(msgspec.Struct, frozen=True):
    """If `only` is true, only the watched names have timelines."""

    watchlist: list[WatchedEntity]
    only: bool


@router.get("", responses=answers(WatchedList))
def list_watched(backend: Shared) -> Response:
    watchlist = read_watchlist(backend.store)
    return reply(WatchedList(watched_entities(backend.store, watchlist.watches), watchlist.only))


@router.post("", responses=answers(WatchedEntity), openapi_extra=takes(Watch))
def watch_name(body: Body, backend: Shared) -> Response:
    """Watches a name or phrase, or adds aliases. Its earlier events then arrive as updates."""
    new = decoded(body, Watch)
    with backend.broker() as broker:
        watch = edit_watchlist(backend.store, broker, lambda one: one.add(new.name, new.aliases))
    return reply(watched_entities(backend.store, [watch])[0])


@router.delete("/{name}", status_code=204)
def unwatch_name(name: str, backend: Shared) -> Response:
    """Given a name or its id, stops watching it. Given an alias, removes only the alias."""
    try:
        with backend.broker() as broker:
            edit_watchlist(backend.store, broker, lambda draft: draft.remove(name[:200]))
    except InputError as error:
        raise HTTPException(404, str(error)) from error
    return Response(status_code=204)

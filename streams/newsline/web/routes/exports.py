"""A timeline as a file to download, and as an Atom feed."""

from __future__ import annotations

import re
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response

from newsline.delivery.exports import FILE_TYPES, Form, export
from newsline.delivery.exports.atom import write_feed
from newsline.delivery.exports.mentions import completed_from_store
from newsline.web.backend import Shared
from newsline.web.replies import tagged
from newsline.web.routes.entities import Selected, excerpt_of

ATOM = "application/atom+xml"
FILE_NAME_CHARACTERS = 50  # even at four bytes each, within a file name's limit of 255
FILES: dict[int | str, dict[str, Any]] = {
    200: {"content": {kind.media_type: {} for kind in FILE_TYPES.values()}}
}
FEED: dict[int | str, dict[str, Any]] = {
    200: {"content": {ATOM: {}}},
    304: {"description": "The feed still has the ETag that was given."},
}

router = APIRouter(prefix="/v1/entities", tags=["exports"])


@router.get("/{entity_id}/export", response_class=Response, responses=FILES)
def export_timeline(
    entity_id: str,
    backend: Shared,
    selection: Selected,
    form: Annotated[Form, Query(alias="format")] = "json",
) -> Response:
    """The whole timeline, as `newsline timeline --format` prints it."""
    timeline, kind = excerpt_of(entity_id, backend, selection).timeline, FILE_TYPES[form]
    if form == "semeval":
        timeline = completed_from_store(timeline, backend.store)
    headers = {"Content-Disposition": _attachment(timeline.entity.id, kind.suffix)}
    return Response(export([timeline], form), headers=headers, media_type=kind.media_type)


@router.get("/{entity_id}/atom", response_class=Response, responses=FEED)
def read_feed(
    entity_id: str,
    request: Request,
    backend: Shared,
    selection: Selected,
) -> Response:
    """The most recently reported events, for a feed reader."""
    timeline = excerpt_of(entity_id, backend, selection).timeline
    path = f"{router.prefix}/{quote(timeline.entity.id)}/atom"
    own_url = request.base_url.replace(path=path, query=str(request.query_params))
    feed = write_feed(timeline, backend.store.keys.namespace, str(own_url))
    return tagged(request, feed, ATOM)


def _attachment(entity: str, suffix: str) -> str:
    """Builds Content-Disposition (RFC 6266): an ASCII file name, plus a UTF-8 one if needed."""
    name = entity[:FILE_NAME_CHARACTERS]
    plain = "-".join(re.findall(r"[a-z0-9]+", name)) or "timeline"
    full = "" if plain == name else f"; filename*=UTF-8''{quote(name, safe='')}{suffix}"
    return f'attachment; filename="{plain}{suffix}"{full}'

"""Listing, adding and removing feeds."""

from __future__ import annotations

import msgspec
from fastapi import APIRouter, HTTPException, Response

from newsline.feeds import catalog
from newsline.store.feeds import FeedHealth
from newsline.web.backend import Shared
from newsline.web.replies import Body, answers, decoded, reply, takes
from newsline_models.errors import InputError

router = APIRouter(prefix="/v1/feeds", tags=["feeds"])


class NewFeed(msgspec.Struct, frozen=True):
    """The address of a feed, or of a site that has one. It must be public."""

    url: str


class FeedList(msgspec.Struct, frozen=True):
    feeds: list[FeedHealth]


@router.get("", responses=answers(FeedList))
def list_feeds(backend: Shared) -> Response:
    return reply(FeedList(catalog.list_feeds(backend.store)))


@router.post("", responses=answers(catalog.Added, 200, 201), openapi_extra=takes(NewFeed))
def add_feed(body: Body, backend: Shared) -> Response:
    """A feed on a private network can only be added from the command line."""
    url = decoded(body, NewFeed).url
    with backend.configuring() as store:
        added = catalog.add_feed(store, url, trusted=False, resolver=backend.resolver)
    return reply(added, 201 if added.new else 200)


@router.delete("/{feed_id}", status_code=204)
def remove_feed(feed_id: str, backend: Shared) -> Response:
    """Stops polling the feed. Its articles are kept."""
    try:
        with backend.configuring() as store:
            catalog.remove_feed(store, feed_id)
    except InputError as error:
        raise HTTPException(404, str(error)) from error
    return Response(status_code=204)

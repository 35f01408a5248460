"""Listing, adding and removing webhooks."""

from __future__ import annotations

from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Response

from newsline.store.webhooks import WebhookFormat, WebhookHealth, health
from newsline.web.backend import Shared
from newsline.web.replies import Body, answers, decoded, reply, takes
from newsline.webhooks import catalog
from newsline_models.errors import InputError
from newsline_models.records import EventType

router = APIRouter(prefix="/v1/webhooks", tags=["webhooks"])


# Unknown fields are refused, or a misspelt filter would create a webhook for all updates.
class NewWebhook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The address must be public.

    Without `entities`, all entities' updates are sent. Without `secret`, one is generated.
    `main`, `type` and `with` filter the events as they do in a timeline. `watchlist` adds the
    watched names to `entities`. With `once`, each happening is announced once.
    """

    url: str
    entities: tuple[str, ...] = ()
    min_salience: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    format: WebhookFormat = "json"
    secret: str | None = None
    main: bool = False
    type: EventType | tuple[EventType, ...] = ()
    party: str | None = msgspec.field(default=None, name="with")
    watchlist: bool = False
    once: bool = False


class WebhookList(msgspec.Struct, frozen=True):
    webhooks: list[WebhookHealth]


@router.get("", responses=answers(WebhookList))
def list_webhooks(backend: Shared) -> Response:
    return reply(WebhookList(health(backend.store)))


@router.post("", responses=answers(catalog.AddedWebhook, 200, 201), openapi_extra=takes(NewWebhook))
def add_webhook(body: Body, backend: Shared) -> Response:
    """A webhook on a private network can only be added from the command line."""
    wanted = decoded(body, NewWebhook)
    with backend.configuring() as store:
        added = catalog.add_webhook(
            store,
            wanted.url,
            trusted=False,
            entities=wanted.entities,
            min_salience=wanted.min_salience,
            main=wanted.main,
            types=[wanted.type] if isinstance(wanted.type, str) else wanted.type,
            party=wanted.party,
            watchlist=wanted.watchlist,
            once=wanted.once,
            form=wanted.format,
            secret=wanted.secret,
            resolver=backend.resolver,
        )
    return reply(added, 201 if added.new else 200, {"Cache-Control": "no-store"})


@router.delete("/{webhook_id}", status_code=204)
def remove_webhook(webhook_id: str, backend: Shared) -> Response:
    """Removes the webhook. Updates that are still waiting for it are dropped."""
    try:
        with backend.configuring() as store:
            catalog.remove_webhook(store, webhook_id)
    except InputError as error:
        raise HTTPException(404, str(error)) from error
    return Response(status_code=204)

"""Listing, adding, sending and removing digests."""

from __future__ import annotations

from collections.abc import Callable

import msgspec
from fastapi import APIRouter, HTTPException, Response

from newsline.digests import catalog
from newsline.store.connection import Store
from newsline.store.digests import DigestHealth, health
from newsline.store.webhooks import WebhookFormat
from newsline.web.backend import Shared
from newsline.web.replies import Body, answers, decoded, reply, takes
from newsline_models.errors import InputError
from newsline_models.records import EventType

router = APIRouter(prefix="/v1/digests", tags=["digests"])


class NewDigest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`to` is a webhook's public address, or one or more mail addresses.

    `at` is a time of day in `time_zone`. With `weekday`, the digest is weekly. The filters are the
    brief's.
    """

    to: str | tuple[str, ...]
    at: str
    time_zone: str
    weekday: str | None = None
    entities: tuple[str, ...] = ()
    type: EventType | tuple[EventType, ...] = ()
    party: str | None = msgspec.field(default=None, name="with")
    text: str = ""
    format: WebhookFormat | None = None
    secret: str | None = None


class DigestList(msgspec.Struct, frozen=True):
    digests: list[DigestHealth]


@router.get("", responses=answers(DigestList))
def list_digests(backend: Shared) -> Response:
    return reply(DigestList(health(backend.store)))


@router.post("", responses=answers(catalog.AddedDigest, 200, 201), openapi_extra=takes(NewDigest))
def add_digest(body: Body, backend: Shared) -> Response:
    wanted = decoded(body, NewDigest)
    with backend.configuring() as store:
        added = catalog.add_digest(
            store,
            [wanted.to] if isinstance(wanted.to, str) else wanted.to,
            trusted=False,
            at=wanted.at,
            zone=wanted.time_zone,
            weekday=wanted.weekday,
            entities=wanted.entities,
            types=[wanted.type] if isinstance(wanted.type, str) else wanted.type,
            party=wanted.party,
            text=wanted.text,
            form=wanted.format,
            secret=wanted.secret,
            resolver=backend.resolver,
        )
    return reply(added, 201 if added.new else 200, {"Cache-Control": "no-store"})


@router.post("/{digest_id}/send", status_code=204)
def send_digest(digest_id: str, backend: Shared) -> Response:
    """Has the digest sent within seconds. Its health shows the outcome."""
    return _change(catalog.make_due, backend.store, digest_id)


@router.delete("/{digest_id}", status_code=204)
def remove_digest(digest_id: str, backend: Shared) -> Response:
    with backend.configuring() as store:
        return _change(catalog.remove_digest, store, digest_id)


def _change(change: Callable[[Store, str], None], store: Store, id_: str) -> Response:
    try:
        change(store, id_)
    except InputError as error:
        raise HTTPException(404, str(error)) from error
    return Response(status_code=204)

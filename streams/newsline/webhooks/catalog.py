"""Adds and removes webhooks.

The functions block, and raise InputError for mistakes that the user must fix. A URL may contain a
secret, so messages quote only its origin. A `trusted` URL comes from the operator and may be
private. Any other must resolve to a public address, both when it is added and at every delivery.
"""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from httpx import URL
from msgspec.structs import replace

from newsline.delivery.lookup import entity_ids
from newsline.delivery.selection import Selection
from newsline.outbound.errors import FetchError
from newsline.outbound.guard import Resolver, checked_addresses, system_resolver
from newsline.outbound.urls import origin, web_url
from newsline.store import webhooks
from newsline.store.connection import Store
from newsline.store.webhooks import WebhookEntry, WebhookFormat
from newsline.webhooks.signing import checked_secret, new_secret
from newsline_models.errors import InputError

LOOKUP_SECONDS = 10
MAX_ENTITIES = 1000
MAX_ID_CHARACTERS = 500


@dataclass(frozen=True, kw_only=True)
class AddedWebhook:
    """`secret` is set only if it has just been generated. It is never shown again."""

    id: str
    origin: str
    entities: tuple[str, ...]
    new: bool
    secret: str | None = field(repr=False)


def add_webhook(
    store: Store,
    address: str,
    *,
    trusted: bool,
    entities: Sequence[str] = (),
    min_salience: float = 0.0,
    main: bool = False,
    types: Sequence[str] = (),
    party: str | None = None,
    watchlist: bool = False,
    once: bool = False,
    form: WebhookFormat = "json",
    secret: str | None = None,
    resolver: Resolver = system_resolver,
) -> AddedWebhook:
    """Adds a webhook, unless an identical one exists.

    If the existing one is waiting to retry after a failure, it is retried at once.
    """
    url = _url(address)
    if not 0 <= min_salience <= 1:
        raise InputError("The minimum salience must be a number from 0 to 1.")
    entry = WebhookEntry(
        id=secrets.token_hex(6),  # random: a hash of the URL would let others check a guess
        address=str(url),
        origin=origin(url),
        secret=new_secret() if secret is None else checked_secret(secret),
        format=form,
        entities=_entities(store, entities),
        min_salience=min_salience,
        main=main,
        types=tuple(sorted(set(Selection(types=types).types))),
        party=None if party is None else _entities(store, [party])[0],
        watchlist=watchlist,
        once=once and form != "slack",
        trusted_host=url.host if trusted else None,
    )
    checked_url(address, trusted=trusted, resolver=resolver)  # last, as it may wait for DNS
    existing = next(
        (known for known in webhooks.entries(store) if _is_duplicate(known, entry)), None
    )
    if (
        existing
        and secret is not None
        and not secrets.compare_digest(existing.secret, entry.secret)
    ):
        raise InputError(
            f"This webhook exists as {existing.id}, with another secret. Remove it first."
        )
    entry = existing or entry
    webhooks.add(store, entry)
    return AddedWebhook(
        id=entry.id,
        origin=entry.origin,
        entities=entry.entities,
        new=existing is None,
        secret=entry.secret if existing is None and secret is None else None,
    )


def remove_webhook(store: Store, name: str) -> WebhookEntry:
    """`name` is an id, or the whole address."""
    name = str(_url(name)) if "://" in name else name.strip()
    matches = [entry for entry in webhooks.entries(store) if name in (entry.id, entry.address)]
    if not matches:
        raise InputError("There is no such webhook. `newsline webhook list` shows their ids.")
    if len(matches) > 1:
        ids = ", ".join(sorted(entry.id for entry in matches))
        raise InputError(f"Several webhooks have that address. Name one by id: {ids}")
    webhooks.remove(store, matches[0].id)
    return matches[0]


def checked_url(address: str, *, trusted: bool, resolver: Resolver) -> URL:
    url = _url(address)
    if not trusted:
        asyncio.run(_require_public(url, resolver))
    return url


def _url(address: str) -> URL:
    try:
        return web_url(address)
    except FetchError:
        raise InputError("A webhook needs a whole address, with https:// or http://.") from None


def _entities(store: Store, names: Sequence[str]) -> tuple[str, ...]:
    if len(names) > MAX_ENTITIES:
        raise InputError(
            f"A webhook can name at most {MAX_ENTITIES:,} entities. Name none to receive all."
        )
    ids = entity_ids(store, names)
    for name, id_ in zip(names, ids, strict=True):
        if not 0 < len(id_) <= MAX_ID_CHARACTERS:
            raise InputError(f"{name[:80]!r} is not a name.")
    return tuple(sorted(set(ids)))


def _is_duplicate(known: WebhookEntry, entry: WebhookEntry) -> bool:
    return replace(known, id=entry.id, secret=entry.secret) == entry


async def _require_public(url: URL, resolver: Resolver) -> None:
    try:
        async with asyncio.timeout(LOOKUP_SECONDS):
            await checked_addresses(url, None, resolver)
    except (FetchError, TimeoutError) as error:
        reason = str(error) or "its name cannot be looked up now"
        raise InputError(f"Cannot add a webhook at {origin(url)}: {reason}.") from error

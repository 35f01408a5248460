"""Adds and removes digests. The functions raise InputError for mistakes that the user must fix."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from msgspec.structs import replace

from newsline.delivery.brief.query import Query
from newsline.digests.mail import checked_addresses
from newsline.digests.schedule import checked_clock, checked_weekday, first_state
from newsline.outbound.guard import Resolver, system_resolver
from newsline.outbound.urls import origin
from newsline.store import digests
from newsline.store.connection import Store
from newsline.store.digests import DigestEntry, DigestSettings, DigestState
from newsline.store.webhooks import WebhookFormat
from newsline.webhooks.catalog import checked_url
from newsline.webhooks.signing import checked_secret, new_secret
from newsline_models.errors import InputError
from newsline_models.records import utc_text


@dataclass(frozen=True, kw_only=True)
class AddedDigest:
    """`secret` is set only if it has just been generated for a webhook. It is never shown again."""

    id: str
    to: tuple[str, ...]
    due: str
    new: bool
    secret: str | None = field(repr=False)


def add_digest(
    store: Store,
    to: Sequence[str],
    *,
    trusted: bool,
    at: str,
    zone: str,
    weekday: str | None = None,
    entities: Sequence[str] = (),
    types: Sequence[str] = (),
    party: str | None = None,
    text: str = "",
    form: WebhookFormat | None = None,
    secret: str | None = None,
    resolver: Resolver = system_resolver,
) -> AddedDigest:
    """`to` is one webhook's address, or mail addresses. An identical digest is not added twice."""
    query = Query.parse(entities, types=types, party=party, text=text, zone=zone)
    is_webhook = any("://" in one for one in to)
    if is_webhook and len(to) > 1:
        raise InputError("A digest goes to one webhook, or to mail addresses. Add one for each.")
    if form and not is_webhook:
        raise InputError("Only a digest for a webhook has a choice of format.")
    url = checked_url(to[0], trusted=trusted, resolver=resolver) if is_webhook else None
    settings = DigestSettings(
        id=secrets.token_hex(6),
        to=(origin(url),) if url else checked_addresses(to),
        format=(form or "json") if url else "mail",
        at=checked_clock(at),
        time_zone=str(query.zone),
        weekday=None if weekday is None else checked_weekday(weekday),
        entities=tuple(sorted(set(entities))),
        types=tuple(sorted(set(types))),
        party=party,
        text=text,
    )
    entry = DigestEntry(settings=settings)
    if url:
        key = new_secret() if secret is None else checked_secret(secret)
        entry = replace(
            entry, address=str(url), secret=key, trusted_host=url.host if trusted else None
        )
    for id_, (known, state) in digests.read_all(store).items():
        if (known.address, known.settings) == (entry.address, replace(settings, id=id_)):
            if (
                url
                and secret is not None
                and not secrets.compare_digest(known.secret, entry.secret)
            ):
                raise InputError(
                    f"This digest exists as {id_}, with another secret. Remove it first."
                )
            return AddedDigest(id=id_, to=settings.to, due=state.due, new=False, secret=None)
    state = first_state(settings, datetime.now(UTC))
    digests.add(store, entry, state)
    shown = entry.secret if url and secret is None else None
    return AddedDigest(id=settings.id, to=settings.to, due=state.due, new=True, secret=shown)


def remove_digest(store: Store, id_: str) -> None:
    state_of(store, id_)
    digests.remove(store, id_)


def make_due(store: Store, id_: str) -> None:
    """Has a digest sent now. The next one follows at its usual time."""
    state = state_of(store, id_)
    due = min(state.due, utc_text(datetime.now(UTC)))
    digests.save(store, id_, replace(state, due=due, next_try=None))


def state_of(store: Store, id_: str) -> DigestState:
    if (found := digests.read_all(store).get(id_)) is None:
        raise InputError("There is no such digest. `newsline digest list` shows their ids.")
    return found[1]

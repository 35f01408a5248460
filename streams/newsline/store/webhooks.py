"""The webhooks, their progress and health, and the leases by which servers share them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct, field, json

from newsline.store.connection import Argument, Store
from newsline.store.feeds import timestamp
from newsline.store.journal import journal_end, oldest_time_after

WebhookFormat = Literal["json", "slack"]
LOST_PLACE = "0-1"  # no journal has this position


class WebhookEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the user added. `address` is as secret as `secret`."""

    id: str
    address: str
    origin: str
    secret: str
    format: WebhookFormat = "json"
    entities: tuple[str, ...] = ()
    min_salience: float = 0.0
    trusted_host: str | None = None
    main: bool = False
    types: tuple[str, ...] = ()
    party: str | None = None
    watchlist: bool = False
    once: bool = False

    @property
    def gets_alerts(self) -> bool:
        return self.once or self.format == "slack"

    def __repr__(self) -> str:
        return f"<webhook {self.id}>"


class WebhookState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How far delivery has come. Only the holder of the lease writes it."""

    place: str  # the journal position up to which delivery is done
    reset: str | None = None  # a lost position that the receiver has not been notified of yet
    delivered: int = 0
    last_success: str | None = None
    last_error: str | None = None
    last_error_at: str | None = None
    failures: int = 0
    refusals: int = 0  # how often the receiver has refused the update after `place`
    resets: int = 0
    last_reset: str | None = None


class WebhookHealth(Struct, frozen=True, kw_only=True):
    """A webhook as users see it. Only the scheme, host and port of its address are shown."""

    id: str
    origin: str
    format: WebhookFormat
    entities: tuple[str, ...]
    min_salience: float
    main: bool
    types: tuple[str, ...] = field(name="type")
    party: str | None = field(name="with")
    watchlist: bool
    once: bool
    delivered: int
    waiting_since: str | None
    last_success: str | None
    last_error: str | None
    last_error_at: str | None
    failures: int
    next_try: str | None
    resets: int
    last_reset: str | None


@dataclass(frozen=True)
class Lease:
    webhook: WebhookEntry
    state: WebhookState  # as read when the lease was opened
    token: str


def add(store: Store, entry: WebhookEntry) -> None:
    """Adds a webhook at the journal's end. An existing one keeps its position and becomes due."""
    _step(store, "add", entry.id, json.encode(entry), journal_end(store))


def restore(store: Store, entry: WebhookEntry) -> None:
    """Adds a webhook that has lost its position, so that it starts with a reset."""
    _step(store, "add", entry.id, json.encode(entry), LOST_PLACE)


def remove(store: Store, webhook: str) -> None:
    _step(store, "remove", webhook, view_of=webhook)


def entries(store: Store) -> list[WebhookEntry]:
    stored = store.call("HVALS", store.keys.webhooks)
    return [json.decode(entry, type=WebhookEntry) for entry in stored]


def health(store: Store) -> list[WebhookHealth]:
    """Returns every webhook's health, sorted by origin."""
    keys, found = store.keys, sorted(entries(store), key=lambda entry: (entry.origin, entry.id))
    if not found:
        return []
    ids = [entry.id for entry in found]
    replies = store.transact(
        [
            ("HMGET", keys.webhook_states, *ids),
            ("ZMSCORE", keys.webhooks_due, *ids),
            ("HMGET", keys.webhook_leases, *ids),
        ]
    )
    rows = [
        (entry, json.decode(state, type=WebhookState), None if leased else float(due) / 1000)
        for entry, state, due, leased in zip(found, *replies, strict=True)
        if state  # None if the webhook was removed between the two reads
    ]
    return [_health(*row, oldest_time_after(store, row[1].place)) for row in rows]


def hold(store: Store, token: str, seconds: float) -> set[str]:
    """Renews the token's leases and leases free webhooks that have work. Returns all their ids."""
    if not store.call("EXISTS", store.keys.webhooks):
        return set()
    held = _step(store, "hold", token, round(seconds * 1000), journal_end(store))
    return {id_.decode() for id_ in held}


def open_lease(store: Store, webhook: str, token: str) -> Lease | None:
    keys = store.keys
    holder, entry, state = store.transact(
        ("HGET", key, webhook) for key in (keys.webhook_leases, keys.webhooks, keys.webhook_states)
    )
    if holder != token.encode():
        return None
    return Lease(
        json.decode(entry, type=WebhookEntry), json.decode(state, type=WebhookState), token
    )


def read_view(store: Store, webhook: str, fields: Sequence[str]) -> list[bytes | None]:
    return list(store.call("HMGET", store.keys.webhook_view(webhook), *fields))


def save(
    store: Store,
    lease: Lease,
    state: WebhookState,
    view: Mapping[str, bytes],
    *,
    forget: bool = False,
) -> bool:
    """Saves the state and the view. Returns False if the webhook was removed or taken over.

    An empty value in `view` deletes its field. `forget` deletes the whole stored view first.
    """
    id_ = lease.webhook.id
    head: list[Argument] = [id_, lease.token, json.encode(state), int(forget)]
    pairs: list[Argument] = [part for pair in view.items() for part in pair]
    return bool(_step(store, "save", *head, *pairs, view_of=id_))


def finish(store: Store, lease: Lease, state: WebhookState, wait: float) -> None:
    _step(store, "release", lease.webhook.id, lease.token, round(wait * 1000), json.encode(state))


def give_back(store: Store, webhook: str, token: str, wait: float = 0.0) -> None:
    _step(store, "release", webhook, token, round(wait * 1000))


def _step(store: Store, *call: Argument, view_of: str | None = None) -> Any:
    keys = store.keys
    used = [keys.webhooks, keys.webhook_states, keys.webhooks_due, keys.webhook_leases]
    used += [keys.rebuilding, *([keys.webhook_view(view_of)] if view_of else [])]
    return store.run_script("webhook_schedule.lua", [(used, call)])[0]


def _health(
    entry: WebhookEntry, state: WebhookState, due: float | None, oldest: float | None
) -> WebhookHealth:
    return WebhookHealth(
        id=entry.id,
        origin=entry.origin,
        format=entry.format,
        entities=entry.entities,
        min_salience=entry.min_salience,
        main=entry.main,
        types=entry.types,
        party=entry.party,
        watchlist=entry.watchlist,
        once=entry.gets_alerts,
        delivered=state.delivered,
        waiting_since=timestamp(oldest) if oldest else None,
        last_success=state.last_success,
        last_error=state.last_error,
        last_error_at=state.last_error_at,
        failures=state.failures,
        next_try=timestamp(due) if due and state.failures else None,
        resets=state.resets,
        last_reset=state.last_reset,
    )

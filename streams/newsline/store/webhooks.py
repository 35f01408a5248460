"""The webhooks, their places and health, and the leases by which servers share them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct, json

from newsline.store.connection import Argument, Store
from newsline.store.feeds import timestamp

WebhookFormat = Literal["json", "slack"]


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

    def __repr__(self) -> str:
        return f"<webhook {self.id}>"


class WebhookState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How far delivery has come. Only the holder of the lease writes it."""

    place: str  # in the journal
    reset: str | None = None  # a lost place that the receiver has yet to hear of
    delivered: int = 0
    last_success: str | None = None
    last_error: str | None = None
    last_error_at: str | None = None
    failures: int = 0
    refusals: int = 0  # of the update after `place`
    resets: int = 0
    last_reset: str | None = None


class WebhookHealth(Struct, frozen=True, kw_only=True):
    """A webhook as users see it. Of its address there is only the scheme, host and port."""

    id: str
    origin: str
    format: WebhookFormat
    entities: tuple[str, ...]
    min_salience: float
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
    state: WebhookState  # when it was opened
    token: str


def add(store: Store, entry: WebhookEntry) -> None:
    """It starts at the journal's end. One that is known keeps its place, and falls due."""
    _step(store, "add", entry.id, json.encode(entry))


def remove(store: Store, webhook: str) -> None:
    _step(store, "remove", webhook, view_of=webhook)


def entries(store: Store) -> list[WebhookEntry]:
    stored = store.call("HVALS", store.keys.webhooks)
    return [json.decode(entry, type=WebhookEntry) for entry in stored]


def health(store: Store) -> list[WebhookHealth]:
    """By origin."""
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
        if state  # or it was removed between the two readings
    ]
    waiting = store.transact(
        ("XRANGE", keys.journal, f"({state.place}", "+", "COUNT", 1) for _, state, _ in rows
    )
    return [
        _health(*row, oldest[0][0] if oldest else None)
        for row, oldest in zip(rows, waiting, strict=True)
    ]


def hold(store: Store, token: str, seconds: float) -> set[str]:
    """Renews the token's leases, and takes the free webhooks that have work. Gives all it holds."""
    return {id_.decode() for id_ in _step(store, "hold", token, round(seconds * 1000))}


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
    """False if the webhook was removed or taken over.

    In `view` an empty value deletes its field. `forget` first deletes them all.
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
    used += [keys.journal, *([keys.webhook_view(view_of)] if view_of else [])]
    return store.run_script("webhook_schedule.lua", [(used, call)])[0]


def _health(
    entry: WebhookEntry, state: WebhookState, due: float | None, oldest: bytes | None
) -> WebhookHealth:
    return WebhookHealth(
        id=entry.id,
        origin=entry.origin,
        format=entry.format,
        entities=entry.entities,
        min_salience=entry.min_salience,
        delivered=state.delivered,
        # A place in the journal starts with its time.
        waiting_since=timestamp(int(oldest.partition(b"-")[0]) / 1000) if oldest else None,
        last_success=state.last_success,
        last_error=state.last_error,
        last_error_at=state.last_error_at,
        failures=state.failures,
        next_try=timestamp(due) if due and state.failures else None,
        resets=state.resets,
        last_reset=state.last_reset,
    )

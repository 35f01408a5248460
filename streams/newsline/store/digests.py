"""The digests, how far each has been sent, and the leases by which servers share them."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Literal

from msgspec import Struct, field, json
from msgspec.structs import asdict

from newsline.formats.packing import pack, unpack
from newsline.store.connection import Argument, Store
from newsline.store.feeds import timestamp

OVERDUE_SECONDS = 60

DigestFormat = Literal["json", "slack", "mail"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class DigestSettings(Struct, frozen=True, kw_only=True):
    """`to` has the mail addresses, or a webhook's origin. Without `weekday`, it is sent daily."""

    id: str
    to: tuple[str, ...]
    format: DigestFormat
    at: str
    time_zone: str
    weekday: Weekday | None = None
    entities: tuple[str, ...] = ()
    types: tuple[str, ...] = field(default=(), name="type")
    party: str | None = field(default=None, name="with")
    text: str = ""


class DigestEntry(Struct, frozen=True, kw_only=True):
    """What the user added. A webhook's `address` is as secret as its `secret`."""

    settings: DigestSettings
    address: str = ""
    secret: str = ""
    trusted_host: str | None = None

    def __repr__(self) -> str:
        return f"<digest {self.settings.id}>"


class DigestState(Struct, frozen=True, kw_only=True):
    """Times are in UTC. The next digest starts at `until`, where the last one ended."""

    due: str
    until: str
    delivered: int = 0
    last_success: str | None = None
    last_error: str | None = None
    last_error_at: str | None = None
    failures: int = 0
    next_try: str | None = None


class DigestHealth(DigestSettings, frozen=True, kw_only=True):
    """A digest as users see it. It is `overdue` if no server has tried to send it in time."""

    due: str
    overdue: bool
    delivered: int
    last_success: str | None
    last_error: str | None
    last_error_at: str | None
    failures: int
    next_try: str | None


def add(store: Store, entry: DigestEntry, state: DigestState) -> None:
    id_ = entry.settings.id
    store.transact(
        [
            ("HSET", store.keys.digests, id_, json.encode(entry)),
            ("HSET", store.keys.digest_states, id_, json.encode(state)),
        ]
    )


def remove(store: Store, id_: str) -> None:
    keys = store.keys
    fields = [("HDEL", key, id_) for key in (keys.digests, keys.digest_states)]
    store.transact([*fields, ("DEL", keys.digest_sent(id_))])


def read_all(store: Store) -> dict[str, tuple[DigestEntry, DigestState]]:
    keys = store.keys
    entries, states = store.transact(("HGETALL", key) for key in (keys.digests, keys.digest_states))
    return {
        id_.decode(): (
            json.decode(entry, type=DigestEntry),
            json.decode(states[id_], type=DigestState),
        )
        for id_, entry in sorted(entries.items())
    }


def health(store: Store) -> list[DigestHealth]:
    late = timestamp(time.time() - OVERDUE_SECONDS)
    return [
        DigestHealth(
            **asdict(entry.settings),
            **{name: value for name, value in asdict(state).items() if name != "until"},
            overdue=(state.next_try or state.due) < late,
        )
        for entry, state in read_all(store).values()
    ]


def read_sent(store: Store, id_: str) -> frozenset[str]:
    packed = store.call("GET", store.keys.digest_sent(id_))
    return unpack(packed, frozenset[str]) if packed else frozenset()


def save(store: Store, id_: str, state: DigestState, sent: Collection[str] | None = None) -> None:
    """Does nothing if the digest was removed. `sent` marks what its readers have been told."""
    marks = b"" if sent is None else pack(sorted(sent))
    _step(store, id_, "save", id_, json.encode(state), marks)


@contextmanager
def leased(store: Store, id_: str, seconds: int) -> Iterator[bool]:
    """Yields whether this server got the lease. If the block raises, it is left to expire."""
    token = token_hex(8)
    is_held = bool(store.call("SET", store.keys.digest_lease(id_), token, "NX", "EX", seconds))
    yield is_held
    if is_held:
        _step(store, id_, "release", token)


def _step(store: Store, id_: str, *arguments: Argument) -> None:
    keys = [store.keys.digest_states, store.keys.digest_sent(id_), store.keys.digest_lease(id_)]
    store.run_script("digest.lua", [(keys, arguments)])

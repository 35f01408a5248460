"""What Redis remembers of the configuration's copy in Kafka, and the lease for changing it."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from newsline.errors import ServerError
from newsline.formats.packing import pack, unpack
from newsline.store.connection import Argument, Store

LEASE_SECONDS = 15
PAUSE_SECONDS = 0.05


class MirrorState(Struct, frozen=True, kw_only=True):
    """The last copy that was read or written. `end` is the topic's end offset just after.

    `hashes` covers the feeds, webhooks and digests. `watchlist` is a version, and `edits` a count.
    """

    end: int = 0
    serial: int = 0
    key_id: str = ""
    hashes: dict[str, str] = {}
    watchlist: int = 0
    edits: int = 0
    trimmed: dict[str, int] = {}


def read_mirror(store: Store) -> MirrorState:
    packed = store.call("GET", store.keys.mirror)
    return unpack(packed, MirrorState) if packed else MirrorState()


class MirrorLease:
    """A wipe or a restore of Redis ends the lease too, so it also proves that none has happened."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.token = secrets.token_hex(8)

    def check(self) -> None:
        if self._store.call("GET", self._store.keys.mirror_lease) != self.token.encode():
            raise ServerError("Redis lost data, or was slow, while the configuration was copied.")

    def save(self, state: MirrorState) -> None:
        if not self.run(pack(state)):
            self.check()

    def run(self, *arguments: Argument) -> bool:
        keys = [self._store.keys.mirror, self._store.keys.mirror_lease]
        return bool(self._store.run_script("mirror.lua", [(keys, [self.token, *arguments])])[0])


@contextmanager
def leased(store: Store) -> Iterator[MirrorLease]:
    """Waits for the lease. That of a process that has died expires."""
    lease, deadline = MirrorLease(store), time.monotonic() + LEASE_SECONDS + 1
    while not store.call("SET", store.keys.mirror_lease, lease.token, "NX", "EX", LEASE_SECONDS):
        if time.monotonic() > deadline:
            raise ServerError("Another process is copying the configuration to Kafka.")
        time.sleep(PAUSE_SECONDS)
    try:
        yield lease
    finally:
        lease.run()

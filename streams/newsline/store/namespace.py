"""A namespace's storage format, the method that it is built with, and its totals."""

from __future__ import annotations

from dataclasses import dataclass

from newsline.errors import SetupError
from newsline.store.connection import Store

FORMAT_VERSION = 5


@dataclass(frozen=True)
class Counts:
    articles: int
    entities: int
    events: int


def stored_fingerprint(store: Store) -> str | None:
    """None for a namespace that no worker has run in. Raises if we cannot read its format."""
    version, fingerprint = store.call("HMGET", store.keys.meta, "format", "fingerprint")
    if version is not None and int(version) > FORMAT_VERSION:
        raise SetupError(
            f"The namespace {store.keys.namespace!r} is stored in format {int(version)}, but this "
            f"release of Newsline knows formats up to {FORMAT_VERSION}. Use the release that "
            "wrote it, or choose another --namespace."
        )
    return fingerprint.decode() if fingerprint else None


def has_earlier_format(store: Store) -> bool:
    """True until a worker of this release takes over a namespace of an earlier one."""
    return int(store.call("HGET", store.keys.meta, "format") or FORMAT_VERSION) < FORMAT_VERSION


def require(store: Store) -> None:
    if stored_fingerprint(store) is None:
        raise SetupError(
            f"No worker has run in the namespace {store.keys.namespace!r} at {store.address}. "
            "Check --namespace, or start `newsline up` with it."
        )


def counts(store: Store) -> Counts:
    names = "articles", "entities", "events"
    found = store.transact(("HMGET", shard.counts, *names) for shard in store.keys.shards)
    return Counts(*(sum(int(count or 0) for count in own) for own in zip(*found, strict=True)))

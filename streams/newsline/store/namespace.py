"""Keeps programs and methods that would disagree out of one namespace."""

from __future__ import annotations

from dataclasses import dataclass

from newsline.errors import SetupError
from newsline.packing import FORMAT_VERSION
from newsline.store.connection import Argument, Store


@dataclass(frozen=True)
class Counts:
    articles: int
    entities: int
    events: int


def claim(store: Store, fingerprint: str) -> None:
    """The first worker sets the format and the fingerprint; later ones must match them."""
    meta = store.keys.meta
    if stored_fingerprint(store) is None:
        fields: dict[str, Argument] = {"format": FORMAT_VERSION, "fingerprint": fingerprint}
        store.transact(("HSETNX", meta, name, value) for name, value in fields.items())
    if (stored := stored_fingerprint(store)) != fingerprint:
        raise SetupError(
            f"The namespace {store.keys.namespace!r} was built with the method {stored}, but this "
            f"is {fingerprint}, and their results must not mix. Use the method and release that "
            "built it, or choose another --namespace and send the articles there."
        )


def stored_fingerprint(store: Store) -> str | None:
    """None for a namespace that no worker has run in. Raises if we cannot read its format."""
    version, fingerprint = store.call("HMGET", store.keys.meta, "format", "fingerprint")
    if version is not None and int(version) != FORMAT_VERSION:
        raise SetupError(
            f"The namespace {store.keys.namespace!r} is stored in format {int(version)}, but this "
            f"release of Newsline knows format {FORMAT_VERSION}. Use the release that wrote it, "
            "or choose another --namespace."
        )
    return fingerprint.decode() if fingerprint else None


def require(store: Store) -> None:
    if stored_fingerprint(store) is None:
        raise SetupError(
            f"No worker has run in the namespace {store.keys.namespace!r} at {store.address}. "
            "Check --namespace, or start `newsline up` with it."
        )


def counts(store: Store) -> Counts:
    found = store.call("HMGET", store.keys.counts, "articles", "entities", "events")
    return Counts(*(int(count or 0) for count in found))

"""Lists the namespaces in a Redis database, and deletes a namespace's keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from newsline.settings import NAMESPACE
from newsline.store.connection import Store
from newsline.store.keys import Keys

SCAN_STEP = 5000


def namespaces_in_redis(store: Store) -> set[str]:
    pages = store.on_primaries(lambda call: list(_scan(call, Keys("*").meta)))
    keys = (key for own in pages for page in own for key in page)
    tags = (key.decode(errors="replace")[1:].removesuffix("}:meta") for key in keys)
    return set(filter(NAMESPACE.fullmatch, tags))


def has_keys(store: Store) -> bool:
    return any(store.on_primaries(lambda call: any(_scan(call, _key_pattern(store)))))


def delete_keys(store: Store) -> None:
    """Deletes `meta` last, so that a half-deleted namespace is still listed."""
    meta = store.keys.meta.encode()

    def delete(call: Callable[..., Any]) -> None:
        for page in _scan(call, _key_pattern(store)):
            store.transact(("UNLINK", key) for key in page if key != meta)

    store.on_primaries(delete)
    store.call("UNLINK", meta)


def _key_pattern(store: Store) -> str:
    """Matches the whole name, so that the pattern for `news` misses the keys of `news-2`."""
    return "{" + store.keys.namespace + "[}:]*"


def _scan(call: Callable[..., Any], pattern: str) -> Iterator[list[bytes]]:
    position = None
    while position != 0:
        position, page = call("SCAN", position or 0, "MATCH", pattern, "COUNT", SCAN_STEP)
        yield page

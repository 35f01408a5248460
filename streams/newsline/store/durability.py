"""Checks Redis's version, and finds settings that could lose acknowledged writes."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from newsline.errors import ServerError, SetupError
from newsline.store.connection import Store

OLDEST_REDIS = (7, 0)
# For each setting: the safe value, and the risk of any other value.
SAFE = {
    "appendonly": ("yes", "a restart loses recent writes"),
    "appendfsync": ("always", "a power cut loses recent writes"),
    "maxmemory-policy": ("noeviction", "it may drop parts of timelines when full"),
}


def check_version(store: Store) -> None:
    """A server that does not reveal its version is taken to be new enough."""
    version = ""
    with suppress(ServerError):
        version = str(_ask(store, "INFO").get("redis_version", ""))
    if version and tuple(map(int, re.findall(r"\d+", version))) < OLDEST_REDIS:
        oldest = ".".join(map(str, OLDEST_REDIS))
        raise SetupError(
            f"Redis at {store.address} is {version}. Newsline needs {oldest} or newer."
        )


def unsafe_settings(store: Store) -> list[str]:
    """Returns a warning for each unsafe setting. One that Redis does not reveal counts as safe."""
    found = _settings(store)
    return [
        f"Redis at {store.address} has `{name} {found[name]}`, so {risk}. Set `{name} {safe}`."
        for name, (safe, risk) in SAFE.items()
        if found.get(name, safe) != safe
    ]


def _ask(store: Store, *command: str) -> Any:
    """One primary stands for a whole cluster."""
    return store.on_primaries(lambda call: call(*command))[0]


def _settings(store: Store) -> dict[str, str]:
    with suppress(ServerError):
        words = [word.decode() for word in _ask(store, "CONFIG", "GET", *SAFE)]
        if words:
            return dict(zip(words[::2], words[1::2], strict=True))
    with suppress(ServerError):  # hosted servers forbid CONFIG, but INFO has two of the settings
        info = _ask(store, "INFO")
        return {
            "appendonly": "yes" if info.get("aof_enabled", 1) else "no",
            "maxmemory-policy": info.get("maxmemory_policy", "noeviction"),
        }
    return {}

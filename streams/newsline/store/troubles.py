"""What a worker cannot do at present, for `status`. A note expires unless it is repeated."""

from __future__ import annotations

from collections.abc import Sequence

from newsline.store.connection import Store

KEPT_SECONDS = 10
CONFIGURATION = "configuration"  # the other parts are the stages


def note_trouble(store: Store, part: str, sentence: str) -> None:
    store.call(
        "SET", store.keys.trouble(part), sentence.encode(errors="replace"), "EX", KEPT_SECONDS
    )


def end_trouble(store: Store, part: str) -> None:
    store.call("DEL", store.keys.trouble(part))


def read_troubles(store: Store, parts: Sequence[str]) -> dict[str, str]:
    found = store.transact(("GET", store.keys.trouble(part)) for part in parts)
    return {part: one.decode() for part, one in zip(parts, found, strict=True) if one}

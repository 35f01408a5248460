"""The list of a namespace's entities."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from newsline.store.connection import Store
from newsline.store.cursors import START
from newsline_models.records import Kind

SCAN_STEP = 5000


class Listing(Struct, frozen=True, array_like=True):
    """An entity's totals at its last published commit. Plain msgpack, because Lua reads it."""

    commit: int = 0
    cursor: str = START
    events: int = 0
    articles: int = 0
    name: str = ""
    kind: Kind = "other"
    aliases: tuple[str, ...] = ()
    tickers: tuple[str, ...] = ()


class KnownEntity(Struct, frozen=True):
    id: str
    name: str
    events: int
    articles: int
    kind: Kind = "other"
    aliases: tuple[str, ...] = ()
    tickers: tuple[str, ...] = ()


def read_listings(store: Store, entities: Sequence[str]) -> dict[str, Listing]:
    found = store.read_fields(lambda shard: shard.entities, entities)
    return {
        entity: msgspec.msgpack.decode(packed, type=Listing) if packed else Listing()
        for entity, packed in found.items()
    }


def known_entities(store: Store) -> list[KnownEntity]:
    """Returns the entities that have events, sorted by number of events, highest first."""
    packed: dict[bytes, bytes] = {}
    for page in store.scan_fields(lambda shard: shard.entities, SCAN_STEP):
        packed.update(page)
    listings = ((id_, msgspec.msgpack.decode(value, type=Listing)) for id_, value in packed.items())
    known = (
        KnownEntity(
            id_.decode(), one.name, one.events, one.articles, one.kind, one.aliases, one.tickers
        )
        for id_, one in listings
    )
    return sorted((one for one in known if one.events), key=lambda one: (-one.events, one.id))

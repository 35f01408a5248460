"""The list of a namespace's entities."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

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


class KnownEntity(Struct, frozen=True, gc=False):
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


def read_entities(store: Store, ids: Sequence[str]) -> list[KnownEntity]:
    """One that is not listed has no events."""
    return [_known(id_, listing) for id_, listing in read_listings(store, ids).items()]


def count_listings(store: Store) -> int:
    return sum(store.transact(("HLEN", shard.entities) for shard in store.keys.shards))


def known_entities(store: Store) -> list[KnownEntity]:
    """Returns the entities that have events, sorted by number of events, highest first."""
    return entities_in(listing_pages(store))


def listing_pages(store: Store) -> Iterator[dict[bytes, bytes]]:
    return store.scan_fields(lambda shard: shard.entities, SCAN_STEP)


def entities_in(pages: Iterable[Mapping[bytes, bytes]]) -> list[KnownEntity]:
    packed: dict[bytes, bytes] = {}
    for page in pages:
        packed.update(page)
    decode = msgspec.msgpack.Decoder(Listing).decode
    known = (_known(id_.decode(), decode(value)) for id_, value in packed.items())
    return sorted((one for one in known if one.events), key=lambda one: (-one.events, one.id))


def _known(id_: str, one: Listing) -> KnownEntity:
    return KnownEntity(id_, one.name, one.events, one.articles, one.kind, one.aliases, one.tickers)

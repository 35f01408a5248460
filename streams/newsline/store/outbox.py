"""Updates that are committed but not yet published.

An entity's stream is its outbox. Its listing holds the cursor up to which Kafka has the updates.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from newsline.formats.packing import unpack
from newsline.store.connection import ScriptCall, Store
from newsline.store.cursors import START
from newsline.store.entities import Listing, read_listings
from newsline.store.timelines import Head, read_entity_states
from newsline_models.records import Update


@dataclass(frozen=True)
class Pending:
    entity: str
    head: Head
    updates: list[Update]


def pending(store: Store, heads: Mapping[str, Head]) -> list[Pending]:
    """Returns each entity's unpublished updates, up to the given head."""
    listings = read_listings(store, list(heads))
    behind = {e: head for e, head in heads.items() if head.commit > listings[e].commit}
    replies = store.transact(
        ("XRANGE", store.keys.updates(entity), f"({listings[entity].cursor}", head.cursor or START)
        for entity, head in behind.items()
    )
    return [
        Pending(entity, head, [unpack(fields[b"update"], Update) for _, fields in entries])
        for (entity, head), entries in zip(behind.items(), replies, strict=True)
    ]


def mark_published(store: Store, published: Sequence[Pending]) -> None:
    """Skips commits that Redis lost while Kafka was being written. Those will be made again."""
    states = read_entity_states(store, {one.entity: () for one in published})
    calls: list[ScriptCall] = [
        (
            [shard.entities, shard.journal, shard.counts],
            [
                one.entity,
                _listing(one.entity, one.head),
                *(update.cursor for update in one.updates),
            ],
        )
        for one in published
        if states[one.entity].head.commit >= one.head.commit
        for shard in [store.keys.shard(one.entity)]
    ]
    store.run_script("list_entity.lua", calls)


def _listing(id_: str, head: Head) -> bytes:
    totals = head.commit, head.cursor or START, head.events, sum(head.names.values())
    entity = head.entity(id_)
    listing = Listing(*totals, entity.name, entity.kind, entity.aliases, entity.tickers)
    return msgspec.msgpack.encode(listing)

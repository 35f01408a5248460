"""Updates that are committed but not yet published.

An entity's stored updates are its outbox. Its listing has the cursor up to which Kafka has them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from newsline.store.connection import ScriptCall, Store
from newsline.store.cursors import START
from newsline.store.entities import Listing, read_listings
from newsline.store.entity_state import Head
from newsline.store.history import Stretch, read_updates
from newsline.store.timelines import read_entity_states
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
    wanted = {e: [Stretch(listings[e].cursor, head.cursor or START)] for e, head in behind.items()}
    return [Pending(e, behind[e], updates) for e, updates in read_updates(store, wanted).items()]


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

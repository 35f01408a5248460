"""Finds a timeline by an entity's name, one of its aliases, or its id."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct

from newsline.delivery.search import suggestion
from newsline.store.connection import Store
from newsline.store.entities import KnownEntity, known_entities, read_listings
from newsline.store.timelines import snapshot
from newsline.store.watchlist import read_watchlist
from newsline_models.link import Watch, entity_id
from newsline_models.records import Timeline


class WatchedEntity(Struct, frozen=True):
    id: str
    name: str
    aliases: tuple[str, ...]
    events: int


def watched_entities(store: Store, watches: Sequence[Watch]) -> list[WatchedEntity]:
    listings = read_listings(store, [watch.id for watch in watches])
    return [WatchedEntity(w.id, w.name, w.aliases, listings[w.id].events) for w in watches]


def entity_ids(store: Store, names: Iterable[str]) -> list[str]:
    """Returns an entity id for each name. An alias maps to the id of its watched name."""
    watched = {id_: watch.id for watch in read_watchlist(store).watches for id_ in watch.spellings}
    return [watched.get(id_, id_) for id_ in map(entity_id, names)]


def find_timeline(store: Store, name: str) -> Timeline | None:
    """Returns None for an unknown name. A watched name has a timeline even without events."""
    id_ = entity_id(name)
    watch = next((one for one in read_watchlist(store).watches if id_ in one.spellings), None)
    return snapshot(store, watch.id, watch.name) if watch else snapshot(store, id_)


def close_matches(store: Store, name: str) -> str:
    return suggestion(name, {entity.id: entity.name for entity in known_entities(store)})


def searched(store: Store, known: Sequence[KnownEntity], query: str) -> list[KnownEntity]:
    """Returns the entities whose name or alias contains the query, exact matches first.

    Watched names are included even if they have no events yet.
    """
    watches, ids = read_watchlist(store).watches, {entity.id for entity in known}
    known = [*known, *(KnownEntity(w.id, w.name, 0, 0) for w in watches if w.id not in ids)]
    if not query.strip():
        return known
    wanted, aliases = entity_id(query), {watch.id: watch.spellings for watch in watches}
    found = [e for e in known if wanted and any(wanted in id_ for id_ in aliases.get(e.id, [e.id]))]
    return sorted(found, key=lambda entity: wanted not in aliases.get(entity.id, [entity.id]))

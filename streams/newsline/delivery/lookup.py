"""Finds a timeline in the store by an entity's name, alias, ticker or id."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from newsline.delivery.naming import Names, candidates
from newsline.delivery.reading import Excerpt, read_excerpt
from newsline.delivery.search import search, suggestion
from newsline.delivery.selection import Selection
from newsline.store.connection import Store
from newsline.store.entities import KnownEntity, known_entities, read_listings
from newsline.store.watchlist import read_watchlist
from newsline_models.link import Watch
from newsline_models.records import Kind

Entities = Callable[[], Sequence[KnownEntity]]


class WatchedEntity(Struct, frozen=True):
    id: str
    name: str
    aliases: tuple[str, ...]
    events: int


def watched_entities(store: Store, watches: Sequence[Watch]) -> list[WatchedEntity]:
    listings = read_listings(store, [watch.id for watch in watches])
    return [WatchedEntity(w.id, w.name, w.aliases, listings[w.id].events) for w in watches]


def with_events(store: Store, ids: Sequence[str]) -> set[str]:
    encodable = [id_ for id_ in ids if id_.isprintable()]
    return {id_ for id_, listing in read_listings(store, encodable).items() if listing.events}


def stored_names(store: Store, entities: Entities | None = None) -> Names:
    """`entities` replaces reading the list of all entities, for a caller that has it already."""
    entities = entities or cache(partial(known_entities, store))
    return Names(read_watchlist(store).watches, partial(with_events, store), entities)


def entity_ids(store: Store, names: Iterable[str], entities: Entities | None = None) -> list[str]:
    return list(map(stored_names(store, entities).id_of, names))


def find_excerpt(
    store: Store,
    name: str,
    selection: Selection,
    limit: int | None = None,
    page: str | None = None,
    entities: Entities | None = None,
) -> Excerpt | None:
    """Returns None for an unknown name. A watched name has a timeline even without events."""
    names = stored_names(store, entities)
    watch = names.watch_of(id_ := names.id_of(name))
    return read_excerpt(store, id_, watch.name if watch else None, selection, limit, page)


def close_matches(store: Store, name: str) -> str:
    return suggestion(name, {entity.id: entity.name for entity in known_entities(store)})


def searched(
    store: Store, known: Sequence[KnownEntity], query: str, kinds: Sequence[Kind] = ()
) -> list[KnownEntity]:
    """Returns the entities of these kinds that match the query: exact matches, then the busiest.

    Watched names are included even if they have no events yet, and with their watched aliases.
    """
    entities = {entity.id: entity for entity in known}
    for watch in read_watchlist(store).watches:
        entity = entities.get(watch.id) or KnownEntity(watch.id, watch.name, 0, 0)
        aliases = tuple(dict.fromkeys([*watch.aliases, *entity.aliases]))
        entities[watch.id] = replace(entity, aliases=aliases)
    found = [entity for entity in entities.values() if not kinds or entity.kind in kinds]
    return search(query, found, candidates(query)) if query.strip() else found

"""Finds a timeline in the store by an entity's name, alias, ticker or id."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from newsline.delivery.naming import Names, candidates
from newsline.delivery.reading import Excerpt, read_excerpt
from newsline.delivery.search import close_text, search, suggestion
from newsline.delivery.selection import Selection
from newsline.store.connection import Store
from newsline.store.entities import KnownEntity, known_entities, read_listings
from newsline.store.watchlist import read_watchlist
from newsline_models.link import Watch
from newsline_models.records import Kind

Entities = Callable[[], Sequence[KnownEntity]]


class Index(Protocol):
    def called(self, name: str) -> Sequence[KnownEntity]: ...
    def close_names(self, query: str) -> dict[str, str]: ...


class IndexedStore(Store):
    """Another connection to a store, through which names are looked up in `index`."""

    def __init__(self, store: Store, index: Callable[[], Index]) -> None:
        super().__init__(store._url, store.keys.namespace)
        self.index = index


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
    """`entities` replaces the list of all entities."""
    watches, busy = read_watchlist(store).watches, partial(with_events, store)
    if entities is None and isinstance(store, IndexedStore):
        return Names(watches, busy, bearers=lambda name: store.index().called(name))
    return Names(watches, busy, entities or cache(partial(known_entities, store)))


def entity_ids(store: Store, names: Iterable[str]) -> list[str]:
    return list(map(stored_names(store).id_of, names))


def find_excerpt(
    store: Store,
    name: str,
    selection: Selection,
    limit: int | None = None,
    page: str | None = None,
    *,
    newest_first: bool = False,
) -> Excerpt | None:
    """Returns None for an unknown name. A watched name has a timeline even without events."""
    names = stored_names(store)
    watch = names.watch_of(id_ := names.id_of(name))
    title = watch.name if watch else None
    return read_excerpt(store, id_, title, selection, limit, page, newest_first=newest_first)


def close_matches(store: Store, name: str) -> str:
    if isinstance(store, IndexedStore):
        return close_text(store.index().close_names(name))
    return suggestion(name, {entity.id: entity.name for entity in known_entities(store)})


def searched(
    store: Store, known: Sequence[KnownEntity], query: str, kinds: Sequence[Kind] = ()
) -> list[KnownEntity]:
    """Returns the entities of these kinds that match the query: exact matches, then the busiest.

    Watched names are included even if they have no events yet, and with their watched aliases.
    """
    entities = with_watches({one.id: one for one in known}, read_watchlist(store).watches)
    found = [entity for entity in entities if not kinds or entity.kind in kinds]
    return search(query, found, candidates(query)) if query.strip() else found


def with_watches(known: Mapping[str, KnownEntity], watches: Iterable[Watch]) -> list[KnownEntity]:
    entities = dict(known)
    for watch in watches:
        entity = entities.get(watch.id) or KnownEntity(watch.id, watch.name, 0, 0)
        aliases = tuple(dict.fromkeys([*watch.aliases, *entity.aliases]))
        entities[watch.id] = replace(entity, aliases=aliases)
    return list(entities.values())

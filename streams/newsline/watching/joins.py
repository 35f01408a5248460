"""Suggests pairs of timelines that are probably about one entity, and joins such a pair."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct

from newsline.delivery.lookup import stored_names
from newsline.delivery.naming import candidates
from newsline.store.connection import Store
from newsline.store.entities import KnownEntity, read_listings
from newsline.watching.edits import Draft
from newsline_models.errors import InputError
from newsline_models.link import Watch, entity_id, suggest_joins
from newsline_models.records import Entity


class SuggestedJoin(Struct, frozen=True):
    """`alias` is probably another name of `entity`, for the `reason` given."""

    entity: KnownEntity
    alias: KnownEntity
    reason: str


def probable_joins(known: Sequence[KnownEntity]) -> list[SuggestedJoin]:
    """Returns the suggestions, those that would move the most events first."""
    by_id = {one.id: one for one in known}
    entities = [
        Entity(id=e.id, name=e.name, kind=e.kind, aliases=e.aliases, tickers=e.tickers)
        for e in known
    ]
    joins = (
        SuggestedJoin(by_id[one.entity.id], by_id[one.alias.id], one.reason)
        for one in suggest_joins(entities)
    )
    return sorted(joins, key=lambda one: (-one.alias.events, -one.entity.events))


def still_open(
    store: Store, joins: Iterable[SuggestedJoin], name: str | None = None
) -> list[SuggestedJoin]:
    """Leaves out the joins that are accepted already and, given a name, those of other entities."""
    names = stored_names(store)
    id_ = names.id_of(name) if name else None

    def is_accepted(join: SuggestedJoin) -> bool:
        return (watch := names.watch_of(join.alias.id)) is not None and watch.id != join.alias.id

    return [j for j in joins if id_ in (None, j.entity.id, j.alias.id) and not is_accepted(j)]


def entity_to_join(store: Store, name: str) -> Entity:
    names = stored_names(store)
    id_ = names.id_of(name)
    if watch := names.watch_of(id_):
        return Entity(id=id_, name=watch.name)
    if not (listing := read_listings(store, [id_])[id_]).events:
        raise InputError(
            f"There is no timeline for {name[:200]!r}. To add a name that is not in the news yet, "
            "use `newsline watch add NAME --alias ALIAS`."
        )
    return Entity(id=id_, name=listing.name, aliases=listing.aliases)


def join(draft: Draft, entity: Entity, alias: Entity) -> Watch:
    """Watches `entity`, and makes the names of `alias` its aliases. It may be repeated."""
    kept = watch.name if (watch := draft.find(entity.id)) else _name_with_id(entity)
    if alias.id == entity.id:
        return draft.add(kept)
    if (watched := draft.find(alias.id)) is not None and watched.id == alias.id:
        draft.remove(watched.name)
        return draft.add(kept, [watched.name, *watched.aliases])
    # A name that is more likely another entity's, as "Ford" is the firm's, would take its events.
    forms = [one for one in (alias.name, *alias.aliases) if candidates(one)[:1] == [alias.id]]
    # The id is an alias too, unless a name spells it, so that it leads to the joined timeline.
    return draft.add(kept, [*(form for form in forms if not draft.find(form)), alias.id])


def _name_with_id(entity: Entity) -> str:
    """A watched name's id follows from its spelling, so this picks one that keeps the id."""
    fitting = (one for one in (entity.name, *entity.aliases) if entity_id(one) == entity.id)
    return next(fitting, entity.id.replace("-", " ").title())

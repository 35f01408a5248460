"""Decides which entity a typed name, alias, ticker or id stands for, with or without a store."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from newsline.delivery.search import Named, called
from newsline_models.errors import InputError
from newsline_models.link import NameResolver, Resolver, Watch, entity_id
from newsline_models.models import Models, default_folder

MAX_NAME_CHARACTERS = 1000


class Names:
    """The names of a set of timelines.

    `with_events` returns those of the given ids that have events. `entities` returns all the
    entities, and is called only if nothing else has found the name. `bearers` replaces it, for a
    caller that can find the entities of a name without a scan.
    """

    def __init__(
        self,
        watches: Iterable[Watch],
        with_events: Callable[[Sequence[str]], Collection[str]],
        entities: Callable[[], Iterable[Named]] = tuple,
        *,
        bearers: Callable[[str], Iterable[Named]] | None = None,
    ) -> None:
        self._watches = {id_: watch for watch in watches for id_ in watch.spellings}
        self._with_events = with_events
        self._bearers = bearers or (lambda name: called(name, entities()))

    def watch_of(self, id_: str) -> Watch | None:
        return self._watches.get(id_)

    def id_of(self, name: str) -> str:
        """Returns the entity's id, which is empty if the name has no letter or digit.

        The watchlist comes first. An id that has events is taken as it is, so that every listed
        timeline can be opened. Then come the resolver's first candidate that has events, the only
        entity that articles have called by this name, and the first candidate.
        """
        if watch := self.watch_of(entity_id(name)):
            return watch.id
        if name == name.lower() and self._with_events([name]):
            return name
        ids = self.candidates(name)
        if busy := self._with_events(ids):
            return next(id_ for id_ in ids if id_ in busy)
        if len(bearers := {one.id for one in self._bearers(name)}) == 1:
            return bearers.pop()
        return next(iter(ids), "")

    def party_ids(self, name: str) -> frozenset[str]:
        """Returns the ids under which the entity may be listed among an event's parties."""
        id_ = self.id_of(checked_name(name))
        if watch := self.watch_of(id_):
            return frozenset(watch.spellings)
        # A party need not have a timeline, for example with `watch only on`.
        return frozenset([id_] if self._with_events([id_]) else self.candidates(name))

    def candidates(self, name: str) -> list[str]:
        """Returns the resolver's candidates, as far as the watchlist does not overrule them."""
        if watch := self.watch_of(entity_id(name)):
            return [watch.id]
        return [w.id if (w := self.watch_of(id_)) else id_ for id_ in candidates(name)]


def checked_name(name: str) -> str:
    if not entity_id(name):
        raise InputError(f"{name[:200]!r} is not a name: it has no letter or digit.")
    return name


def candidates(name: str) -> list[str]:
    """Returns the ids that the resolver's rules and tables give for a name, the likeliest first."""
    if len(name) > MAX_NAME_CHARACTERS:
        return list(filter(None, [entity_id(name)]))
    return _resolver(default_folder()).candidates(name)


@lru_cache(maxsize=1)
def _resolver(folder: Path) -> Resolver:
    """Every method has this resolver. Loading a whole method would import numpy, which is slow."""
    return NameResolver(Models())

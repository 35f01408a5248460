"""A watchlist being edited. Each spelling belongs to one name, so that none is ambiguous."""

from __future__ import annotations

from collections.abc import Iterable

from newsline.delivery.search import suggestion
from newsline_models.errors import InputError
from newsline_models.link import Watch, entity_id

MAX_NAMES = 10_000
MAX_ALIASES = 100
MAX_CHARACTERS = 200


class Draft:
    """An edit that raises InputError leaves the draft as it was."""

    def __init__(self, watches: Iterable[Watch] = (), *, only: bool = False) -> None:
        self.only = only
        self._watches = {watch.id: watch for watch in watches}
        self._owners = {id_: watch.id for watch in self.watches for id_ in watch.spellings}

    @property
    def watches(self) -> tuple[Watch, ...]:
        return tuple(watch for _, watch in sorted(self._watches.items()))

    def find(self, name: str) -> Watch | None:
        """Finds a watched name by the name itself, an alias or its id."""
        return self._watches.get(self._owners.get(entity_id(name), ""))

    def add(self, name: str, aliases: Iterable[str] = ()) -> Watch:
        """A name that is watched already keeps its spelling and gains the aliases."""
        name, aliases = _checked(name), [_checked(alias) for alias in aliases]
        id_ = entity_id(name)
        for form in (name, *aliases):
            if (owner := self.find(form)) is not None and owner.id != id_:
                raise InputError(
                    f"{form!r} already stands for {owner.name!r}. "
                    f"To give it to {name!r}, first remove {owner.name!r} from the watchlist."
                )
        if id_ not in self._watches and len(self._watches) >= MAX_NAMES:
            raise InputError(f"{name!r} does not fit: a watchlist holds {MAX_NAMES:,} names.")
        old = self._watches.get(id_, Watch(name))
        forms: dict[str, str] = {}
        for form in (old.name, *old.aliases, *aliases):
            forms.setdefault(entity_id(form), form)
        if len(forms) - 1 > MAX_ALIASES:
            raise InputError(f"{name!r} has over {MAX_ALIASES} aliases.")
        watch = self._watches[id_] = Watch(old.name, tuple(forms.values())[1:])
        self._owners |= dict.fromkeys(forms, id_)
        return watch

    def remove(self, name: str) -> Watch | None:
        """Removes a name and returns None, or removes one alias and returns the name it was for."""
        if (watch := self.find(name)) is None:
            names = {id_: one.name for id_, one in self._watches.items()}
            raise InputError(f"{name!r} is not on the watchlist.{suggestion(name, names)}")
        id_ = entity_id(name)
        for spelling in watch.spellings if id_ == watch.id else [id_]:
            del self._owners[spelling]
        if id_ == watch.id:
            del self._watches[id_]
            return None
        kept = tuple(alias for alias in watch.aliases if entity_id(alias) != id_)
        self._watches[watch.id] = Watch(watch.name, kept)
        return self._watches[watch.id]


def _checked(name: str) -> str:
    if len(name) > MAX_CHARACTERS:
        raise InputError(f"{name[:40]!r}… has over {MAX_CHARACTERS} characters.")
    name = " ".join(name.encode(errors="replace").decode().split())
    if not entity_id(name):
        raise InputError(f"{name!r} is not a name: it has no letter or digit.")
    return name

"""Names and phrases that a user follows, and which participants they cover."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from newsline_models.lexicon.names import (
    abbreviates,
    acronyms,
    entity_id,
    has_digit,
    id_words,
    is_within,
    name_words,
)
from newsline_models.lexicon.nouns import INDEX_NOUNS, ORGANISATION_ENDINGS
from newsline_models.lexicon.trade_words import are_sisters
from newsline_models.link.resolver import Resolver
from newsline_models.records import Entity, Referent

Words = tuple[str, ...]


class Watch(Struct, frozen=True):
    """A name or plain phrase to follow, with its other spellings."""

    name: str
    aliases: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return entity_id(self.name)

    @property
    def spellings(self) -> list[str]:
        """The ids that its name and aliases would have."""
        return [entity_id(form) for form in (self.name, *self.aliases)]


class Watchlist:
    """Finds the watched entities that a name or phrase stands for."""

    def __init__(self, names: Iterable[Watch] = ()) -> None:
        self.entities: dict[str, Entity] = {}
        self._by_word: dict[str, list[tuple[Words, Entity]]] = defaultdict(list)
        self._by_acronym: dict[str, list[Entity]] = defaultdict(list)
        self._watches = list(names)
        self._joins: dict[str, _Joins] = {}  # by the resolver's version
        for watch in self._watches:
            entity = Entity(id=watch.id, name=watch.name)
            entity = self.entities.setdefault(entity.id, entity)
            for form in (watch.name, *watch.aliases):
                for word in dict.fromkeys(_stems(name_words(form))):
                    self._by_word[word].append((name_words(form), entity))
                for acronym in sorted(acronyms(form)):
                    self._by_acronym[acronym].append(entity)

    def for_referents(
        self, referents: Sequence[Referent], resolver: Resolver
    ) -> dict[str, list[Entity]]:
        """The watched entities of one article's referents, by name.

        A watch also gets what the resolver joins to it: "Amazon" gets "Amazon.com Inc.".
        """
        if not self.entities:
            return {one.name: [] for one in referents}
        if resolver.version not in self._joins:
            self._joins[resolver.version] = _Joins(self._watches, resolver)
        joins, resolved = self._joins[resolver.version], resolver.resolve(referents)
        watched = {}
        for one in referents:
            entity = resolved.get(one.name)
            ids = joins.watch_ids(one, entity) if entity else []
            found = self.for_referent(one, referents, [self.entities[id_] for id_ in ids])
            watched[one.name] = [
                _described(watch, entity, is_same=watch.id in ids)
                for watch in found
                if one.kind != "person" or watch.id in ids or not joins.is_firm(watch, entity)
            ]
        return watched

    def for_referent(
        self, referent: Referent, article: Sequence[Referent], joined: Sequence[Entity] = ()
    ) -> list[Entity]:
        """Watched names that are the referent's own or, failing that, a form of it.

        `joined` are the watches that the resolver takes for the same entity as the referent.
        """
        if not self.entities:
            return []
        full = name_words(referent.name)
        # A bare surname is shared by relatives and by the firms that they founded.
        forms = [full] + [name_words(a) for a in referent.aliases if referent.kind != "person"]
        near = [pair for form in forms for pair in self._near(form)]
        found = [entity for words, entity in near if words == full]
        found = found or [entity for words, entity in near if words in forms] or list(joined)
        if not found and near:
            around = {word for other in article for word in name_words(other.name)}
            found = [
                e for words, e in near if any(_fits(f, words, referent, around) for f in forms)
            ]
        if not found and referent.name.isupper() and len(referent.name) > 2:
            found = self._by_acronym.get("".join(full), [])
        return list(dict.fromkeys(found))

    def for_phrase(self, phrase: str, min_words: int = 1) -> list[Entity]:
        """Watched phrases that the given one ends with, give or take modifiers and plurals."""
        if not self.entities:
            return []
        stems = _stems(name_words(phrase))
        found = (
            entity
            for words, entity in self._near(stems[-1:])
            if len(words) >= min_words
            and _stems(words)[-1] == stems[-1]
            and is_within(_stems(words), stems)
            and (len(words) > 1 or words[0] == name_words(phrase)[-1])
        )
        return list(dict.fromkeys(found))

    def _near(self, words: Words) -> list[tuple[Words, Entity]]:
        return [pair for word in _stems(words) for pair in self._by_word.get(word, ())]


class _Joins:
    """What a resolver makes of the watched names and their aliases."""

    def __init__(self, watches: Iterable[Watch], resolver: Resolver) -> None:
        self._by_id: dict[str, list[tuple[Words, str]]] = defaultdict(list)
        self._firms: set[str] = set()
        for watch in watches:
            for form in (watch.name, *watch.aliases):
                found = [*resolver.resolve([Referent(name=form, kind="other")]).values()]
                is_firm = any(one.kind == "organisation" for one in found)
                if is_firm and form == watch.name:
                    self._firms.add(watch.id)
                if not is_firm:
                    is_surname = form != watch.name and watch.name.endswith(f" {form}")
                    person = Referent(name=f"Mr. {form}" if is_surname else form, kind="person")
                    found += resolver.resolve([person]).values()
                for entity in found:
                    self._by_id[entity.id].append((id_words(form), watch.id))

    def watch_ids(self, referent: Referent, entity: Entity) -> list[str]:
        words = id_words(referent.name)
        return [id_ for form, id_ in self._by_id.get(entity.id, ()) if not are_sisters(form, words)]

    def is_firm(self, watch: Entity, namesake: Entity | None) -> bool:
        """Whether the watch is of a known firm, and the entity only a person of the same name."""
        return watch.id in self._firms and namesake is not None and namesake.kind == "person"


def _described(watch: Entity, resolved: Entity | None, *, is_same: bool) -> Entity:
    """The watched entity with what the resolver knows of it."""
    if resolved is None:
        return watch
    if not is_same:
        return structs.replace(watch, kind=resolved.kind)
    aliases = tuple(name for name in (resolved.name, *resolved.aliases) if name != watch.name)
    return structs.replace(resolved, id=watch.id, name=watch.name, aliases=aliases)


def _stems(words: Words) -> Words:
    return tuple(word.removesuffix("s") for word in words)


def _fits(form: Words, watched: Words, referent: Referent, around: set[str]) -> bool:
    """Whether a name in an article is a longer or shorter form of a watched one."""
    if referent.kind == "place":
        return False
    if abbreviates(form, watched) or abbreviates(watched, form):
        return True
    if referent.kind == "index":
        form, watched = (tuple(w for w in one if w not in INDEX_NOUNS) for one in (form, watched))
        return bool(form and watched) and (
            form[: len(watched)] == watched or is_within(form, watched) or is_within(watched, form)
        )
    models = [word for word in watched if has_digit(word)]
    if models and referent.kind == "product" and is_within(tuple(models), form):
        # The maker must be named, if not in the name then somewhere in the article.
        return watched[0] in around or (len(models[0]) > 2 and not models[0].isdigit())
    if is_within(watched, form):  # a middle name or a descriptive word more
        return len(watched) > 1 and (form[0], form[-1]) == (watched[0], watched[-1])
    if not is_within(form, watched):
        return False
    missing = [word for word in watched if word not in form]
    if form[-1] == watched[-1]:
        is_telling = len(form) > 1 or referent.kind == "product"
        return is_telling and all(word in around or has_digit(word) for word in missing)
    return len(form) > 1 and all(word in ORGANISATION_ENDINGS for word in missing)

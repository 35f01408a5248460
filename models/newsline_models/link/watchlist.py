"""Names and phrases that a user follows, and which participants they cover."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from newsline_models.lexicon.names import (
    abbreviates,
    acronyms,
    entity_id,
    has_digit,
    is_within,
    name_words,
)
from newsline_models.lexicon.nouns import INDEX_NOUNS, ORGANISATION_ENDINGS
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
        for watch in names:
            entity = Entity(id=watch.id, name=watch.name)
            entity = self.entities.setdefault(entity.id, entity)
            for form in (watch.name, *watch.aliases):
                for word in dict.fromkeys(_stems(name_words(form))):
                    self._by_word[word].append((name_words(form), entity))
                for acronym in sorted(acronyms(form)):
                    self._by_acronym[acronym].append(entity)

    def for_referent(self, referent: Referent, article: Sequence[Referent]) -> list[Entity]:
        """Watched names that are the referent's own or, failing that, a form of it."""
        if not self.entities:
            return []
        full = name_words(referent.name)
        # A bare surname is shared by relatives and by the firms that they founded.
        forms = [full] + [name_words(a) for a in referent.aliases if referent.kind != "person"]
        near = [pair for form in forms for pair in self._near(form)]
        found = [entity for words, entity in near if words == full]
        found = found or [entity for words, entity in near if words in forms]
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

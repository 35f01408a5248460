"""Finds pairs of entities that are probably one, but not surely enough to be joined unasked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from newsline_models.lexicon.name_table import name_key
from newsline_models.lexicon.names import acronyms, id_words
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS
from newsline_models.lexicon.people import EAST_ASIAN_SURNAMES, GENERATIONS, GIVEN_NAMES
from newsline_models.lexicon.trade_words import OPTIONAL_WORDS
from newsline_models.link.people import nicknamed
from newsline_models.records import Entity

TRADES = ORGANISATION_ENDINGS | OPTIONAL_WORDS
FIRMS = ("organisation", "other")


class JoinSuggestion(Struct, frozen=True, kw_only=True):
    """`alias` is probably another name of `entity`. `reason` says why, in one sentence."""

    entity: Entity
    alias: Entity
    reason: str


def suggest_joins(entities: Sequence[Entity]) -> list[JoinSuggestion]:
    """The probable joins among the entities, in order of id.

    A short name is offered only if it fits exactly one longer name: "Varnholt" is offered for
    "Varnholt Steel", unless there is a "Varnholt Energy" too.
    """
    entities = sorted((one for one in entities if id_words(one.name)), key=lambda one: one.id)
    found: dict[str, JoinSuggestion] = {}
    for rule in (_spellings, _acronyms, _given_names, _surnames, _short_names):
        for one in rule(entities):
            found.setdefault(one.alias.id, one)
    # A chain of joins is offered one step at a time.
    kept = [one for one in found.values() if one.entity.id not in found]
    return sorted(kept, key=lambda one: (one.entity.id, one.alias.id))


def _grouped(
    entities: Iterable[Entity], keys: Callable[[Entity], Iterable[str]]
) -> dict[str, list[Entity]]:
    groups = defaultdict(list)
    for entity in entities:
        for key in set(keys(entity)):
            groups[key].append(entity)
    return groups


def _spellings(entities: Sequence[Entity]) -> Iterator[JoinSuggestion]:
    for first, *others in _grouped(entities, lambda one: [name_key(one.name)]).values():
        for other in others:
            if id_words(other.name) != id_words(first.name):
                reason = "The two names differ only in spacing or spelling."
                yield JoinSuggestion(entity=first, alias=other, reason=reason)


def _acronyms(entities: Sequence[Entity]) -> Iterator[JoinSuggestion]:
    bodies = [one for one in entities if one.kind in FIRMS and not one.name.isupper()]
    called = _grouped(bodies, lambda one: (name_key(a) for a in one.aliases if a.isupper()))
    spelled = _grouped(bodies, lambda one: (a for a in acronyms(one.name) if len(a) > 2))
    for short in entities:
        key = name_key(short.name)
        fits = called.get(key) or (spelled.get(key, []) if not short.aliases else [])
        if short.name.isupper() and short.kind != "place" and len(fits) == 1:
            reason = f"{fits[0].name} is the only name that {short.name} could stand for."
            yield JoinSuggestion(entity=fits[0], alias=short, reason=reason)


def _surname(person: Entity) -> list[str]:
    words = [word for word in id_words(person.name) if word not in GENERATIONS]
    if len(words) < 2:
        return []
    is_first = words[0] in EAST_ASIAN_SURNAMES and words[-1] not in EAST_ASIAN_SURNAMES
    return words[:1] if is_first else words[-1:]


def _shorter_names(person: Entity) -> list[str]:
    words = id_words(person.name)
    if len(words) == 2:
        return [name for name in nicknamed(" ".join(words)) if len(name) < len(" ".join(words))]
    is_western = len(words) == 3 and words[0] in GIVEN_NAMES and words[-1] not in GENERATIONS
    return [f"{words[0]} {words[1]}", f"{words[0]} {words[2]}"] if is_western else []


def _given_names(entities: Sequence[Entity]) -> Iterator[JoinSuggestion]:
    people = [one for one in entities if one.kind == "person"]
    fuller = _grouped(people, _shorter_names)
    for short in people:
        fits = fuller.get(" ".join(id_words(short.name)), [])
        if len(fits) == 1:
            reason = f"{short.name} may be short for {fits[0].name}."
            yield JoinSuggestion(entity=fits[0], alias=short, reason=reason)


def _surnames(entities: Sequence[Entity]) -> Iterator[JoinSuggestion]:
    people = [one for one in entities if one.kind == "person"]
    bearers = _grouped(people, _surname)
    for short in people:
        surname = " ".join(id_words(short.name))
        fits = bearers.get(surname, [])
        if len(fits) == 1 and surname not in GIVEN_NAMES:
            reason = f"{fits[0].name} is the only person with the surname {short.name}."
            yield JoinSuggestion(entity=fits[0], alias=short, reason=reason)


def _beginnings(firm: Entity) -> list[str]:
    words = id_words(firm.name)
    return [" ".join(words[:length]) for length in range(1, min(len(words), 5))]


def _short_names(entities: Sequence[Entity]) -> Iterator[JoinSuggestion]:
    longer = _grouped((one for one in entities if one.kind == "organisation"), _beginnings)
    for short in entities:
        words = id_words(short.name)
        fits = longer.get(" ".join(words), [])
        if len(fits) != 1 or short.kind not in FIRMS:
            continue
        if short.tickers and set(short.tickers).isdisjoint(fits[0].tickers):
            continue  # a listed firm is not the unit that is named after it
        is_called_so = words in map(id_words, fits[0].aliases)
        if is_called_so or TRADES.issuperset(id_words(fits[0].name)[len(words) :]):
            reason = f"{fits[0].name} is the only longer name that begins with {short.name}."
            yield JoinSuggestion(entity=fits[0], alias=short, reason=reason)

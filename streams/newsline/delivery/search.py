"""Finds entities by part of a name, alias or ticker, or by a misspelt one."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Protocol, TypeVar

from newsline_models.link import entity_id

SUGGESTIONS = 5
CLOSE_RATIO = 0.7
TYPO_LENGTHS = range(4, 61)  # with one letter changed, a shorter query would match too much
IGNORED = re.compile("[.'’\u0300-\u036f]")  # the range holds the accents
SEPARATORS = re.compile(r"[\W_]+")
ASCII_FOLDING = bytes(ord(c.lower() if c.isalnum() else " ") for c in map(chr, range(128))) * 2


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> Sequence[str]: ...
    @property
    def tickers(self) -> Sequence[str]: ...


E = TypeVar("E", bound=Named)
T = TypeVar("T")


def search(query: str, entities: Sequence[E], exact_ids: Collection[str] = ()) -> list[E]:
    """Returns the exact matches, and then the entities with a name that contains the query.

    If there are none, it returns those that would match but for one typo. Each group keeps the
    order of `entities`. Those in `exact_ids` count as exact matches whatever their names.
    """
    if not (typed := folded(query)):
        return []
    id_ = entity_id(query)
    whole = f"|{typed}|"
    exact, partial, others = [], [], []
    for entity in entities:
        names = names_of(entity)
        if whole in names or entity.id == id_ or entity.id in exact_ids:
            exact.append(entity)
        elif typed in names or (id_ and id_ in entity.id):
            partial.append(entity)
        else:
            others.append((entity, names))
    return exact + partial or misspelt(typed, others) or misspelt(folded(id_), others)


def called(name: str, entities: Iterable[E]) -> list[E]:
    """Returns the entities that have exactly this name, alias or ticker."""
    forms = whole_forms(name)
    return [one for one in entities if any(map(names_of(one).__contains__, forms))]


def whole_forms(name: str) -> list[str]:
    """Returns what to look for in `names_of`: the name, and the name without its legal form."""
    forms = (folded(name), folded(entity_id(name))) if folded(name) else ()
    return [f"|{form}|" for form in dict.fromkeys(forms) if form]


def suggestion(query: str, names: Mapping[str, str]) -> str:
    """`names` maps entity ids to names, ordered with the busiest entity first."""
    return close_text(close_names(query, names))


def close_text(close: Mapping[str, str]) -> str:
    """Returns " Close matches: ..." to append to a message, or "" if there are none."""
    return f" Close matches: {'; '.join(close.values())}." if close else ""


def close_names(query: str, names: Mapping[str, str]) -> dict[str, str]:
    wanted = entity_id(query)
    longer = [id_ for id_ in names if wanted and wanted in id_]
    shorter = [id_ for id_ in names if f"-{id_}-" in f"-{wanted}-"]
    similar = get_close_matches(wanted, names, SUGGESTIONS, CLOSE_RATIO)
    close = list(dict.fromkeys([*longer, *similar, *shorter]))[:SUGGESTIONS]
    return {id_: names[id_] for id_ in close}


def names_of(entity: Named) -> str:
    """Returns all that an entity is called, as in "|varnholt steel|varnholt|vst|"."""
    return f"|{'|'.join(map(folded, (entity.name, *entity.aliases, *entity.tickers)))}|"


def folded(text: str) -> str:
    """Removes case, accents and punctuation. Unlike `entity_id`, it keeps every word as it is."""
    if text.isascii():  # several times as fast, and true of most names
        return " ".join(text.encode().translate(ASCII_FOLDING, b".'").decode().split())
    plain = IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return SEPARATORS.sub(" ", plain).strip()


def misspelt(typed: str, entities: Iterable[tuple[T, str]]) -> list[T]:
    """Matches whole words with one letter added, dropped, changed or swapped with the next."""
    if len(typed) not in TYPO_LENGTHS:
        return []
    variants = []
    for at in range(len(typed)):
        before, after = typed[:at], typed[at + 1 :]
        swapped = f"{before}{after[:1]}{typed[at]}{after[1:]}"
        variants += [f"{before}[^|]?{after}", f"{before}[^|]{typed[at:]}", swapped]
    pattern = re.compile(rf"[| ](?:{'|'.join(variants)}|{typed}[^|])[| ]")
    # One typo leaves one half of the query intact, and that is much quicker to look for.
    first, last = typed[: len(typed) // 2], typed[len(typed) // 2 + 1 :]
    near = ((one, names) for one, names in entities if first in names or last in names)
    return [one for one, names in near if pattern.search(names)]

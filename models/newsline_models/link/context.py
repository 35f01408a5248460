"""What the other names in an article say about one of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from msgspec import structs

from newsline_models.lexicon.name_table import name_key
from newsline_models.lexicon.names import acronyms, id_words
from newsline_models.lexicon.trade_words import trades_in
from newsline_models.link import people
from newsline_models.link.agencies import US
from newsline_models.link.identities import PERSON_SUFFIX, Identifier, Identity, identity_of
from newsline_models.records import Referent

Named = tuple[Referent, Identity]

US_NAMES = {"america", "washington", "white-house", "federal-reserve", "justice-department"}


def is_acronym_of(short: str, name: str) -> bool:
    return short.isupper() and " " not in short and name_key(short) in acronyms(name)


def spelled_out(referent: Referent) -> Referent:
    """A referent that is called by an acronym takes the full name that the article gives it."""
    full = next((one for one in referent.aliases if is_acronym_of(referent.name, one)), None)
    if full is None:
        return referent
    return structs.replace(referent, name=full, aliases=(referent.name, *referent.aliases))


def in_context(article: Mapping[str, Named], identifier: Identifier) -> dict[str, Named]:
    """Corrects the identities that an article's names have on their own."""
    found = dict(article)
    found.update(_rivals(found))
    found.update(_namesakes(found))
    found.update(_national_bodies(found, identifier))
    found.update(_products(found, identifier))
    found.update(_abbreviations(found))
    return found


def _apart(referent: Referent) -> Named:
    return referent, Identity("-".join(id_words(referent.name)), referent.kind)


def _rivals(article: Mapping[str, Named]) -> dict[str, Named]:
    """Names keep their trade words or middle names where only these tell them apart."""
    marks: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    for name, (referent, identity) in article.items():
        words = id_words(referent.name)
        if identity.kind == "person":
            mark = {word[0] for word in words if word not in identity.id.split("-")}
        else:
            mark = trades_in(words)
        if mark and identity.row is None:
            marks[identity.id][name] = frozenset(mark)
    rivals = (names for names in marks.values() if len(set(names.values())) > 1)
    return {name: _apart(article[name][0]) for names in rivals for name in names}


def _namesakes(article: Mapping[str, Named]) -> dict[str, Named]:
    """A one-word name is not the table's if the article has someone else whom it could mean."""
    bearers: dict[tuple[bool, str], set[str]] = defaultdict(set)
    for referent, identity in article.values():
        words = id_words(referent.name)
        if identity.kind == "person" and len(words) > 1:
            bearers[True, words[-1]].add(identity.id)
        elif identity.kind == "organisation" and len(words) > 1:
            bearers[False, words[0]].add(identity.id)
    changed = {}
    for name, (referent, identity) in article.items():
        words, row = id_words(people.without_honorific(referent.name)), identity.row
        if row is None or len(words) != 1 or len(id_words(row.name)) == 1:
            continue
        is_person = row.kind == "person"
        others = bearers.get((is_person, words[0]))
        if others and identity.id not in others and (is_person or not row.is_famous):
            changed[name] = referent, Identity(words[0] + PERSON_SUFFIX * is_person, row.kind)
    return changed


def _national_bodies(article: Mapping[str, Named], identifier: Identifier) -> dict[str, Named]:
    """A bare "Senate" is that of the United States, unless only other countries are named."""
    identities = [identity for _, identity in article.values()]
    is_abroad = any(one.row and one.kind == "place" for one in identities) and not any(
        identity.id in US_NAMES or id_words(referent.name)[:2] == US
        for referent, identity in article.values()
    )
    changed = {}
    for name, (referent, identity) in article.items():
        is_free = not is_abroad and identity.row is None and identity.kind != "person"
        if is_free and (row := identifier.national_body(referent.name)):
            changed[name] = referent, identity_of(row)
    return changed


def _products(article: Mapping[str, Named], identifier: Identifier) -> dict[str, Named]:
    """Where Amazon is named, "Echo" is the table's "Amazon Echo"."""
    named = {identity.id for _, identity in article.values()}
    changed = {}
    for name, (referent, identity) in article.items():
        if identity.row is None and identity.kind not in {"person", "place"}:
            products = identifier.names.products_called(name)
            fits = {product for maker, product in products if maker.id in named}
            if len(fits) == 1:
                changed[name] = referent, identity_of(fits.pop())
    return changed


def _abbreviations(article: Mapping[str, Named]) -> dict[str, Named]:
    """An acronym or a ticker stands for the one organisation in the article that has it."""
    owners: dict[str, dict[str, Named]] = defaultdict(dict)
    for referent, identity in article.values():
        if identity.kind in {"organisation", "other"} and not referent.name.isupper():
            tickers = (*referent.tickers, *(identity.row.tickers if identity.row else ()))
            initials = (one.upper() for one in acronyms(referent.name) if len(one) > 2)
            for short in (*tickers, *initials):
                owners[short].setdefault(identity.id, (referent, identity))
    changed = {}
    for name, (referent, identity) in article.items():
        fits = list(owners.get(referent.name.replace(".", ""), {}).values())
        if len(fits) == 1 and not (identity.row and identity.row.is_famous):
            owner, its_identity = fits[0]
            changed[name] = structs.replace(owner, aliases=(name, *owner.aliases)), its_identity
    return changed

"""Decides which entity each name in an article stands for.

The answer depends only on that article, the rules and the tables of names. It is therefore the same
in whatever order articles arrive, and a retraction has no join to undo.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Protocol

from newsline_models.lexicon.legal_forms import shown_name
from newsline_models.lexicon.name_files import OwnTable, read_own_table
from newsline_models.lexicon.name_table import name_key
from newsline_models.lexicon.names import entity_id, id_words, written_words
from newsline_models.lexicon.trade_words import is_dictionary_word
from newsline_models.link import people
from newsline_models.link.common_nouns import is_common_noun
from newsline_models.link.context import in_context, is_acronym_of, spelled_out
from newsline_models.link.identities import PERSON_SUFFIX, Identifier, Identity
from newsline_models.models import KNOWN_NAMES_FILE, LEXICON_FILE, LISTED_NAMES_FILE, Models
from newsline_models.records import Entity, Kind, Referent

RULES = 3
MAX_ALIASES = 4
# The first release spelled out a final "US" or "UK" in an id.
SPELLED_OUT_ENDING = re.compile(r"(?<=\w) UNITED (?:(S)TATES|(K)INGDOM)$")
# What is left in an id of the legal forms that only their punctuation marks, such as "A/S".
BARE_FORM = re.compile(r"(?<=\w) (?:A S|SP Z OO|SRO|DOO|EV|OU)$")
TYPED_KINDS: tuple[Kind, ...] = ("organisation", "person", "product", "index")


class Resolver(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the entities may. Stored annotations are then linked again."""

    def resolve(self, referents: Sequence[Referent]) -> dict[str, Entity]:
        """The entities of one article's referents, by name. One that is no entity is left out."""

    def candidates(self, name_or_id: str) -> list[str]:
        """The ids that a typed name, alias, ticker or earlier id may stand for, likeliest first."""


class NameResolver:
    """Joins the names that surely stand for one entity, by rules and tables of names.

    `own` is the user's table. By default it is read from the file that `NEWSLINE_NAMES` names.
    """

    def __init__(self, models: Models, own: OwnTable | None = None) -> None:
        own = read_own_table() if own is None else own
        files = KNOWN_NAMES_FILE, LISTED_NAMES_FILE, LEXICON_FILE
        self.version = models.version("names", RULES, *files, pipeline=own.digest)
        self._names = models.names.overruled_by(own.rows)
        self._identifier = Identifier(models, self._names)

    def resolve(self, referents: Sequence[Referent]) -> dict[str, Entity]:
        alone = {}
        for referent in referents:
            whole = spelled_out(referent)
            identity = self._identifier.identify(whole)
            is_known = identity.row is not None and identity.row.is_famous
            if is_known or not is_common_noun(whole, self._identifier.lexicon):
                alone[referent.name] = (whole, identity)
        found = in_context(alone, self._identifier)
        return {name: self._entity(*pair) for name, pair in found.items() if pair[1].id}

    def candidates(self, name_or_id: str) -> list[str]:
        name = " ".join(name_or_id.split())
        if not entity_id(name):
            return []
        if name.endswith(PERSON_SUFFIX) and name == entity_id(name):
            return [name]
        forms = _readings(name)
        found = (self._identifier.row_for(form, "organisation") for form in forms)
        rows = [row for row in found if row and row.is_famous]
        ticker = self._names.by_ticker(name.removeprefix("$"))
        if ticker and ticker.is_famous and name.isupper():
            rows.append(ticker)
        if body := self._identifier.national_body(name):
            rows.append(body)
        referents = [Referent(name=form, kind=kind) for kind in TYPED_KINDS for form in forms]
        if len(written_words(name)) == 1:
            referents.append(Referent(name=f"Mr. {name}", kind="person"))
        ids = [row.id for row in rows] + [self._identifier.identify(one).id for one in referents]
        ids += ("-".join(id_words(forms[0])), entity_id(name))
        ids += (product.id for _, product in self._names.products_called(name))
        if ticker and (ticker.is_famous or name.isupper()):
            ids.append(ticker.id)
        return list(dict.fromkeys(filter(None, ids)))

    def _entity(self, referent: Referent, identity: Identity) -> Entity:
        row = identity.row
        if row and row.is_famous:
            name = row.name
        elif identity.kind == "person":
            name = people.without_honorific(referent.name)
        elif identity.id == "-".join(written_words(referent.name)):
            name = referent.name  # what looks like a legal form is part of it, as in "iPhone SE"
        else:
            name = shown_name(referent.name)
        forms = (form for form in (referent.name, *referent.aliases) if _differs(form, name))
        aliases = [form for form in forms if self._is_sure_alias(form, referent, identity)]
        # An article gives a subsidiary its parent's ticker, which the table has for the parent.
        owners = ((ticker, self._names.by_ticker(ticker)) for ticker in referent.tickers)
        stated = tuple(ticker for ticker, owner in owners if not (owner and owner.is_famous))
        return Entity(
            id=identity.id,
            name=name,
            kind=identity.kind,
            aliases=tuple(dict.fromkeys(aliases))[:MAX_ALIASES],
            tickers=(row.tickers if row else ()) or stated,
        )

    def _is_sure_alias(self, alias: str, referent: Referent, identity: Identity) -> bool:
        """Whether it is the same name, its acronym or its first words, and names nothing else."""
        if alias == referent.name:
            return True
        if identity.kind == "person" and " " not in people.without_honorific(alias):
            return False
        other = self._identifier.identify(Referent(name=alias, kind=identity.kind))
        if other.id == identity.id:
            return True
        if other.row and other.row.is_famous:
            return False
        words, full = id_words(alias), id_words(referent.name)
        is_short = identity.kind == "organisation" and full[: len(words)] == words
        is_word = is_dictionary_word(name_key(alias), self._identifier.lexicon)
        return is_acronym_of(alias, referent.name) or (is_short and bool(words) and not is_word)


def _differs(alias: str, name: str) -> bool:
    """Whether an alias says more than the name does. Case, punctuation and a possessive do not."""
    return written_words(alias) != written_words(name)


def _readings(name: str) -> list[str]:
    """The names that something typed may be. Legal forms and initials need their capitals."""
    if name != name.lower():
        return [name]
    capitals = name.replace("-", " ").upper()
    shortened = SPELLED_OUT_ENDING.sub(r" U\1\2", capitals)
    return list(dict.fromkeys([shortened, capitals, BARE_FORM.sub("", capitals)]))

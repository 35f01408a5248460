"""Finds the id that one name has by the tables and the rules, whatever else its article names."""

from __future__ import annotations

from msgspec import Struct

from newsline_models.lexicon.legal_forms import without_legal_form
from newsline_models.lexicon.name_table import KnownName, NameTable, full_key
from newsline_models.lexicon.names import has_digit, id_words, written_words
from newsline_models.lexicon.people import GIVEN_NAMES, SURNAMES
from newsline_models.lexicon.trade_words import (
    HOLDING_WORDS,
    OPTIONAL_WORDS,
    is_coined,
    is_dictionary_word,
    trades_in,
    without_endings,
)
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.link import people
from newsline_models.link.agencies import NATIONAL_BODIES, agency_words, without_country
from newsline_models.models import Models
from newsline_models.records import Kind, Referent

Words = tuple[str, ...]

PERSON_SUFFIX = "-person"
SURE_TICKER_LENGTH = 4  # shorter ones, such as CAT and CRM, are also words and abbreviations


class Identity(Struct, frozen=True):
    """An id, and the table's row for it if there is one."""

    id: str
    kind: Kind
    row: KnownName | None = None


def identity_of(row: KnownName) -> Identity:
    return Identity(row.id, row.kind, row)


class Identifier:
    """Gives each name its id. The dictionary is loaded only when a rule needs it."""

    def __init__(self, models: Models, names: NameTable) -> None:
        self._models = models
        self.names = names

    @property
    def lexicon(self) -> Lexicon:
        return self._models.lexicon

    def identify(self, referent: Referent) -> Identity:
        name, kind = referent.name, referent.kind
        if kind == "person" and without_legal_form(name) == name:
            return self._person(referent)
        if kind == "index" and (row := self._famous((*id_words(name), "index"), "index")):
            return identity_of(row)  # "Nasdaq" is also an exchange
        if row := self.row_for(name, kind) or self._by_stated_ticker(referent):
            return identity_of(row)
        if without_legal_form(name) != name and self.names.find(name):
            # The table's row is no firm, so this is something else: "iPhone SE", "China Inc.".
            return Identity("-".join(written_words(name)), kind)
        words = id_words(name)
        if kind == "place":
            return Identity("-".join(words), kind)
        for rule in (self._agency, self._product, self._index, self._company):
            if found := rule(words, kind):
                return found
        return Identity("-".join(words), kind)

    def row_for(self, name: str, kind: Kind) -> KnownName | None:
        """The table's row for a name, unless the name is more likely something else."""
        row = self.names.find(name)
        if row is None:
            return self._by_bare_ticker(name)
        if without_legal_form(name) != name:
            return row if row.kind == "organisation" else None
        if row.is_famous:
            return None if self._is_only_a_word(name, kind, row) else row
        words = id_words(name)
        is_firm = kind in {"organisation", "other"}
        return row if is_firm and (len(words) > 1 or is_coined(words[0], self.lexicon)) else None

    def _is_only_a_word(self, name: str, kind: Kind, row: KnownName) -> bool:
        """Whether a name is an ordinary word, as "Who" is beside WHO."""
        key = full_key(name)
        forms = [form for form in (row.name, *row.aliases) if full_key(form) == key]
        if forms:
            is_acronym = all(form.isupper() for form in forms) and name.istitle() and name.isalpha()
            return is_acronym and (1 < len(key) < 4 or is_dictionary_word(key, self.lexicon))
        # The table has it only with a legal form, as "News Corp".
        return kind != "organisation" and is_dictionary_word(key, self.lexicon)

    def national_body(self, name: str) -> KnownName | None:
        """The U.S. body that a bare name such as "Senate" may stand for."""
        body = NATIONAL_BODIES.get(id_words(name))
        return self.names.find(body) if body else None

    def _famous(self, words: Words, kind: Kind) -> KnownName | None:
        row = self.names.find(" ".join(words)) if words else None
        return row if row and row.is_famous and row.kind == kind else None

    def _by_bare_ticker(self, name: str) -> KnownName | None:
        symbol = name.removeprefix("$")
        if not symbol.isupper() or (symbol == name and len(symbol) < SURE_TICKER_LENGTH):
            return None
        row = self.names.by_ticker(symbol)
        if row is None or symbol != name:
            return row
        return row if row.is_famous and is_coined(symbol.lower(), self.lexicon) else None

    def _by_stated_ticker(self, referent: Referent) -> KnownName | None:
        """The article's "Delta (DAL)" is Delta Air Lines, but "Google (GOOG)" is not Alphabet."""
        words = id_words(referent.name)
        rows = filter(None, map(self.names.by_ticker, referent.tickers))
        return next((row for row in rows if id_words(row.name)[: len(words)] == words), None)

    def _person(self, person: Referent) -> Identity:
        name = people.without_honorific(person.name)
        short = people.without_middle_names(name, person.aliases)
        row = self.names.find(name)
        for found in (row, *map(self.names.find, (short, *people.nicknamed(short)))):
            if found and found.kind == "person":
                return identity_of(found)
        words = id_words(short)
        if len(words) == 1:
            is_sure = people.is_addressed(person) or words[0] in SURNAMES
            if is_sure and not (row and "'" in name.replace("’", "'")):  # "Lowe's" is the shop
                return Identity(words[0] + PERSON_SUFFIX, "person")
        elif row and words[0] in GIVEN_NAMES and len(words) == 2:  # a firm named for its founder
            return Identity("-".join(words) + PERSON_SUFFIX, "person")
        # Firms are often taken for people, so a name that is not surely a person's may be a firm's.
        if row := self.row_for(name, "person"):
            return identity_of(row)
        if len(words) > 1 and words[-1] in OPTIONAL_WORDS and words[0] not in GIVEN_NAMES:
            return self.identify(Referent(name=name, kind="organisation"))
        return Identity("-".join(words), "person")

    def _agency(self, words: Words, kind: Kind) -> Identity | None:
        plain, unprefixed = agency_words(words), without_country(words)
        if plain == words == unprefixed:
            return None
        for form in (plain, agency_words(unprefixed)):
            row = self._famous(form, "organisation")
            # A company's "U.S." marks a subsidiary, and a British department is not the U.S. one.
            is_foreign = words[1] == "kingdom" and form[-1] == "department"
            if row and not row.tickers and not is_foreign:
                return identity_of(row)
        return Identity("-".join(plain), kind) if plain != words else None

    def _product(self, words: Words, kind: Kind) -> Identity | None:
        """A product with its maker in front, as in "Apple iPhone XR", is that product."""
        if len(words) < 2 or not self._famous(words[:1], "organisation"):
            return None
        if self._famous(words[:2], "product"):
            return None
        model = words[1:]
        if row := self._famous(model, "product"):
            return identity_of(row) if is_coined(model[0], self.lexicon) else None
        is_line = self._famous(model[:1], "product") and is_coined(model[0], self.lexicon)
        is_numbered = kind == "product" and model[0].isalpha() and any(map(has_digit, model))
        return Identity("-".join(model), "product") if is_line or is_numbered else None

    def _index(self, words: Words, kind: Kind) -> Identity | None:
        if len(words) < 2 or words[-1] != "index":
            return None
        if row := self._famous(words[:-1], "index"):
            return identity_of(row)
        is_whole = len(words) > 2 and (words[-2].isdigit() or words[-2] == "composite")
        return Identity("-".join(words[:-1]), "index") if is_whole else None

    def _company(self, words: Words, kind: Kind) -> Identity | None:
        """Drops "Group", "Holdings" and generic trade words, where what is left is distinctive."""
        stem = without_endings(words, OPTIONAL_WORDS)
        if stem == words:
            return None
        trading = without_endings(words, HOLDING_WORDS)
        for length in range(len(words) - 1, len(stem) - 1, -1):
            if row := self.names.find(" ".join(words[:length])):
                if self._is_same_firm(row, words, length):
                    return identity_of(row)
                return Identity("-".join(trading if len(trading) > length else words), kind)
        if any(is_coined(word, self.lexicon) for word in stem):
            # "Tata" begins the names of many firms, so each keeps its trade.
            is_shared = len(stem) == 1 and self.names.begins_a_name(stem[0])
            is_trade_kept = is_shared or kind in {"product", "index"}
            return Identity("-".join(trading if is_trade_kept else stem), kind)
        is_whole = len(trading) > 1 and "-".join(trading) not in self.lexicon.places
        return Identity("-".join(trading), kind) if is_whole else None

    def _is_same_firm(self, row: KnownName, words: Words, length: int) -> bool:
        """Whether a name is the row's, given that its first `length` words are."""
        if row.kind != "organisation":
            return False
        if length == 1 and not row.is_famous and not is_coined(words[0], self.lexicon):
            return False
        trades = trades_in(words) - trades_in(words[:length])
        known = {trade for form in (row.name, *row.aliases) for trade in trades_in(id_words(form))}
        # "International" after a known name is as often a subsidiary as the firm itself.
        is_regional = not {"global", "international", "worldwide"}.isdisjoint(words[length:])
        is_brand = length == 1 and is_dictionary_word(words[0], self.lexicon) and not row.tickers
        return trades <= known and not is_regional and not is_brand

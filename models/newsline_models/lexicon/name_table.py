"""Finds a name or a ticker in the tables of names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct, structs

from newsline_models.lexicon.names import id_words, written_words
from newsline_models.records import Kind

SHORT_FORMS = {"company": "co", "corporation": "corp", "incorporated": "inc", "limited": "ltd"}
SPELLINGS = {"and": "", "brothers": "bros", "defence": "defense", "organisation": "organization"}


class KnownName(Struct, frozen=True):
    """One row of a table of names. A listed company that no other table has is not `is_famous`."""

    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    tickers: tuple[str, ...] = ()
    is_famous: bool = False
    id: str = ""


def name_key(name: str) -> str:
    """What the spellings of a name share: "Wal-Mart Inc." and "Walmart" both give `walmart`."""
    return "".join(SPELLINGS.get(word, word) for word in id_words(name))


def _full_words(name: str) -> list[str]:
    return [SHORT_FORMS.get(word, word) for word in written_words(name) if word != "the"]


@lru_cache(maxsize=20_000)
def full_key(name: str) -> str:
    """A key that keeps the legal form, which is all that tells Merck KGaA from Merck."""
    return "".join(SPELLINGS.get(word, word) for word in _full_words(name))


class WrittenNames:
    """An index of a table that someone wrote. Where two rows share a name, the earlier one wins."""

    def __init__(self, read: Callable[[], Iterable[KnownName]]) -> None:
        self._read = read

    @cached_property
    def _index(self) -> tuple[dict[str, KnownName], dict[str, KnownName]]:
        rows = list(self._read())
        forms = [(form, n) for n, row in enumerate(rows) for form in (row.name, *row.aliases)]
        owners: dict[str, int] = {}
        for key in (full_key, name_key, lambda form: full_key(form.replace("'s", "s"))):
            for form, n in forms:
                owners.setdefault(key(form), n)
        for n, row in enumerate(rows):
            is_owner = owners[name_key(row.name)] == n
            words = id_words(row.name) if is_owner else _full_words(row.name)
            rows[n] = structs.replace(row, id="-".join(words))
        tickers = {ticker: row for row in reversed(rows) for ticker in row.tickers}
        return {key: rows[n] for key, n in owners.items()}, tickers

    @cached_property
    def first_words(self) -> frozenset[str]:
        firms = (row for row in self._index[0].values() if row.kind == "organisation")
        return frozenset(row.id.partition("-")[0] for row in firms)

    @cached_property
    def products(self) -> dict[str, list[tuple[KnownName, KnownName]]]:
        """Makers and their products, by the key of the name that follows the maker's."""
        found: dict[str, list[tuple[KnownName, KnownName]]] = {}
        for row in dict.fromkeys(self._index[0].values()):
            for form in (row.name, *row.aliases) if row.kind == "product" else ():
                maker, _, model = form.partition(" ")
                firm = self.by_key(name_key(maker))
                if model and firm and firm.kind == "organisation":
                    found.setdefault(full_key(model), []).append((firm, row))
        return found

    def by_key(self, key: str) -> KnownName | None:
        return self._index[0].get(key)

    def by_ticker(self, symbol: str) -> KnownName | None:
        return self._index[1].get(symbol)


class ListedNames:
    """An index of the listed companies. Their keys are stored, so that loading is quick."""

    def __init__(self, read: Callable[[], list[list[str]]]) -> None:
        self._read = read

    @cached_property
    def _rows(self) -> list[list[str]]:
        return self._read()

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        return {key: row for row in self._rows for key in row[3].split("|")}

    @cached_property
    def _tickers(self) -> dict[str, list[str]]:
        return {ticker: row for row in self._rows if row[2] for ticker in row[2].split("|")}

    @cached_property
    def first_words(self) -> frozenset[str]:
        return frozenset(row[0].partition(" ")[0].lower() for row in self._rows)

    def by_key(self, key: str) -> KnownName | None:
        return self._known(self._keys.get(key))

    def by_ticker(self, symbol: str) -> KnownName | None:
        return self._known(self._tickers.get(symbol))

    @staticmethod
    def _known(row: list[str] | None) -> KnownName | None:
        if row is None:
            return None
        aliases, tickers = (tuple(filter(None, cell.split("|"))) for cell in row[1:3])
        return KnownName(row[0], "organisation", aliases, tickers, id="-".join(id_words(row[0])))


class NameTable:
    """Several tables of names, of which the first overrules the rest. Each loads when needed."""

    def __init__(self, tables: Sequence[WrittenNames | ListedNames]) -> None:
        self._tables = tables

    def overruled_by(self, rows: Sequence[KnownName]) -> NameTable:
        return NameTable([WrittenNames(lambda: rows), *self._tables]) if rows else self

    def find(self, name: str) -> KnownName | None:
        """The row with this name or alias, whatever its case, spacing and legal form."""
        keys = [key for key in dict.fromkeys((full_key(name), name_key(name))) if key]
        found = (table.by_key(key) for table in self._tables for key in keys)
        return self._current(next(filter(None, found), None))

    def by_ticker(self, symbol: str) -> KnownName | None:
        """The company with this ticker, such as "AMZN" or "BRK.B"."""
        symbol = symbol.strip().upper().replace("-", ".")
        found = (table.by_ticker(symbol) for table in self._tables)
        return self._current(next(filter(None, found), None))

    def products_called(self, model: str) -> list[tuple[KnownName, KnownName]]:
        """The makers and products that have this name: "Echo" gives Amazon and the Amazon Echo."""
        written = (table for table in self._tables if isinstance(table, WrittenNames))
        return [pair for table in written for pair in table.products.get(full_key(model), ())]

    def begins_a_name(self, word: str) -> bool:
        """Whether some organisation's name begins with this lower-case word."""
        return any(word in table.first_words for table in self._tables)

    def _current(self, row: KnownName | None) -> KnownName | None:
        """An earlier table that claims a row's name also takes over its aliases and tickers."""
        if row is None:
            return None
        key = full_key(row.name)
        return next(filter(None, (table.by_key(key) for table in self._tables)), row)

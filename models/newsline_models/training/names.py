"""Compiles the table of listed companies from the SEC's tickers and FinanceDatabase's equities."""

from __future__ import annotations

import csv
import gzip
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from newsline_models.errors import InputError
from newsline_models.lexicon.legal_forms import without_legal_form
from newsline_models.lexicon.name_files import shipped_table
from newsline_models.lexicon.name_table import KnownName, NameTable, name_key
from newsline_models.lexicon.names import id_words
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS
from newsline_models.lexicon.trade_words import (
    HOLDING_WORDS,
    OPTIONAL_WORDS,
    Words,
    is_coined,
    without_endings,
)
from newsline_models.lexicon.wordlists import wordset
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.models import KNOWN_NAMES_FILE, LISTED_NAMES_FILE, SHIPPED

CREDIT = "# Derived from sec-cik-mapper and FinanceDatabase (MIT). See NAMES-LICENSE.txt."
LARGE = {"Mega Cap", "Large Cap", "Mid Cap"}
HOME_SUFFIXES = {
    "Australia": "AX", "Austria": "VI", "Belgium": "BR", "Brazil": "SA", "Canada": "TO",
    "China": "SS SZ HK", "Denmark": "CO", "Finland": "HE", "France": "PA", "Germany": "DE",
    "Hong Kong": "HK", "India": "NS", "Indonesia": "JK", "Italy": "MI", "Japan": "T",
    "Mexico": "MX", "Netherlands": "AS", "Norway": "OL", "Singapore": "SI", "South Africa": "JO",
    "South Korea": "KS", "Spain": "MC", "Sweden": "ST", "Switzerland": "SW", "Taiwan": "TW",
    "United Kingdom": "L",
}  # fmt: skip
SHARE_CLASS = re.compile(
    r" ?/.{0,12}$(?<!A/S)| (?:Class [A-Z]\b|Series [A-Z]\b|Sponsored|Unsponsored|ADR\b|Depositary|"
    r"American Depositary|Common Stock|Ordinary Shares|Registered|Pfd\b|Shs\b|\(The\)).*",
    re.IGNORECASE,
)
# Funds and shell companies, and listings whose names end in a share's face value or a bond's rate.
NOT_A_FIRM = re.compile(
    r"(?i)\b(?:acquisition|etf|etn|fund|merger|portfolio|trust)\b|%|\d[,.]\d|-,"
)
SECTOR_WORDS = (
    ORGANISATION_ENDINGS
    | OPTIONAL_WORDS
    | wordset("bancshares devices health hotels life management medical properties realty sciences")
)


@dataclass
class Company:
    """The listings that share a name, apart from its legal form and "Group" or "Holdings"."""

    name: str
    is_large: bool = False
    tickers: list[str] = field(default_factory=list)
    owners: set[str] = field(default_factory=set)
    home_tickers: set[str] = field(default_factory=set)
    countries: set[str] = field(default_factory=set)
    domains: set[str] = field(default_factory=set)


def compile_names(corpora: Path, lexicon: Lexicon, out: Path) -> None:
    """Writes the table into `out`, from `names/equities.csv` and `names/sec-tickers.csv`."""
    companies = _companies(corpora / "names", lexicon)
    bearers: dict[Words, int] = defaultdict(int)
    for words in companies:
        for length in range(1, len(words) + 1):
            bearers[words[:length]] += 1
    famous = shipped_table((SHIPPED / KNOWN_NAMES_FILE).read_bytes(), gzip.compress(b""))
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerows([[CREDIT], ["name", "aliases", "tickers", "keys"]])
    for words, company in sorted(companies.items()):
        if company.is_large and not famous.find(company.name):
            short = _short_name(words, company, bearers, lexicon)
            table.writerow(_row(words, short, company, famous))
    (out / LISTED_NAMES_FILE).write_bytes(gzip.compress(text.getvalue().encode(), mtime=0))


def _read(path: Path, *columns: str) -> Iterator[list[str]]:
    try:
        with path.open(encoding="utf-8", newline="") as stream:
            for row in csv.DictReader(stream):
                yield [row[column] or "" for column in columns]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except KeyError as error:
        raise InputError(f"{path}: the column {error} is missing") from error


def _companies(folder: Path, lexicon: Lexicon) -> dict[Words, Company]:
    companies: dict[Words, Company] = {}

    def company_of(listing: str) -> Company:
        name = " ".join(SHARE_CLASS.sub("", listing).split())
        # The SEC's list writes legal forms as "Llc" and "Nv".
        name = without_legal_form(name)
        if name.isascii() and name.upper().startswith(bare := without_legal_form(name.upper())):
            name = name[: len(bare)]
        name = name.removeprefix("The ").strip(" ,")
        words = id_words(name)
        stem = without_endings(words, HOLDING_WORDS)
        if not words or NOT_A_FIRM.search(name):
            return Company(name)
        if len(stem) > 1 or is_coined(stem[0], lexicon):
            name, words = _first_words(name, stem) or name, stem
        return companies.setdefault(words, Company(name))

    columns = "symbol", "name", "country", "market_cap", "website"
    for symbol, name, country, size, website in _read(folder / "equities.csv", *columns):
        if website:  # the rest are mostly bonds, or names that an exchange has abbreviated
            company = company_of(name)
            company.is_large |= size in LARGE
            company.countries.add(country)
            company.domains.update(urlsplit(website).netloc.lower().split("."))
            if symbol.rpartition(".")[2] in HOME_SUFFIXES.get(country, "").split():
                company.home_tickers.add(symbol.replace("-", "."))
    columns_of_sec = "CIK", "Ticker", "Name", "Exchange"
    for owner, ticker, name, exchange in _read(folder / "sec-tickers.csv", *columns_of_sec):
        company = company_of(name)
        if exchange in {"NYSE", "Nasdaq"}:
            company.is_large = True
            company.owners.add(owner)
            company.tickers.append(ticker.replace("-", "."))
    return companies


def _first_words(name: str, words: Words) -> str | None:
    """The beginning of a name that has these words, as the name writes them."""
    beginnings = (name[: gap.start()] for gap in re.finditer(r",? |\.com|$", name))
    return next((one for one in beginnings if id_words(one) == words), None)


def _short_name(
    words: Words, company: Company, bearers: dict[Words, int], lexicon: Lexicon
) -> Words | None:
    """The first words of a name, if they are distinctive and begin no other company's name."""
    for length in range(1, len(words)):
        short = words[:length]
        is_called_so = SECTOR_WORDS.issuperset(words[length:]) or "".join(short) in company.domains
        is_distinctive = any(is_coined(word, lexicon) for word in short)
        is_whole = short[-1] not in {"and", "de", "of"} and "-".join(short) not in lexicon.places
        if bearers[short] == 1 and is_called_so and is_distinctive and is_whole:
            return short
    return None


def _row(words: Words, short: Words | None, company: Company, famous: NameTable) -> list[str]:
    names = [company.name]
    if short and (alias := _first_words(company.name, short)):
        # The resolver drops generic trade words, so the id must be without them here too.
        is_generic = OPTIONAL_WORDS.issuperset(words[len(short) :])
        if famous.find(alias) is None:
            names.insert(0 if is_generic else 1, alias)
    keys = "|".join(dict.fromkeys(map(name_key, names)))
    if row := _famous_row(words, short, company, famous):
        return [row.name, "", "", keys]  # the name leads to the well-known table's row
    is_ambiguous = len(company.owners) > 1 or len(company.countries - {""}) > 1
    # Other classes of share, and warrants, have longer tickers.
    tickers = [
        min(group, key=lambda ticker: (len(ticker), ticker))
        for group in (company.tickers, company.home_tickers)
        if group and not is_ambiguous
    ]
    return [names[0], "|".join(names[1:]), "|".join(tickers), keys]


def _famous_row(
    words: Words, short: Words | None, company: Company, famous: NameTable
) -> KnownName | None:
    """The well-known company of which this is the official name."""
    for row in filter(None, map(famous.by_ticker, company.tickers)):
        if len(words) > 1 and name_key(row.name)[:4] == "".join(words)[:4]:
            return row
    known = famous.find(" ".join(short)) if short else None
    is_generic = short is not None and OPTIONAL_WORDS.issuperset(words[len(short) :])
    return known if known and known.kind == "organisation" and is_generic else None

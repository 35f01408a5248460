"""Reads the tables of names: the two that are shipped, and a user's own."""

from __future__ import annotations

import codecs
import csv
import gzip
import hashlib
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import cast, get_args

import msgspec

from newsline_models.errors import InputError
from newsline_models.lexicon.name_table import (
    KnownName,
    ListedNames,
    NameTable,
    WrittenNames,
    full_key,
)
from newsline_models.records import Kind

SETTING = "NEWSLINE_NAMES"
COLUMNS = {
    "name": "name",
    "names": "name",
    "kind": "kind",
    "alias": "aliases",
    "aliases": "aliases",
    "ticker": "tickers",
    "tickers": "tickers",
}
KINDS = {kind: kind for kind in get_args(Kind)} | {
    "": "organisation",
    "company": "organisation",
    "organization": "organisation",
}
DELIMITERS = ",;\t"
SEPARATOR = re.compile(r"[|;\n]")
TICKER = re.compile(r"[A-Z0-9][A-Z0-9.:&]{0,19}")
MAX_NAME_CHARACTERS = 200


class OwnTable(msgspec.Struct, frozen=True):
    """The rows of a user's table of names."""

    rows: tuple[KnownName, ...] = ()

    @property
    def digest(self) -> str:
        """Depends on what the rows say, and not on their order or on how the file was saved."""
        content = msgspec.json.encode(self.rows)
        return hashlib.blake2b(content, digest_size=8).hexdigest() if self.rows else ""


def shipped_table(known: bytes, listed: bytes) -> NameTable:
    def read_known() -> list[KnownName]:
        return [
            KnownName(name, cast(Kind, kind), _parts(aliases), _parts(tickers), is_famous=True)
            for name, kind, aliases, tickers in _shipped_rows(known)
        ]

    def read_listed() -> list[list[str]]:
        return _shipped_rows(gzip.decompress(listed))

    return NameTable([WrittenNames(read_known), ListedNames(read_listed)])


def _shipped_rows(content: bytes) -> list[list[str]]:
    """A shipped file opens with a comment and a header."""
    return list(csv.reader(io.StringIO(content.decode())))[2:]


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(part.split()) for part in SEPARATOR.split(cell))))


def read_own_table(path: str | os.PathLike[str] | None = None) -> OwnTable:
    """Reads a user's table, by default the one that `NEWSLINE_NAMES` names, if any."""
    path = os.environ.get(SETTING) if path is None else path
    if not path:
        return OwnTable()
    try:
        content = Path(path).expanduser().read_bytes()
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}, the table of names in {SETTING}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save it as CSV UTF-8") from error
    rows: list[KnownName] = []
    owners: dict[str, int] = {}
    for line, cells in _records(unicodedata.normalize("NFC", text), str(path)):
        try:
            row = _own_row(cells)
            for form in (row.name, *row.aliases):
                if (first := owners.setdefault(full_key(form), line)) != line:
                    raise ValueError(f"{form!r} is also on line {first}; give each name one row")
        except ValueError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
        rows.append(row)
    return OwnTable(tuple(sorted(rows, key=lambda row: row.name)))


def _records(text: str, path: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, with their line numbers. A title may stand above the header."""
    lines = io.StringIO(text, newline=None).readlines()
    start, delimiter, header = _header(lines, path)
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            line, cells = start + rows.line_num, [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                fix = "put | between aliases, and quotes around a name with a comma"
                raise InputError(f"{path}, line {line}: it has more cells than the header; {fix}")
            is_header = [COLUMNS.get(cell.lower(), "") for cell in cells] == header
            if any(cells) and not cells[0].startswith("#") and not is_header:
                yield line, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"{path}, line {start + rows.line_num}: not CSV: {error}") from error


def _header(lines: list[str], path: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, start=1):
        delimiter = max(DELIMITERS, key=line.count)
        cells = (cell.strip().strip('" ').lower() for cell in line.split(delimiter))
        header = [COLUMNS.get(cell, "") for cell in cells]
        if "name" in header:
            if twice := next((one for one in header if one and header.count(one) > 1), None):
                raise InputError(f"{path}, line {number}: the column `{twice}` appears twice")
            return number, delimiter, header
    raise InputError(f"{path}, line 1: a table of names needs the header name,kind,aliases,tickers")


def _own_row(cells: dict[str, str]) -> KnownName:
    name, aliases = " ".join(cells.get("name", "").split()), _parts(cells.get("aliases", ""))
    if not name:
        raise ValueError("the row has no name")
    for form in (name, *aliases):
        if not full_key(form) or len(form) > MAX_NAME_CHARACTERS:
            limit = f"a letter or digit, and at most {MAX_NAME_CHARACTERS} characters"
            raise ValueError(f"{form[:60]!r} is not a name: it must have {limit}")
    kind = KINDS.get(cells.get("kind", "").lower())
    if kind is None:
        choices = ", ".join(get_args(Kind))
        raise ValueError(f"{cells['kind'][:60]!r} is not a kind; choose from: {choices}")
    tickers = _parts(cells.get("tickers", "").upper().replace("-", ".").replace(",", "|"))
    if odd := next((ticker for ticker in tickers if not TICKER.fullmatch(ticker)), None):
        raise ValueError(f"{odd[:60]!r} is not a ticker, such as AMZN or BRK.B")
    return KnownName(name, cast(Kind, kind), aliases, tickers, is_famous=True)

"""Reads the tables of names: the two that are shipped, and a user's own."""

from __future__ import annotations

import csv
import gzip
import io
from typing import cast

from newsline_models.lexicon.name_table import KnownName, ListedNames, NameTable, WrittenNames
from newsline_models.records import Kind


def shipped_table(known: bytes, listed: bytes) -> NameTable:
    def read_known() -> list[KnownName]:
        return [
            KnownName(name, cast("Kind", kind), _parts(aliases), _parts(tickers), is_famous=True)
            for name, kind, aliases, tickers in _rows(known)
        ]

    return NameTable(
        [WrittenNames(read_known), ListedNames(lambda: _rows(gzip.decompress(listed)))]
    )


def _rows(content: bytes) -> list[list[str]]:
    """The rows of a shipped file, which opens with a comment and a header."""
    return list(csv.reader(io.StringIO(content.decode())))[2:]


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|"))))

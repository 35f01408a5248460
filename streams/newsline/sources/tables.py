"""Reads articles from CSV and TSV, one row at a time."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from newsline.sources.dialect import Dialect
from newsline.sources.fields import fold, named_fields
from newsline.sources.opening import MAX_RECORD_BYTES, NOT_UTF8, TOO_LARGE, UNDECODED, Reading
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError

DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 30
MAX_NAME_WORDS = 4
NULLS = frozenset({"#N/A", "N/A", "n/a", "NA", "NaN", "nan", "None", "NULL", "null", "\\N", "-"})


@dataclass(frozen=True)
class Header:
    """`fields` are the Article's fields that the columns name."""

    columns: list[str]
    delimiter: str
    fields: set[str]

    @property
    def is_certain(self) -> bool:
        """Whether this is clearly a header, and cannot be a line of prose."""
        is_terse = all(len(column.split()) <= MAX_NAME_WORDS for column in self.columns)
        return is_terse and (len(self.fields) > 1 or self.columns == ["text"])


def find_header(head: str, mapping: Mapping[str, str]) -> Header | None:
    """Finds the line that names the most fields. Exports often have a title and notes above it."""
    headers = []
    for line in [line for line in head.splitlines() if line.strip()][:HEADER_WITHIN_LINES]:
        for delimiter in DELIMITERS:
            columns = _cells(line, delimiter)
            if (fields := named_fields(columns, mapping)) & {"text", "title"}:
                headers.append(Header(columns, delimiter, fields))
    return max(headers, key=lambda one: (len(one.fields), len(one.columns)), default=None)


def read_table(text: IO[str], head: str, name: str, dialect: Dialect) -> Iterator[Reading]:
    header = _checked_header(head, dialect.fields)
    # Never lower this limit, as it applies to the whole process. _Lines limits each row.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))
    lines = _Lines(text)
    for line in lines:
        lines.start_row()
        if _cells(line, header.delimiter) == header.columns:
            break
    for number, row in _rows(lines, header):
        try:
            if isinstance(row, InputError):
                raise row
            if any(row) and row != header.columns:  # concatenated files repeat their header
                yield article_from_fields(_record(row, header), dialect=dialect)
        except InputError as error:
            yield InputError(f"{name}, line {number}: {error}")


def _checked_header(head: str, mapping: Mapping[str, str]) -> Header:
    header = find_header(head, mapping)
    if header is None:
        raise InputError(
            "no column is named `text` or `title`; name yours with --field text=COLUMN "
            f"(the file starts with {head.splitlines()[0][:200]!r})"
        )
    for field in mapping.keys() - header.fields:
        raise InputError(f"it has no column {mapping[field]!r}, only {', '.join(header.columns)}")
    return header


def _cells(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        return [cell.strip() for cell in cells]
    return []


def _rows(lines: _Lines, header: Header) -> Iterator[tuple[int, list[str] | InputError]]:
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        number = lines.start_row()
        try:
            row = next(reader, None)
        except csv.Error:
            row = lines.row[0].split("\t")
            if header.delimiter != "\t" or len(row) != len(header.columns):
                cause = f"its quotes do not pair up by line {lines.number}"
                yield number, InputError(f'{cause}; inside quotes, write " as ""')
                continue
            lines.keep_first()  # TSV often has no quoting, and news often starts with a quote
        if row is None:
            return
        yield number, [cell.strip() for cell in row]


def _record(row: list[str], header: Header) -> dict[str, str]:
    if any(row[len(header.columns) :]):
        raise InputError(
            f"it has {len(row)} cells and the header {len(header.columns)}; "
            f"put quotes around a cell that holds {header.delimiter!r}"
        )
    if any(UNDECODED.search(cell) for cell in row):
        raise InputError(NOT_UTF8)
    record: dict[str, str] = {}
    for column, cell in zip(header.columns, row, strict=False):
        if cell and cell not in NULLS and fold(column):
            record.setdefault(column, cell)
    return record


class _Lines:
    """Counts lines, and holds those of the row that is being read."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._again: deque[str] = deque()
        self._size = 0
        self.row: list[str] = []
        self.number = 0

    def __iter__(self) -> _Lines:
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else self._text.readline(MAX_RECORD_BYTES + 1)
        if not line:
            raise StopIteration
        self._size += len(line)
        if self._size > MAX_RECORD_BYTES:
            first = self.number - len(self.row) + 1
            raise InputError(f"the row at line {first}: {TOO_LARGE}; the rest is not read")
        self.row.append(line)
        self.number += 1
        return line.removeprefix("\ufeff")

    def start_row(self) -> int:
        self.row, self._size = [], 0
        return self.number + 1

    def keep_first(self) -> None:
        self._again.extendleft(reversed(self.row[1:]))
        self.number -= len(self.row) - 1

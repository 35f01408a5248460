"""Reads articles from CSV, TSV and the sheets of a workbook, one row at a time."""

from __future__ import annotations

import csv
import logging
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO

from newsline.sources.dialect import Dialect
from newsline.sources.fields import fold, named_fields
from newsline.sources.opening import MAX_RECORD_BYTES, NOT_UTF8, TOO_LARGE, UNDECODED, Reading
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError

logger = logging.getLogger(__name__)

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
    lines = [line for line in head.splitlines() if line.strip()][:HEADER_WITHIN_LINES]
    rows = ((_cells(line, one), one) for line in lines for one in DELIMITERS)
    return _best_header(rows, mapping)


def _best_header(
    rows: Iterable[tuple[list[str], str]], mapping: Mapping[str, str]
) -> Header | None:
    headers = [
        Header(columns, delimiter, fields)
        for columns, delimiter in rows
        if (fields := named_fields(columns, mapping)) & {"text", "title"}
    ]
    return max(headers, key=lambda one: (len(one.fields), len(one.columns)), default=None)


def read_table(text: IO[str], head: str, name: str, dialect: Dialect) -> Iterator[Reading]:
    header = _checked(find_header(head, dialect.fields), head.splitlines()[0], dialect.fields)
    # Never lower this limit, as it applies to the whole process. _Lines limits each row.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))
    lines = _Lines(text)
    for line in lines:
        lines.start_row()
        if _cells(line, header.delimiter) == header.columns:
            break
    yield from _articles(_rows(lines, header), header, f"{name}, line", dialect)


def read_sheets(
    sheets: Iterable[tuple[str, Iterator[list[str]]]], name: str, dialect: Dialect
) -> Iterator[Reading]:
    """Sheets that hold no articles, such as notes and totals, are skipped with a warning."""
    tables = []
    for title, cells in sheets:
        stripped = ([cell.strip() for cell in row] for row in cells)
        rows = ((number, row) for number, row in enumerate(stripped, start=1) if any(row))
        if top := list(islice(rows, HEADER_WITHIN_LINES)):
            header = _best_header(((row, "") for _, row in top), dialect.fields)
            tables.append((title, header, top, rows))
    if not tables:
        raise InputError("it has no visible sheet with anything in it")
    headers = [header for _, header, _, _ in tables if header]
    if not headers:
        _checked(None, ", ".join(tables[0][2][0][1]), dialect.fields)
    # "Summary" or "Title" alone may head a sheet of notes.
    has_certain = any(header.is_certain for header in headers)
    for title, header, top, rows in tables:
        where = f"{name}, sheet {title!r}"
        if header is None or (has_certain and not header.is_certain):
            logger.warning("%s: skipped, as it has no header that suggests articles", where)
            continue
        try:
            _checked(header, "", dialect.fields)
        except InputError as error:
            yield InputError(f"{where}: {error}")
            continue
        below = chain(top[[row for _, row in top].index(header.columns) + 1 :], rows)
        # Unlike in CSV, a cell beside the table cannot be a piece of the one before it.
        within = ((number, row[: len(header.columns)]) for number, row in below)
        yield from _articles(within, header, f"{where}, row", dialect)


def _articles(
    rows: Iterable[tuple[int, list[str] | InputError]], header: Header, where: str, dialect: Dialect
) -> Iterator[Reading]:
    for number, row in rows:
        try:
            if isinstance(row, InputError):
                raise row
            if any(row) and row != header.columns:  # concatenated files repeat their header
                yield article_from_fields(_record(row, header), dialect=dialect)
        except InputError as error:
            yield InputError(f"{where} {number}: {error}")


def _checked(header: Header | None, first_line: str, mapping: Mapping[str, str]) -> Header:
    if header is None:
        raise InputError(
            "no column is named `text` or `title`; name yours with --field text=COLUMN "
            f"(the file starts with {first_line[:200]!r})"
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
        else:
            if row is None:
                return
            widths = {line.count("\t") + 1 for line in lines.row}
            if len(lines.row) > 1 and header.delimiter == "\t" and widths == {len(row)} != {1}:
                row = lines.row[0].split("\t")  # stray quotes have joined whole rows
                lines.keep_first()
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

"""Reads the sheets of an .xlsx workbook as rows of strings."""

from __future__ import annotations

import io
import pickle
import re
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import IO, Any
from zipfile import ZipFile

from newsline.sources.allowance import Allowance
from newsline.sources.confined import confined
from newsline.sources.office import OLD_OR_ENCRYPTED, OLD_START, office_format, unpacked_xml
from newsline.sources.zips import open_zip
from newsline_models.errors import InputError

Sheet = tuple[str, Iterator[list[str]]]

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_ROWS = 2**20  # as in Excel
BATCH_BYTES = 2**18
DAMAGED = "it is damaged, or not an ordinary .xlsx workbook; open it and save it again"
ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # how Excel stores control characters
PADDED_NUMBER = re.compile(r"0{2,40}")


def sheets(content: bytes) -> Iterator[Sheet]:
    """Yields each visible sheet's name and rows, from row 1 and with the blank ones.

    A row ends at its last cell with a value. Dates are in ISO 8601. Raises InputError.
    """
    if content.startswith(OLD_START):
        raise InputError(OLD_OR_ENCRYPTED)
    archive = open_zip(io.BytesIO(content))
    if office_format(archive) != "workbook":
        raise InputError("it is not an .xlsx workbook")
    yield from sheets_in(archive, Allowance(len(content)))


def sheets_in(archive: ZipFile, allowance: Allowance) -> list[Sheet]:
    found: list[tuple[str, list[bytes]]] = []
    with unpacked_xml(archive, allowance, max_bytes=MAX_UNPACKED_BYTES) as file:
        for part in confined(_names_and_batches, file, allowance, DAMAGED):
            if isinstance(part, str):
                found.append((part, []))
            else:
                found[-1][1].append(part)
    return [(name, _unpickled(batches)) for name, batches in found]


def _unpickled(batches: list[bytes]) -> Iterator[list[str]]:
    for batch in batches:
        yield from pickle.loads(batch)


def _names_and_batches(file: IO[bytes], allowance: Allowance) -> Iterator[str | bytes]:
    """Rows are pickled, because as lists of strings they would take several times the memory."""
    from openpyxl import load_workbook

    book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    if not book.worksheets:
        raise InputError(DAMAGED)
    total = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        yield str(sheet.title)
        sheet.reset_dimensions()  # some programs state too small a size
        batch, size = [], 0
        for number, cells in enumerate(sheet.iter_rows()):
            row = [_written(cell) for cell in cells]
            # One stored string can fill any number of cells.
            allowance.spend(cost := 1 + len(row) + sum(map(len, row)))
            size, total = size + cost, total + cost
            if total > MAX_UNPACKED_BYTES or number >= MAX_ROWS:
                raise InputError(
                    f"it has over {MAX_UNPACKED_BYTES // 2**20} MB of cells, "
                    f"or over {MAX_ROWS:,} rows in a sheet; split it"
                )
            while row and not row[-1]:
                row.pop()
            batch.append(row)
            if size > BATCH_BYTES:
                yield pickle.dumps(batch)
                batch, size = [], 0
        yield pickle.dumps(batch)


def _written(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":  # an error, such as #REF!
        return ""
    if isinstance(value, str):
        text = ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
        return text.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()  # a workbook stores a day as its midnight
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        digits = PADDED_NUMBER.fullmatch(cell.number_format or "")
        return str(int(value)).zfill(len(digits[0]) if digits else 0)
    return str(value)

"""Reads a watchlist from text, CSV, JSON or an Excel workbook."""

from __future__ import annotations

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from newsline.sources.workbooks import sheets
from newsline.watching.edits import Draft
from newsline.watching.tables import (
    HEADER_ROWS,
    Entry,
    Row,
    find_header,
    header_score,
    is_empty,
    table_entries,
)
from newsline_models.errors import InputError
from newsline_models.link import LEGAL_SUFFIXES, entity_id

MAX_BYTES = 8 * 2**20
ENTRY_KEYS = {"name", "alias", "aliases"}
DELIMITERS = "\t;,"
TEXT_SEPARATOR = re.compile(r"[|\t]")
ALIAS_SEPARATOR = re.compile(r"[|;,\n]")  # splitting "X, Inc." leaves "Inc.", which is dropped
ZIP_START = b"PK\x03\x04"


def import_file(path: str, draft: Draft, on_error: Callable[[InputError], object]) -> int:
    """Adds the file's entries to the draft and returns their count. Bad ones go to `on_error`."""
    added = 0
    for where, name, aliases in _entries(path):
        try:
            draft.add(*_strings(name, aliases))
            added += 1
        except InputError as error:
            on_error(InputError(f"{path}, {where}: {error}"))
    return added


def _entries(path: str) -> Iterator[Entry]:
    content = _read(path)
    try:
        if content.startswith(ZIP_START):
            yield from _workbook(content)
        else:
            yield from _written(content.decode("utf-8-sig"), Path(path).suffix.lower())
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8, or as .xlsx") from error
    except (csv.Error, ValueError, RecursionError, InputError) as error:
        raise InputError(f"{path}: not readable as a watchlist: {error}") from error


def _read(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(content) > MAX_BYTES:
        raise InputError(f"{path}: a watchlist file may be at most {MAX_BYTES // 2**20} MB")
    return content


def _written(text: str, suffix: str) -> Iterator[Entry]:
    if suffix in {".json", ".jsonl"} or text.lstrip().startswith(("[", "{")):
        return _json(text)
    lines = text.splitlines()
    start = [line for line in lines[:HEADER_ROWS] if line.strip() and not line.startswith("#")]
    scores = {
        mark: max(
            (header_score(line.split(mark), is_first=not n) for n, line in enumerate(start)),
            default=0,
        )
        for mark in DELIMITERS
    }
    if not any(scores.values()) and suffix not in {".csv", ".tsv"}:
        return _text(lines)
    mark = max(DELIMITERS, key=lambda mark: (scores[mark], sum(mark in line for line in lines)))
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True)
    return table_entries([(f"line {rows.line_num}", row) for row in rows])


def _workbook(content: bytes) -> Iterator[Entry]:
    """Reads every sheet that has a header. If none has, it reads the first with any rows."""
    found: list[list[Row]] = [
        [(f"sheet {name!r}, row {n}", row) for n, row in enumerate(rows, start=1) if any(row)]
        for name, rows in sheets(content)
    ]
    chosen = [rows for rows in found if find_header(rows) is not None]
    for entries in [table_entries(rows) for rows in chosen or list(filter(None, found))[:1]]:
        yield from entries


def _text(lines: list[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        forms = [form for form in TEXT_SEPARATOR.split(line) if form.strip()]
        if forms and not line.lstrip().startswith("#"):
            yield f"line {number}", forms[0], forms[1:]


def _json(text: str) -> Iterator[Entry]:
    values, rest = [], text.strip()
    decoder, index = json.JSONDecoder(), 0
    while index < len(rest):  # accept JSON Lines too, which `watch list` prints
        value, index = decoder.raw_decode(rest, index)
        values.append(value)
        while rest[index : index + 1].isspace():
            index += 1
    items = (item for value in values for item in _items(value))
    for number, (name, aliases) in enumerate(items, start=1):
        yield f"item {number}", name, aliases


def _items(value: object) -> Iterator[tuple[object, object]]:
    if isinstance(value, list):
        for item in value:
            yield from _items(item)
    elif not isinstance(value, dict):
        yield value, None
    elif (fields := {key.lower(): own for key, own in value.items()}).keys() & ENTRY_KEYS:
        yield fields.get("name"), fields.get("aliases", fields.get("alias"))
    elif wrapper := next((k for k in ("watchlist", "entities", "names") if k in fields), None):
        yield from _items(fields[wrapper])
    else:
        yield from value.items()


def _strings(name: object, aliases: object) -> tuple[str, list[str]]:
    if isinstance(aliases, str):
        aliases = [alias for alias in ALIAS_SEPARATOR.split(aliases) if not _is_suffix(alias)]
    aliases = [] if aliases is None else aliases
    if not isinstance(name, str):
        raise InputError("it needs a `name` that is a string")
    if not isinstance(aliases, list) or not all(isinstance(alias, str) for alias in aliases):
        raise InputError(f"the aliases of {name[:100]!r} must be a list of strings")
    return name, [alias for alias in aliases if not is_empty(alias)]


def _is_suffix(alias: str) -> bool:
    return entity_id(alias) in LEGAL_SUFFIXES

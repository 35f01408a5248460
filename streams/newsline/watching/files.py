"""Reads a watchlist from text, CSV or JSON."""

from __future__ import annotations

import csv
import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from newsline.watching.edits import Draft
from newsline_models.errors import InputError
from newsline_models.link import LEGAL_SUFFIXES, entity_id

MAX_BYTES = 8 * 2**20
NAME_COLUMNS = ("name", "names", "entity", "entities", "company", "organisation", "organization")
ALIAS_COLUMN = re.compile(r"(alias(es)?|aka|also known as|synonyms?)[ _]?\d*")
ENTRY_KEYS = {"name", "alias", "aliases"}
DELIMITERS = "\t;,"
TEXT_SEPARATOR = re.compile(r"[|\t]")
ALIAS_SEPARATOR = re.compile(r"[|;,\n]")  # splitting "X, Inc." leaves "Inc.", which is dropped
HEADER_ROWS = 10  # a title and blank rows may stand above the header

Entry = tuple[str, object, object]  # where it is, its name, its aliases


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
    text, suffix = _read(path), Path(path).suffix.lower()
    lines = text.splitlines(keepends=True)
    try:
        if suffix in {".json", ".jsonl"} or text.lstrip().startswith(("[", "{")):
            yield from _json(text)
        elif header := _header(lines):
            yield from _table(lines, *header)
        elif suffix in {".csv", ".tsv"}:
            yield from _bare_table(lines)
        else:
            yield from _text(lines)
    except (csv.Error, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not readable as a watchlist: {error}") from error


def _read(path: str) -> str:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"{path}: a watchlist file may be at most {MAX_BYTES // 2**20} MB")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def _text(lines: list[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        forms = [form for form in TEXT_SEPARATOR.split(line) if form.strip()]
        if forms and not line.lstrip().startswith("#"):
            yield f"line {number}", forms[0], forms[1:]


def _header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """Finds the header row, and returns its line index, its delimiter and its cells."""
    for index, line in enumerate(lines[:HEADER_ROWS]):
        delimiter = max(DELIMITERS, key=line.count)
        cells = [cell.strip().lower() for cell in next(csv.reader([line], delimiter=delimiter), [])]
        if any(cell in NAME_COLUMNS or ALIAS_COLUMN.fullmatch(cell) for cell in cells):
            return index, delimiter, cells
    return None


def _table(lines: list[str], index: int, delimiter: str, header: list[str]) -> Iterator[Entry]:
    columns = [n for n, cell in enumerate(header) if ALIAS_COLUMN.fullmatch(cell)]
    others = [n for n, cell in enumerate(header) if cell and n not in columns]
    named = [header.index(column) for column in NAME_COLUMNS if column in header]
    if not named and len(others) != 1:
        raise ValueError("its header must call one column `name`")
    name = (named or others)[0]
    rows = csv.reader(lines[index + 1 :], delimiter=delimiter, skipinitialspace=True)
    for row in rows:
        if any(cell.strip() for cell in row):
            row += [""] * len(header)
            extra = row[len(header) :] if len(header) - 1 in columns else []
            aliases = "|".join([*(row[n] for n in columns), *extra])
            yield f"line {index + 1 + rows.line_num}", row[name], aliases


def _bare_table(lines: list[str]) -> Iterator[Entry]:
    """Without a header, a row is a name and then its aliases."""
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for row in rows:
        if any(cell.strip() for cell in row):
            yield f"line {rows.line_num}", row[0], "|".join(row[1:])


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
    return name, [alias for alias in aliases if alias.strip()]


def _is_suffix(alias: str) -> bool:
    return entity_id(alias) in LEGAL_SUFFIXES

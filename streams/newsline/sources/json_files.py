"""Reads articles from JSON Lines and JSON, with one record in memory at a time."""

from __future__ import annotations

import json
from collections.abc import Generator, Iterator
from functools import partial
from typing import IO

from newsline.sources.dialect import Dialect
from newsline.sources.fields import TEASER_NAMES, find_fields
from newsline.sources.json_cursor import JsonCursor
from newsline.sources.opening import MAX_RECORD_BYTES, TOO_LARGE, Reading
from newsline.sources.record import article_from_fields, clean_id, json_object
from newsline_models.errors import InputError

# Keys under which APIs put their list of articles. They are sometimes nested.
WRAPPERS = frozenset(
    {"articles", "data", "docs", "documents", "entries", "items", "news", "posts", "records"}
    | {"response", "results", "stories"}
)
KCAT_KEYS = frozenset({"payload", "partition", "offset"})


def read_json_lines(text: IO[str], name: str, dialect: Dialect) -> Iterator[Reading]:
    read = partial(text.readline, MAX_RECORD_BYTES + 1)
    for number, line in enumerate(iter(read, ""), start=1):
        where = f"{name}, line {number}"
        if len(line) > MAX_RECORD_BYTES:
            yield InputError(f"{where}: {TOO_LARGE}")
            while line and not line.endswith("\n"):
                line = read()
        elif line.strip():
            try:
                record = json_object(line.encode(errors="surrogateescape"))
            except InputError as error:
                yield InputError(f"{where}: {error}")
            else:
                yield from _readings(record, where, dialect)


def read_json(text: IO[str], name: str, dialect: Dialect) -> Iterator[Reading]:
    """Reads any sequence of objects, lists of objects, and objects that wrap such a list."""
    cursor = JsonCursor(text)
    try:
        while start := cursor.peek():
            where = f"{name}, line {cursor.line}"
            if start == "[":
                yield from _list(cursor, name, dialect)
            elif (record := (yield from _object(cursor, name, dialect))) is not None:
                yield _reading(record, where, dialect)
    except InputError as error:
        yield InputError(f"{name}, {error}; the rest of the file is not read")


def _list(cursor: JsonCursor, name: str, dialect: Dialect) -> Iterator[Reading]:
    for _ in cursor.members("[", "]"):
        where = f"{name}, line {cursor.line}"
        record = cursor.value()
        if isinstance(record, InputError):
            yield InputError(f"{where}: {record}")
        else:
            yield from _readings(record, where, dialect)


def _object(
    cursor: JsonCursor, name: str, dialect: Dialect, depth: int = 0
) -> Generator[Reading, None, dict[str, object] | None]:
    """Yields the articles that the object wraps, or else returns the object."""
    record: dict[str, object] = {}
    wraps = has_text = False
    for _ in cursor.members("{", "}"):
        key = str(cursor.value())
        cursor.take(":")
        may_wrap = key.lower() in WRAPPERS and depth < 3 and not has_text
        if may_wrap and cursor.at_list_of_objects():
            yield from _list(cursor, name, dialect)
            wraps = True
        elif may_wrap and cursor.peek() == "{":
            record[key] = yield from _object(cursor, name, dialect, depth + 1)
            wraps = wraps or record[key] is None
        elif isinstance(value := cursor.value(), InputError):
            raise InputError(f"line {cursor.line}: {value}")
        else:
            record[key] = value
        # Searching the whole record at every key would take quadratic time.
        has_text = has_text or _has_text({key: record.get(key)}, dialect)
    return None if wraps and not _has_text(record, dialect) else record


def _readings(record: object, where: str, dialect: Dialect) -> Iterator[Reading]:
    wrapped = _wrapped(record, dialect)
    if wrapped is None:
        yield _reading(record, where, dialect)
    for number, inner in enumerate(wrapped or (), start=1):
        yield _reading(inner, f"{where}, item {number}", dialect)


def _wrapped(record: object, dialect: Dialect, depth: int = 0) -> list[object] | None:
    if not isinstance(record, dict) or depth >= 3:
        return None
    candidates = [value for key, value in record.items() if key.lower() in WRAPPERS]
    if candidates and not _has_text(record, dialect):
        for value in candidates:
            if isinstance(value, list) and (not value or isinstance(value[0], dict)):
                return value
            if (inner := _wrapped(value, dialect, depth + 1)) is not None:
                return inner
    return None


def _has_text(record: dict[str, object], dialect: Dialect) -> bool:
    """Whether the record has an article's text. A wrapper can have a title and description too."""
    text = find_fields(record, dialect.fields).get("text")
    return text is not None and text[0] not in TEASER_NAMES


def _reading(record: object, where: str, dialect: Dialect) -> Reading:
    try:
        if not isinstance(record, dict):
            raise InputError(f"an article is a JSON object, but this is {json.dumps(record)[:40]}")
        if record.keys() >= KCAT_KEYS:
            return _kafka_record(record, dialect)
        return article_from_fields(record, dialect=dialect)
    except InputError as error:
        return InputError(f"{where}: {error}")
    except RecursionError:  # a value that could just be decoded may be too deep to quote
        return InputError(f"{where}: it nests too deeply")


def _kafka_record(record: dict[str, object], dialect: Dialect) -> Reading:
    """Reads a Kafka record in the form that `kcat -J` prints."""
    key, payload = clean_id(str(record.get("key") or "")), record["payload"]
    if payload is None:
        raise InputError(f"its payload is null; to withdraw {key[:100]!r}, use `newsline retract`")
    if isinstance(payload, str) and payload.lstrip().startswith("{"):
        payload = json_object(payload.encode(errors="replace"))
    if isinstance(payload, dict):
        return article_from_fields(payload, key, dialect)
    fields = {"text": payload, "published": record.get("ts")}
    return article_from_fields(fields, key, dialect.unmapped())

"""Reads the records of an archive or a `kcat -J` dump, gzipped or not."""

from __future__ import annotations

import base64
import gzip
import json
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from newsline.archive.writing import COUNT_FIELD, EDITS_FIELD, FORMAT_FIELD, FORMAT_VERSION
from newsline.broker.topics import MAX_MESSAGE_BYTES, Record, position_header
from newsline_models.errors import InputError
from newsline_models.records import MentionEdit

GZIP_MAGIC = b"\x1f\x8b"
MAX_LINE_BYTES = 7 * MAX_MESSAGE_BYTES  # JSON may escape one byte as six

Line = tuple[str, dict[str, Any]]  # where it is, and its fields
# Kafka's 64 bits, less one because a dump's timestamp may be its offset plus one.
_Long = Annotated[int, Meta(ge=-(2**63), le=2**63 - 2)]


class _Archived(Struct):
    partition: int
    offset: _Long
    timestamp: _Long
    position: _Long | None = None
    key: str | None = None
    key_base64: str | None = None
    value: str | UnsetType | None = UNSET  # a missing value is an error; null is a retraction
    value_base64: str | None = None


class _Dumped(Struct):
    partition: int
    offset: _Long
    payload: Any
    key: Any = None
    ts: _Long | None = None
    topic: str = ""


def read_records(path: Path, name: str | None = None) -> Iterator[Record]:
    """Raises InputError on reaching damage. A truncated file therefore fails only at its end."""
    name = name or str(path)
    lines = _lines(path, name)
    if (first := next(lines, None)) is None:
        raise InputError(f"{name} is empty.")
    _, header = first
    if FORMAT_FIELD in header:
        yield from _archive(name, header, lines)
    elif "payload" in header:
        yield from map(_dumped, chain([first], lines))
    else:
        raise InputError(
            f"{name} is neither an archive nor a `kcat -J` dump. "
            "Send a file of articles with `newsline ingest`."
        )


def read_header(path: Path, name: str) -> dict[str, Any]:
    """It is empty if the file is not an archive."""
    _, header = next(_lines(path, name), ("", {}))
    return header if FORMAT_FIELD in header else {}


def read_edits(path: Path, name: str) -> list[MentionEdit]:
    """Returns the users' edits, which an archive keeps in its header."""
    try:
        edits = msgspec.convert(read_header(path, name).get(EDITS_FIELD, []), list[MentionEdit])
        msgspec.msgpack.encode(edits)  # unlike JSON, it refuses huge numbers and lone surrogates
    except (msgspec.ValidationError, UnicodeEncodeError, OverflowError) as error:
        raise InputError(f"{name}, line 1: the edits are damaged: {error}") from error
    return edits


def _archive(name: str, header: dict[str, Any], lines: Iterator[Line]) -> Iterator[Record]:
    if header[FORMAT_FIELD] != FORMAT_VERSION:
        raise InputError(
            f"{name} is an archive in format {header[FORMAT_FIELD]}, but this release of Newsline "
            f"knows format {FORMAT_VERSION}. Use the release that wrote it, or a later one."
        )
    for count, (where, fields) in enumerate(lines):
        if "offset" in fields or COUNT_FIELD not in fields:
            yield _archived(where, fields, str(header.get("topic", "")))
        elif fields[COUNT_FIELD] != count:
            raise InputError(f"{name} has {count:,} records, but says {fields[COUNT_FIELD]}.")
        elif (following := next(lines, None)) is None:
            return
        elif FORMAT_FIELD in following[1]:
            raise InputError(f"{following[0]}: another archive starts. Replay one at a time.")
        else:
            raise InputError(f"{following[0]}: the archive has ended before this line.")
    raise InputError(f"{name} is cut short: its closing line is missing.")


def _archived(where: str, fields: dict[str, Any], topic: str) -> Record:
    try:
        line = msgspec.convert(fields, _Archived)
        if line.value is UNSET and line.value_base64 is None:
            raise ValueError("it has no `value`")
        key, value = (
            _bytes(text) if coded is None else base64.b64decode(coded, validate=True)
            for text, coded in ((line.key, line.key_base64), (line.value, line.value_base64))
        )
    except (msgspec.ValidationError, ValueError) as error:
        raise InputError(f"{where}: not a record of an archive: {error}") from error
    return Record(
        topic=topic,
        partition=line.partition,
        offset=line.offset,
        timestamp=line.timestamp,
        key=key,
        value=value,
        headers=() if line.position is None else (position_header(line.position),),
    )


def _dumped(numbered: Line) -> Record:
    where, fields = numbered
    try:
        line = msgspec.convert(fields, _Dumped)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise InputError(f"{where}: not a record of `kcat -J`: {error}") from error
    return Record(
        topic=line.topic,
        partition=line.partition,
        offset=line.offset,
        # Without a timestamp, the offset is all that orders one key's records.
        timestamp=line.ts if line.ts and line.ts > 0 else line.offset + 1,
        key=_bytes(line.key),
        value=_bytes(line.payload),
    )


def _bytes(content: object) -> bytes | None:
    if content is None:
        return None
    if not isinstance(content, str):  # kcat has decoded it, as it does Avro
        return json.dumps(content).encode()
    try:
        return content.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return content.encode(errors="surrogatepass")


def _lines(path: Path, name: str) -> Iterator[Line]:
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == GZIP_MAGIC else file
            for number, line in enumerate(iter(partial(stream.readline, MAX_LINE_BYTES), b""), 1):
                if line.strip():
                    where = f"{name}, line {number}"
                    yield where, _fields(where, line)
    except EOFError as error:
        raise InputError(f"{name} is cut short: its compressed data ends early.") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{name} is damaged: {error}") from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}") from error


def _fields(where: str, line: bytes) -> dict[str, Any]:
    try:
        # kcat writes invalid UTF-8 as it is, and those bytes must reach the topic unchanged.
        fields = json.loads(line.decode("utf-8-sig", errors="surrogateescape"), strict=False)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError(
            f"{where} is not a JSON object: the file is cut short, damaged, "
            "or neither an archive nor a `kcat -J` dump."
        )
    return fields

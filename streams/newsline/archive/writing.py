"""Writes an archive: gzipped JSON Lines with a header, a line for each record, and a count."""

from __future__ import annotations

import base64
import gzip
import os
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from newsline.broker.topics import Record
from newsline.errors import SetupError
from newsline_models.records import MentionEdit

FORMAT_FIELD = "newsline_archive"
FORMAT_VERSION = 1
COUNT_FIELD, EDITS_FIELD, BACKUP_FIELD = "records", "edits", "backup"
COMPRESSION_LEVEL = 6


def write_archive(
    path: str,
    topic: str,
    records: Iterable[Record],
    edits: Sequence[MentionEdit] = (),
    backup: object = None,
) -> int:
    """Returns the number of records written. The path `-` means standard output.

    With `backup`, which holds secrets, only the owner may read the file.
    """
    count = 0
    with (
        _output(path, private=backup is not None) as output,
        gzip.GzipFile("", "wb", COMPRESSION_LEVEL, output, 0) as lines,
    ):
        header: dict[str, object] = {FORMAT_FIELD: FORMAT_VERSION, "topic": topic}
        extras = {EDITS_FIELD: edits, BACKUP_FIELD: backup}
        lines.write(_line(header | {name: one for name, one in extras.items() if one}))
        for record in records:
            place = {"partition": record.partition, "offset": record.offset}
            place |= {"position": record.position} if record.position != record.offset else {}
            content = _field("key", record.key) | _field("value", record.value)
            lines.write(_line({**place, "timestamp": record.timestamp, **content}))
            count += 1
        lines.write(_line({COUNT_FIELD: count}))
    return count


def _line(fields: dict[str, object]) -> bytes:
    return msgspec.json.encode(fields) + b"\n"


def _field(name: str, content: bytes | None) -> dict[str, str | None]:
    if content is None:
        return {name: None}
    try:
        return {name: content.decode()}
    except UnicodeDecodeError:
        return {f"{name}_base64": base64.b64encode(content).decode()}


@contextmanager
def _output(name: str, private: bool) -> Iterator[IO[bytes]]:
    if name == "-":
        if sys.stdout.isatty():
            raise SetupError("An archive is compressed. Name a file, or pipe it to a command.")
        yield sys.stdout.buffer
        return
    path = Path(name)
    try:
        # A pipe or a device must be written to, not replaced.
        special = path.exists() and not path.is_file()
        with path.open("wb") if special else _replacing(path.resolve(), private) as output:
            yield output
    except OSError as error:
        raise SetupError(f"Cannot write {name}: {error.strerror or error}") from error


@contextmanager
def _replacing(path: Path, private: bool) -> Iterator[IO[bytes]]:
    """The file keeps its old content until the new content is complete and on disk."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as output:
            if path.exists() and not private:
                draft.chmod(path.stat().st_mode)
            yield output
            output.flush()
            os.fsync(output.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

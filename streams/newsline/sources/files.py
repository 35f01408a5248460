"""Reads JSON Lines and TimeML from files, folders and standard input."""

from __future__ import annotations

import codecs
import logging
import os
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import asdict

from newsline.sources.record import article_from_fields, article_from_json, clean_id
from newsline_models.corpora.timeml import read_timeml
from newsline_models.errors import InputError
from newsline_models.records import Article

logger = logging.getLogger(__name__)

STANDARD_INPUT = "-"
SUFFIXES = (".jsonl", ".ndjson", ".json", ".tml", ".timeml", ".xml")
MAX_RECORD_BYTES = 64 * 2**20  # of a line or a TimeML file; keeps a wrong file out of memory
TOO_LARGE = f"it is over {MAX_RECORD_BYTES // 2**20} MB, far more than any article"

Reading = Article | InputError


def read_path(path: str | os.PathLike[str]) -> Iterator[Reading]:
    """Each record in turn: an article, or an error that says where and why it is none."""
    if path == STANDARD_INPUT:
        yield from _read_stream(sys.stdin.buffer, "standard input", default_id="")
    elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on some unreadable paths)
        yield from _read_folder(Path(path))
    else:
        yield from _read_file(Path(path))


def _read_folder(folder: Path) -> Iterator[Reading]:
    unreadable: list[OSError] = []
    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    for error in unreadable:
        yield InputError(f"{error.filename}: {error.strerror}")
    known = sorted(file for file in files if file.suffix.lower() in SUFFIXES)
    if not known:
        yield InputError(f"{folder}: it holds no file that ends in {', '.join(SUFFIXES)}")
    elif skipped := sorted(set(files) - set(known)):
        logger.warning(
            "%s: skipped %d file(s) not named as JSON Lines or TimeML, such as %s",
            folder,
            len(skipped),
            skipped[0].name,
        )
    for file in known:
        yield from _read_file(file)


def _read_file(path: Path) -> Iterator[Reading]:
    try:
        with path.open("rb") as stream:
            yield from _read_stream(stream, str(path), default_id=clean_id(path.stem))
    except OSError as error:
        yield InputError(f"{path}: {error.strerror}")


def _read_stream(stream: BinaryIO, name: str, default_id: str) -> Iterator[Reading]:
    """The first character tells the two formats apart, as standard input has no suffix."""
    lines = ((number, line) for number, line in _lines(stream) if line.strip())
    if (first := next(lines, None)) is None:
        logger.warning("%s is empty", name)
    elif first[1].startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield InputError(f"{name}: it is UTF-16 text; save it as UTF-8")
    elif first[1].lstrip().startswith(b"<"):
        yield _timeml(first[1] + stream.read(MAX_RECORD_BYTES), name, default_id)
    else:
        for number, line in chain([first], lines):
            yield _json_line(line, f"{name}, line {number}")


def _lines(stream: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Numbered lines, each cut off just above the limit."""
    read = partial(stream.readline, MAX_RECORD_BYTES + 1)
    for number, line in enumerate(iter(read, b""), start=1):
        rest = line
        while len(rest) > MAX_RECORD_BYTES and not rest.endswith(b"\n"):
            rest = read()
        yield number, line if len(line) > MAX_RECORD_BYTES else line.removeprefix(codecs.BOM_UTF8)


def _json_line(line: bytes, where: str) -> Reading:
    if len(line) > MAX_RECORD_BYTES:
        return InputError(f"{where}: {TOO_LARGE}")
    try:
        return article_from_json(line)
    except InputError as error:
        return InputError(f"{where}: {error}")


def _timeml(content: bytes, where: str, default_id: str) -> Reading:
    if len(content) > MAX_RECORD_BYTES:
        return InputError(f"{where}: {TOO_LARGE}")
    try:
        document = read_timeml(content, default_id)
        article = article_from_fields(asdict(document.article))
    except InputError as error:
        return InputError(f"{where}: {error}")
    if document.creation_time and not article.published:
        logger.warning(
            "%s: its creation time %r is not ISO 8601, so it is read without a publication date",
            where,
            document.creation_time,
        )
    return article

"""Reads files, folders and standard input, choosing the reader by format."""

from __future__ import annotations

import io
import logging
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import cast

from msgspec.structs import asdict

from newsline.sources.detection import BY_SUFFIX, format_of
from newsline.sources.dialect import Dialect
from newsline.sources.feed import CUT_OFF, read_feed
from newsline.sources.json_files import read_json, read_json_lines
from newsline.sources.opening import Opened, Reading, open_stream
from newsline.sources.page import page_articles
from newsline.sources.plain import read_plain
from newsline.sources.record import article_from_fields, clean_id
from newsline.sources.tables import read_table
from newsline.sources.warc import read_warc
from newsline_models.corpora import read_timeml
from newsline_models.errors import InputError
from newsline_models.records import Article

logger = logging.getLogger(__name__)

STANDARD_INPUT = "-"
# Suffixes that clearly mean articles. A .txt file could hold any prose.
SUFFIXES = tuple(suffix for suffix, form in BY_SUFFIX.items() if form != "text")
NOT_NEWS = ("readme", "license", "licence")
MAX_FEED_BYTES = 64 * 2**20


def read_path(path: str | os.PathLike[str], dialect: Dialect | None = None) -> Iterator[Reading]:
    """Yields an article for each record, or an error that says where and why it is invalid."""
    dialect = dialect or Dialect()
    if path == STANDARD_INPUT:
        yield from _read_stream(cast(io.BufferedIOBase, sys.stdin.buffer), None, dialect)
    elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on some unreadable paths)
        yield from _read_folder(Path(path), dialect)
    else:
        yield from _read_file(Path(path), dialect)


def _read_folder(folder: Path, dialect: Dialect) -> Iterator[Reading]:
    read, skipped, example = 0, 0, ""
    for file in _walk(folder):
        if isinstance(file, InputError):
            yield file
        elif (name := _unzipped(file)).suffix.lower() in BY_SUFFIX and (
            name.stem.lower() not in NOT_NEWS
        ):
            read += 1
            yield from _read_file(file, dialect)
        else:
            skipped, example = skipped + 1, example or file.name
    if not read:
        yield InputError(f"{folder}: it holds no file that ends in {', '.join(BY_SUFFIX)}")
    elif skipped:
        logger.warning(
            "%s: skipped %d file(s) whose names do not suggest articles, such as %s",
            folder,
            skipped,
            example,
        )


def _walk(folder: Path) -> Iterator[Path | InputError]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted((one.name, one.is_dir(follow_symlinks=False)) for one in listing)
    except OSError as error:
        yield InputError(f"{folder}: {error.strerror}")
        return
    for name, is_folder in entries:
        if not name.startswith("."):
            yield from _walk(folder / name) if is_folder else [folder / name]


def _unzipped(path: PurePath) -> PurePath:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _read_file(path: Path, dialect: Dialect) -> Iterator[Reading]:
    try:
        with path.open("rb") as stream:
            yield from _read_stream(stream, path, dialect)
    except OSError as error:
        yield InputError(f"{path}: {error.strerror}")


def _read_stream(
    stream: io.BufferedIOBase, path: Path | None, dialect: Dialect
) -> Iterator[Reading]:
    name = str(path or "standard input")
    try:
        opened = open_stream(stream)
        if opened.head:
            yield from _read_format(opened, name, _unzipped(path) if path else None, dialect)
        else:
            logger.warning("%s is empty", name)
    except (InputError, OSError, UnicodeError) as error:
        yield InputError(f"{name}: {error}")
    except (EOFError, zlib.error):
        yield InputError(f"{name}: the gzip data is cut off or damaged; the rest is not read")


def _read_format(
    opened: Opened, name: str, path: PurePath | None, dialect: Dialect
) -> Iterator[Reading]:
    # The whole path, as 2024/1.txt and 2025/1.txt are not revisions of one article.
    default_id = clean_id(path.as_posix()) if path else ""
    match format_of(opened.head, path.suffix.lower() if path else "", dialect.fields):
        case "lines":
            yield from read_json_lines(opened.text(), name, dialect)
        case "json":
            yield from read_json(opened.text(), name, dialect)
        case "table":
            yield from read_table(opened.text(), opened.head, name, dialect)
        case "warc":
            yield from read_warc(opened.content, name, dialect)
        case "feed":
            feed = read_feed(opened.whole(MAX_FEED_BYTES), dialect=dialect)
            for item in [*feed.items, *[InputError(CUT_OFF)] * feed.is_cut]:
                yield InputError(f"{name}, {item}") if isinstance(item, InputError) else item
        case "page":
            yield from page_articles(opened.whole(), dialect=dialect, default_id=default_id)
        case "timeml":
            yield _timeml(opened.whole(), clean_id(path.stem) if path else "", dialect)
        case "text":
            yield read_plain(opened, default_id, dialect)


def _timeml(content: bytes, default_id: str, dialect: Dialect) -> Article:
    document = read_timeml(content, default_id)
    published = document.article.published or document.creation_time
    fields = asdict(document.article) | {"published": published}
    return article_from_fields(fields, dialect=dialect.unmapped(), strict_times=False)

"""Reads files, folders, archives and standard input, choosing the reader by format."""

from __future__ import annotations

import io
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, TypeVar, cast
from zipfile import ZipFile, ZipInfo

from msgspec.structs import asdict

from newsline.sources import unpacking
from newsline.sources.allowance import Allowance
from newsline.sources.detection import BY_SUFFIX, format_of
from newsline.sources.dialect import Dialect
from newsline.sources.documents.mail import MAX_MESSAGE_BYTES, read_mail, read_mbox
from newsline.sources.documents.markdown import read_markdown
from newsline.sources.documents.pdf import pdf_text
from newsline.sources.documents.rtf import MAX_RTF_BYTES, rtf_text
from newsline.sources.documents.word import word_text
from newsline.sources.exports.reading import page_export_articles
from newsline.sources.feed import CUT_OFF, read_feed
from newsline.sources.json_files import read_json, read_json_lines
from newsline.sources.office import office_format
from newsline.sources.opening import Opened, Reading, open_stream
from newsline.sources.pages.reading import page_articles
from newsline.sources.parquet import read_parquet
from newsline.sources.plain import read_prose, whole_text
from newsline.sources.record import article_from_fields, clean_id
from newsline.sources.tables import read_sheets, read_table
from newsline.sources.warc import read_warc
from newsline.sources.workbooks import sheets_in
from newsline.sources.zips import open_member, open_zip
from newsline_models.corpora import read_timeml
from newsline_models.errors import InputError
from newsline_models.records import Article

logger = logging.getLogger(__name__)

T = TypeVar("T")

STANDARD_INPUT = "-"
ANY_PROSE = (".txt", ".md", ".markdown", ".docx", ".doc", ".rtf", ".pdf", ".zip")
# Suffixes that clearly mean articles.
SUFFIXES = tuple(suffix for suffix in BY_SUFFIX if suffix not in ANY_PROSE)
NOT_NEWS = ("readme", "license", "licence")
HIDDEN = (".", "~$", "__MACOSX")  # Office keeps a ~$ file beside each open one
MAX_FEED_BYTES = 64 * 2**20


@dataclass(frozen=True)
class _Place:
    """Where a stream comes from. `name` is for messages, and `path` for ids."""

    name: str
    path: PurePath | None = None
    suffix: str = ""
    file: IO[bytes] | None = None  # the stream itself, if it is a file on disk
    layers: int = 0
    allowance: Allowance = field(default_factory=Allowance)


def read_path(path: str | os.PathLike[str], dialect: Dialect | None = None) -> Iterator[Reading]:
    """Yields an article for each record, or an error that says where and why it is invalid."""
    dialect = dialect or Dialect()
    if path == STANDARD_INPUT:
        stream = cast(io.BufferedIOBase, sys.stdin.buffer)
        yield from _read_stream(stream, _Place("standard input"), dialect)
    elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on some unreadable paths)
        folder = Path(path)
        yield from _read_listed(str(folder), _walk(folder), lambda one: _read_file(one, dialect))
    else:
        yield from _read_file(Path(path), dialect)


def _read_listed(
    name: str,
    files: Iterable[tuple[PurePath, T] | InputError],
    read: Callable[[T], Iterator[Reading]],
) -> Iterator[Reading]:
    """Reads those files of a folder or zip whose names suggest articles."""
    taken, skipped, example = 0, 0, ""
    for listed in files:
        if isinstance(listed, InputError):
            yield listed
            continue
        path, file = listed
        if (plain := _unpacked(path)).suffix.lower() in BY_SUFFIX and (
            plain.stem.lower() not in NOT_NEWS
        ):
            taken += 1
            yield from read(file)
        else:
            skipped, example = skipped + 1, example or path.name
    if not taken:
        yield InputError(f"{name}: it holds no file that ends in {', '.join(BY_SUFFIX)}")
    elif skipped:
        logger.warning(
            "%s: skipped %d file(s) whose names do not suggest articles, such as %s",
            name,
            skipped,
            example,
        )


def _walk(folder: Path) -> Iterator[tuple[PurePath, Path] | InputError]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted((one.name, one.is_dir(follow_symlinks=False)) for one in listing)
    except OSError as error:
        yield InputError(f"{folder}: {error.strerror}")
        return
    for name, is_folder in entries:
        if not name.startswith(HIDDEN):
            yield from _walk(folder / name) if is_folder else [(folder / name, folder / name)]


def _members(archive: ZipFile, place: _Place) -> Iterator[tuple[PurePath, ZipInfo] | InputError]:
    files = [(_member_path(one), one) for one in archive.infolist() if one.filename[-1:] != "/"]
    for path, member in sorted(files, key=lambda one: one[0].parts):
        if place.allowance.left < 0:
            yield InputError(
                f"{place.name}: it unpacks to too much; {path} and the rest are not read"
            )
            return
        if not any(part.startswith(HIDDEN) and part != ".." for part in path.parts):
            yield path, member


def _member_path(member: ZipInfo) -> PurePath:
    """The name is only ever shown and used in ids. Nothing is written under it."""
    name = "".join(one if one.isprintable() else " " for one in member.filename)
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _unpacked(path: PurePath) -> PurePath:
    while path.suffix.lower() in unpacking.SUFFIXES:
        path = path.with_suffix("")
    return path


def _read_file(path: Path, dialect: Dialect) -> Iterator[Reading]:
    plain = _unpacked(path)
    try:
        with path.open("rb") as stream:
            file = stream if path.is_file() else None
            place = _Place(str(path), plain, plain.suffix.lower(), file)
            yield from _read_stream(stream, place, dialect)
    except OSError as error:
        yield InputError(f"{path}: {error.strerror}")


def _read_member(
    archive: ZipFile, member: ZipInfo, outer: _Place, dialect: Dialect
) -> Iterator[Reading]:
    path = _member_path(member)
    plain, name = _unpacked(path), f"{outer.name}/{path}"
    whole_path = outer.path / plain if outer.path else None
    place = _Place(name, whole_path, plain.suffix.lower(), None, outer.layers + 1, outer.allowance)
    try:
        with open_member(archive, member, place.allowance) as stream:
            yield from _read_stream(stream, place, dialect)
    except InputError as error:
        yield InputError(f"{name}: {error}")


def _read_stream(stream: io.BufferedIOBase, place: _Place, dialect: Dialect) -> Iterator[Reading]:
    try:
        opened = open_stream(stream, place.allowance, place.layers)
        if opened.head:
            yield from _read_format(opened, replace(place, layers=opened.layers), dialect)
        else:
            logger.warning("%s is empty", place.name)
    except (InputError, OSError, UnicodeError) as error:
        yield InputError(f"{place.name}: {error}")
    except MemoryError:
        yield InputError(f"{place.name}: there is not enough memory to read it")


def _read_format(opened: Opened, place: _Place, dialect: Dialect) -> Iterator[Reading]:
    name, default_id = place.name, _default_id(place)
    match format_of(opened, place.suffix, dialect.fields):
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
            content = opened.whole()
            exported = page_export_articles(content, name, dialect)
            yield from exported or page_articles(content, dialect=dialect, default_id=default_id)
        case "timeml":
            yield _timeml(opened.whole(), clean_id(place.path.stem) if place.path else "", dialect)
        case "text":
            yield from read_prose(whole_text(opened), name, default_id, dialect)
        case "markdown":
            yield read_markdown(whole_text(opened), default_id, dialect)
        case "rtf":
            yield from read_prose(rtf_text(opened.whole(MAX_RTF_BYTES)), name, default_id, dialect)
        case "mail":
            is_bytes = opened.encoding == "utf-8"  # otherwise an editor has saved it again
            message = opened.whole(MAX_MESSAGE_BYTES) if is_bytes else whole_text(opened).encode()
            yield read_mail(message, dialect)
        case "mbox":
            yield from read_mbox(opened.content, name, dialect)
        case "pdf":
            with _seekable(opened, place) as file:
                text, has_title = pdf_text(file, name, place.allowance)
            yield from read_prose(text, name, default_id, dialect, has_title=has_title)
        case "parquet":
            with _seekable(opened, place) as file:
                yield from read_parquet(file, name, place.allowance, dialect)
        case "zip":
            with _seekable(opened, place) as file:
                yield from _read_zip(open_zip(file), place, dialect)


def _read_zip(archive: ZipFile, place: _Place, dialect: Dialect) -> Iterator[Reading]:
    match office_format(archive):
        case "workbook":
            yield from read_sheets(sheets_in(archive, place.allowance), place.name, dialect)
        case "word":
            text, has_title = word_text(archive, place.allowance)
            default_id = _default_id(place)
            yield from read_prose(text, place.name, default_id, dialect, has_title=has_title)
        case None:
            yield from _read_listed(
                place.name,
                _members(archive, place),
                lambda member: _read_member(archive, member, place, dialect),
            )


def _default_id(place: _Place) -> str:
    """The whole path, as 2024/1.txt and 2025/1.txt are not revisions of one article."""
    return clean_id(place.path.as_posix()) if place.path else ""


def _seekable(opened: Opened, place: _Place) -> AbstractContextManager[IO[bytes]]:
    if place.file is None or opened.layers:
        return opened.on_disk()
    place.allowance.packed = os.fstat(place.file.fileno()).st_size
    return nullcontext(place.file)


def _timeml(content: bytes, default_id: str, dialect: Dialect) -> Article:
    document = read_timeml(content, default_id)
    published = document.article.published or document.creation_time
    fields = asdict(document.article) | {"published": published}
    return article_from_fields(fields, dialect=dialect.unmapped(), strict_times=False)

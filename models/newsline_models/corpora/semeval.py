"""Reads and writes the files of SemEval-2015 Task 4: articles, target entities and timelines."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from msgspec import structs

from newsline_models.corpora.timeml import TimeML, read_timeml
from newsline_models.errors import InputError
from newsline_models.records import Field, TextOffset

# Only formats that spell out the month, because 03-02-2009 is ambiguous.
DATE_LINE_FORMS = ("%B %d %Y", "%d %B %Y", "%A %B %d %Y", "%A %d %B %Y")


@dataclass(frozen=True)
class Row:
    """One event of a task timeline. Position 0 means that it is not ordered."""

    position: int
    anchor: str
    mentions: tuple[str, ...]


def read_documents(folder: Path) -> list[TimeML]:
    paths = sorted(path for path in folder.glob("*") if path.suffix in {".tml", ".xml"})
    if not paths:
        raise InputError(f"{folder}: the folder has no TimeML (.tml) files")
    documents = []
    for path in paths:
        try:
            documents.append(read_timeml(path.read_bytes(), path.stem))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    return documents


def dated_by_its_text(document: TimeML) -> TimeML:
    """Replaces the publication date with the date in the dateline, if that can be parsed."""
    words = " ".join(re.findall(r"\w+", document.date_line))
    for form in DATE_LINE_FORMS:
        with suppress(ValueError):
            day = datetime.strptime(words, form).date().isoformat()
            return replace(document, article=structs.replace(document.article, published=day))
    return document


def read_entities(corpus: Path) -> list[str]:
    path = corpus / "entities.txt"
    by_file: dict[str, str] = {}
    for entity in (" ".join(line.split()) for line in _lines(path)):
        if not any(map(str.isalnum, entity)):
            raise InputError(f"{path}: {entity!r} is not a name: it needs a letter or a digit")
        if (first := by_file.setdefault(file_name(entity), entity)) != entity:
            raise InputError(f"{path}: {first!r} and {entity!r} would share one timeline file")
    if not by_file:
        raise InputError(f"{path}: the file names no entity. List one entity per line.")
    return list(by_file.values())


def file_name(entity: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", entity.lower())) + ".txt"


def read_timeline(path: Path) -> list[Row]:
    rows = []
    for line in _lines(path)[1:]:
        position, *cells = line.rstrip().split("\t")
        if len(cells) >= 2:
            if not position.strip().isdecimal():
                raise InputError(f"{path}: a row must start with a number, not with {position!r}")
            rows.append(Row(int(position), cells[0], tuple(cells[1:])))
    return rows


def write_timeline(entity: str, rows: Iterable[Row]) -> str:
    lines = ("\t".join((str(row.position), row.anchor, *row.mentions)) for row in rows)
    return "\n".join((entity, *lines)) + "\n"


def marked_offsets(document: TimeML) -> set[TextOffset]:
    return {(event.field, event.start) for event in document.tagged("EVENT")}


def mention_name(document: TimeML, field: Field, start: int, particle: str = "") -> str:
    """Returns the task's id for a mention: `docid-sentence-token`, plus `_particle` if any."""
    source = document.article.title if field == "title" else document.article.text
    sentences = (s for s in document.tagged("s") if s.field == field and s.start <= start < s.end)
    if (sentence := next(sentences, None)) is None:
        raise InputError(f"{document.article.id}: the task's texts need numbered <s> sentences")
    opening = max(source.rfind(" ", sentence.start, start) + 1, sentence.start)
    token = source[opening : sentence.end].split()[0]
    words = f"{token}_{particle}" if particle else token
    return f"{document.article.id}-{sentence.attributes.get('id')}-{words}"


def _lines(path: Path) -> list[str]:
    try:
        return [line for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: cannot be read as UTF-8 text: {error}") from error

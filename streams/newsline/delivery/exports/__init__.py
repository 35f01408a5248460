"""Exports timelines in other file formats. The same timelines always produce the same bytes."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import Literal, NamedTuple

from newsline_models.records import Timeline

Form = Literal["text", "json", "csv", "ical", "timelinejs", "semeval", "html"]


class FileType(NamedTuple):
    module: str  # imported on demand, so that each format loads only its own libraries
    media_type: str
    suffix: str


FILE_TYPES: dict[Form, FileType] = {
    "text": FileType("plain", "text/plain", ".txt"),
    "json": FileType("json_lines", "application/json", ".json"),
    "csv": FileType("table", "text/csv", ".csv"),
    "ical": FileType("ical", "text/calendar", ".ics"),
    "timelinejs": FileType("timelinejs", "application/json", ".timelinejs.json"),
    "semeval": FileType("semeval", "text/plain", ".semeval.txt"),
    "html": FileType("page", "text/html", ".html"),
}


def export(timelines: Sequence[Timeline], form: Form) -> bytes:
    """Returns the file's content, encoded as UTF-8."""
    written: bytes = import_module(f"{__name__}.{FILE_TYPES[form].module}").write(timelines)
    return written

"""Reads texts whose names are linked to Wikidata, in the JSON Lines format of ELEVANT."""

from __future__ import annotations

from pathlib import Path

import msgspec

from newsline_models.errors import InputError
from newsline_models.records import Article


class LinkedName(msgspec.Struct, frozen=True):
    """A name as the text has it, and the Wikidata id of what it names."""

    text: str
    entity: str


class LinkedText(msgspec.Struct, frozen=True):
    article: Article
    names: tuple[LinkedName, ...]


class _Label(msgspec.Struct):
    span: tuple[int, int]
    entity_id: str


class _Line(msgspec.Struct):
    id: int
    text: str
    labels: list[_Label]


def read_entity_links(path: Path) -> list[LinkedText]:
    """Returns the file's texts. A name that has no Wikidata id is left out."""
    try:
        lines = msgspec.json.Decoder(_Line).decode_lines(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: not a file of entity links: {error}") from error
    return [
        LinkedText(
            Article(id=str(line.id), published=None, text=line.text),
            tuple(
                LinkedName(line.text[slice(*label.span)], label.entity_id)
                for label in line.labels
                if label.entity_id.startswith("Q")
            ),
        )
        for line in lines
    ]

"""Reads and writes the file in which a subscriber saves its cursors."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import msgspec

from newsline.errors import CursorError
from newsline.store.cursors import CURSOR, POSITION
from newsline.store.subscription import Position

SCHEMA = 1
MAX_CHARACTERS = 16 * 2**20  # so that a wrong file cannot fill the memory


class _Saved(Position, kw_only=True):
    schema: int


def load_position(path: Path, entities: Sequence[str]) -> Position:
    """Reads the saved cursors. A missing or empty file means "start from now".

    If exactly one entity is followed, the file may hold just that timeline's cursor.
    """
    if not (content := _read(path)):
        return Position()
    if CURSOR.fullmatch(bare := content.strip('"')):
        if len(entities) != 1:
            raise CursorError(f"{path} holds one timeline's cursor, so name just that entity.")
        return Position(entities={entities[0]: bare})
    try:
        saved = msgspec.json.decode(content, type=_Saved)
    except (msgspec.DecodeError, RecursionError) as error:
        raise CursorError(f"{path} is not a cursor file: {error}") from error
    cursors = [one for one in (saved.journal, *saved.entities.values()) if one is not None]
    if saved.schema != SCHEMA or not all(POSITION.fullmatch(cursor) for cursor in cursors):
        raise CursorError(f"{path} is not a cursor file that this release can read.")
    return Position(entities=saved.entities, journal=saved.journal)


def save_position(path: Path, position: Position) -> None:
    """Replaces the file atomically, so that a crash leaves either the old cursors or the new."""
    draft = path.with_name(f"{path.name}.new")
    saved = _Saved(schema=SCHEMA, entities=position.entities, journal=position.journal)
    try:
        draft.write_bytes(msgspec.json.encode(saved) + b"\n")
        draft.replace(path)
    except OSError as error:
        raise CursorError(f"Cannot write the cursor file {path}: {error.strerror}") from error


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            content = file.read(MAX_CHARACTERS + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise CursorError(f"Cannot read the cursor file {path}: {error.strerror}") from error
    if len(content) > MAX_CHARACTERS:
        raise CursorError(f"{path} is not a cursor file: it is far too large.")
    return content.strip()

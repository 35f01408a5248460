"""Reads the Universal Propositions' English treebank: PropBank roles on dependency heads."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from newsline_models.errors import InputError

CORE_ROLES = {"ARG0", "ARG1"}
FORM, PART_OF_SPEECH, SPACING, SENSE, FIRST_ROLE = 1, 3, 9, 10, 11


@dataclass(frozen=True)
class Propositions:
    """A sentence. `core` maps each predicate to its A0 and A1 heads, as character offsets."""

    text: str
    core: dict[int, set[int]]


def read_propositions(folder: Path) -> Iterator[Propositions]:
    paths = sorted(folder.glob("*.conllu"))
    if not paths:
        raise InputError(f"{folder}: the folder has no .conllu files")
    for path in paths:
        lines = (line for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
        for has_text, block in groupby(lines, key=bool):
            if has_text:
                rows = [line.split("\t") for line in block]
                yield _sentence([row for row in rows if row[0].isdecimal()])


def _sentence(rows: list[list[str]]) -> Propositions:
    text, starts = "", []
    for row in rows:
        starts.append(len(text))
        text += row[FORM] + ("" if "SpaceAfter=No" in row[SPACING] else " ")
    predicates = [n for n, row in enumerate(rows) if row[SENSE:] and row[SENSE] not in {"_", ""}]
    core = {
        starts[number]: {
            start
            for start, row in zip(starts, rows, strict=True)
            if row[column:] and row[column] in CORE_ROLES
        }
        for column, number in enumerate(predicates, start=FIRST_ROLE)
        if rows[number][PART_OF_SPEECH] in {"VERB", "NOUN"}
    }
    return Propositions(text, core)

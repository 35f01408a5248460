"""Reads the event mentions of MEANTIME (Minard et al., 2016)."""

from __future__ import annotations

from pathlib import Path

from newsline_models.corpora.cat import CatFile, CatText
from newsline_models.errors import InputError

# Sentence 0 is the title and 1 the date line. Later ones mark only the timelines' events.
COMPLETE_SENTENCES = (0, 2, 3, 4, 5)


def read_meantime(folder: Path) -> list[CatText]:
    """The articles with the mentions of their fully annotated sentences."""
    files = [CatFile(path) for path in sorted(folder.glob("*.xml"))]
    if not files:
        raise InputError(f"{folder}: no MEANTIME (.xml) files there")
    return [
        file.text(
            {"title": COMPLETE_SENTENCES[:1], "text": COMPLETE_SENTENCES[1:]},
            marked=COMPLETE_SENTENCES,
            complete=COMPLETE_SENTENCES,
        )
        for file in files
    ]

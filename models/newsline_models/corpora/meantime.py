"""Reads the event mentions of MEANTIME (Minard et al., 2016)."""

from __future__ import annotations

from pathlib import Path

from newsline_models.corpora.cat import CatFile, CatText
from newsline_models.errors import InputError

# The fully annotated sentences. Sentence 0 is the title and 1 is the dateline. After sentence 5,
# only the events in the gold timelines are marked.
COMPLETE_SENTENCES = (0, 2, 3, 4, 5)


def read_meantime(folder: Path) -> list[CatText]:
    """Returns the articles, with the mentions in their fully annotated sentences."""
    files = [CatFile(path) for path in sorted(folder.glob("*.xml"))]
    if not files:
        raise InputError(f"{folder}: the folder has no MEANTIME (.xml) files")
    return [
        file.text(
            {"title": COMPLETE_SENTENCES[:1], "text": COMPLETE_SENTENCES[1:]},
            marked=COMPLETE_SENTENCES,
            complete=COMPLETE_SENTENCES,
        )
        for file in files
    ]

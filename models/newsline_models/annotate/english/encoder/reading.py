"""Runs the encoder on an article with ONNX Runtime, and looks up what it says of each word."""

from __future__ import annotations

import gzip
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.outputs import Relation
from newsline_models.annotate.english.encoder.windows import Window, windows_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.models import ENCODER_FILE, TOKENIZER_FILE, Models

FILES = (ENCODER_FILE, TOKENIZER_FILE)
# About 1,300 words. News puts what matters first, so the rest is not worth the time.
MAX_WINDOWS = 12

Floats = NDArray[np.float32]


class Reading:
    """The encoder's outputs for the words that it has read."""

    def __init__(self, read: Sequence[tuple[Window, Floats]] = ()) -> None:
        self._own = {word: (window, rows) for window, rows in read for word in window.words}

    def __contains__(self, word: Word) -> bool:
        return word in self._own

    def row(self, word: Word) -> Floats:
        """Returns the word's outputs, in the columns that outputs.py names."""
        window, rows = self._own[word]
        row: Floats = rows[window.positions[word]]
        return row

    def log_odds(self, word: Word, column: int) -> float | None:
        return float(self.row(word)[column]) if word in self._own else None

    def related(
        self, trigger: Word, relation: Relation, others: Iterable[Word]
    ) -> dict[Word, float]:
        """Returns the relation's log odds for those of `others` that were read with the trigger."""
        if trigger not in self._own:
            return {}
        window, rows = self._own[trigger]
        if not (near := [word for word in others if word in window.positions]):
            return {}
        queries, keys = outputs.RELATION_COLUMNS[relation]
        odds = rows[:, keys].dot(rows[window.positions[trigger], queries])
        return {word: odds.item(window.positions[word]) for word in near}


def read(document: Document) -> Reading:
    """Each window runs alone, because 8-bit arithmetic is scaled to the whole input."""
    session, tokenizer = load_encoder(document.models)
    found = []
    for window in windows_of(document, tokenizer)[:MAX_WINDOWS]:
        ids, syntax = np.array(window.ids), np.array(window.syntax)
        segments = (np.arange(len(window.ids)) >= window.context).astype(np.int64)
        (rows,) = session.run(None, {"ids": ids, "segments": segments, "syntax": syntax})
        found.append((window, rows))
    return Reading(found)


def load_encoder(models: Models) -> tuple[Any, Tokenizer]:
    return models.load(ENCODER_FILE, _session), models.load(TOKENIZER_FILE, _tokenizer)


def _session(content: bytes) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # workers scale by process
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])


def _tokenizer(content: bytes) -> Tokenizer:
    return Tokenizer.from_buffer(gzip.decompress(content))

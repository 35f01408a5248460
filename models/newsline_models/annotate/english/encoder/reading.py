"""Runs the encoder on an article with ONNX Runtime, and looks up what it says of each word."""

from __future__ import annotations

import gzip
import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.outputs import Relation
from newsline_models.annotate.english.encoder.windows import MARK_POSITION, Window, windows_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.models import ENCODER_FILE, TOKENIZER_FILE, Models

FILES = (ENCODER_FILE, TOKENIZER_FILE)
# About 1,300 words. News puts what matters first, so the rest is not worth the time.
MAX_WINDOWS = 12
# The encoder gives outputs only for the words that are wanted, and for the possible ones that look
# like news before its last layer. The others are only context, which takes less time.
UNWANTED, POSSIBLE, WANTED = range(3)

Floats = NDArray[np.float32]
Inputs = dict[str, NDArray[np.int64]]


@dataclass(frozen=True, eq=False)
class _ReadWindow:
    positions: Mapping[Word, int]
    rows: Floats

    def rows_of(self, words: Iterable[Word]) -> Floats:
        return self.rows.take([self.positions[word] for word in words], axis=0)


class Reading:
    """The encoder's outputs for the words that it has read."""

    def __init__(self, read: Sequence[tuple[Window, Floats]] = ()) -> None:
        self._own: dict[Word, _ReadWindow] = {}
        for window, rows in read:
            self._own |= dict.fromkeys(window.words, _ReadWindow(window.positions, rows))

    def __contains__(self, word: Word) -> bool:
        return word in self._own

    def row(self, word: Word) -> Floats:
        """Returns the word's outputs, in the columns that outputs.py names."""
        own = self._own[word]
        row: Floats = own.rows[own.positions[word]]
        return row

    def log_odds(self, word: Word, column: int) -> float | None:
        own = self._own.get(word)
        return None if own is None else own.rows.item(own.positions[word], column)

    def related(
        self, relation: Relation, triggers: Iterable[Word], others: Collection[Word]
    ) -> dict[Word, tuple[list[Word], list[float]]]:
        """Returns, for each trigger, those of `others` that were read with it, and their odds."""
        queries, keys = outputs.RELATION_COLUMNS[relation]
        asking = defaultdict(list)
        for trigger in filter(self._own.__contains__, triggers):
            asking[self._own[trigger]].append(trigger)
        found = {}
        for window, own in asking.items():
            near = [word for word in others if word in window.positions]
            odds = window.rows_of(own)[:, queries] @ window.rows_of(near)[:, keys].T
            for trigger, row in zip(own, odds.tolist(), strict=True):
                found[trigger] = near, row
        return found


def read(document: Document, interest: Mapping[Word, int]) -> Reading:
    """Each window runs alone, because 8-bit arithmetic is scaled to the whole input."""
    session, tokenizer = load_encoder(document.models)
    names = [one.name for one in session.get_inputs()]  # earlier encoders take no "interest"
    found = []
    for window in islice(windows_of(document, tokenizer), MAX_WINDOWS):
        inputs = inputs_of(window, interest)
        found.append((window, session.run(None, {name: inputs[name] for name in names})[0]))
    return Reading(found)


def inputs_of(window: Window, interest: Mapping[Word, int]) -> Inputs:
    levels = [UNWANTED] * len(window.ids)
    levels[MARK_POSITION] = WANTED  # so that no step is left without a piece
    for word, position in window.positions.items():
        levels[position] = interest.get(word, UNWANTED)
    return {
        "ids": np.array(window.ids),
        "segments": (np.arange(len(window.ids)) >= window.context).astype(np.int64),
        "syntax": np.fromiter(chain(*window.syntax), np.int64).reshape(len(window.ids), -1),
        "interest": np.array(levels),
    }


def load_encoder(models: Models) -> tuple[Any, Tokenizer]:
    return models.load(ENCODER_FILE, _session), models.load(TOKENIZER_FILE, _tokenizer)


def _session(content: bytes) -> Any:
    # Or the import starts a thread for telemetry, and the process could not safely be forked.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # workers scale by process
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])


def _tokenizer(content: bytes) -> Tokenizer:
    return Tokenizer.from_buffer(gzip.decompress(content))

"""Runs spaCy's named-entity model, with its own weights, on all words of an article at once.

spaCy goes through a text word by word, and takes the GIL for each move (transition) that it
considers. But a move depends only on the current word and on where the unfinished name began. So
this module first computes, for all words together, the move that applies outside a name. It then
extends all candidate names in parallel, by one word in each round.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from newsline_models.annotate.english.parsing.context import Floats

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]
Name = tuple[int, int, str]  # start, end and label

WORD, NAME_START, WORD_BEFORE = range(3)  # the network's inputs


class NameFinder:
    def __init__(self, step: Any) -> None:
        encoder, self._hidden, output = step.model.layers
        self._narrowing = encoder.layers[-1]
        self._bias, self._padding = (self._hidden.get_param(name) for name in ("b", "pad"))
        self._weights, self._offsets = output.get_param("W").T, output.get_param("b")
        moves = [step.moves.get_class_name(n) for n in range(step.moves.n_moves)]
        self._labels = [move[2:] for move in moves]
        self._begins, self._units = (
            np.array([move.startswith(kind) and move != kind for move in moves])
            for kind in ("B-", "U-")
        )
        self._outside = moves.index("O")
        self._inner, self._last = (
            np.array([moves.index(kind + label) if label else -1 for label in self._labels])
            for kind in ("I-", "L-")
        )

    def names(self, context: Floats, opens_sentence: Sequence[bool]) -> list[Name]:
        """`context` holds the vectors from the step's own "tok2vec" network."""
        inputs = self._hidden.predict(self._narrowing.predict(context))[1:]  # row 0 is padding
        ends_sentence = np.array([*opens_sentence[1:], True])
        moves = self._first_moves(inputs, ends_sentence)
        ends = self._ends(inputs, ends_sentence, moves)
        names, free = [], 0
        for start in np.flatnonzero(moves != self._outside).tolist():
            if start >= free:
                free = int(ends[start])
                names.append((start, free, self._labels[moves[start]]))
        return names

    def _first_moves(self, inputs: Floats, ends_sentence: Flags) -> Numbers:
        """Returns each word's best move, assuming that the word is not inside a name."""
        nothing = self._padding[0]
        scores = self._scores(inputs[:, WORD] + nothing[NAME_START] + nothing[WORD_BEFORE])
        is_allowed = self._units | (self._begins & ~ends_sentence[:, None])
        is_allowed[:, self._outside] = True
        moves: Numbers = np.where(is_allowed, scores, -np.inf).argmax(axis=1)
        return moves

    def _ends(self, inputs: Floats, ends_sentence: Flags, moves: Numbers) -> Numbers:
        """Returns, for each word, where a name that began at that word would end."""
        ends = np.arange(1, len(moves) + 1)
        starts = np.flatnonzero(self._begins[moves])
        while len(starts):
            words, rows, opening = ends[starts], np.arange(len(starts)), moves[starts]
            scores = self._scores(
                inputs[words, WORD] + inputs[starts, NAME_START] + inputs[words - 1, WORD_BEFORE]
            )
            goes_on = scores[rows, self._inner[opening]] >= scores[rows, self._last[opening]]
            ends[starts] += 1
            starts = starts[goes_on & ~ends_sentence[words]]
        return ends

    def _scores(self, sums: Floats) -> Floats:
        pieces = sums + self._bias
        scores: Floats = np.maximum(pieces[..., 0], pieces[..., 1]) @ self._weights + self._offsets
        return scores

"""Bounds from above how like a word each of many texts is, so that difflib need compare only few.

Its ratio is twice the matched characters over the two lengths. No more can match than the texts
have in common, nor than their longest common subsequence has.
"""

from __future__ import annotations

from collections import Counter

import numpy as np

from newsline.delivery.text_index import CLASSES, Mask, Numbers, TextIndex, class_of

WORD_BITS = 64
MOST_COUNTED = 255


class Likeness:
    def __init__(self, texts: TextIndex) -> None:
        self._texts = texts
        classes = np.array(list(map(class_of, texts.codes)), np.uint8)
        self._counts = np.zeros((CLASSES, len(texts.lengths)), np.uint8)
        rows, at = np.arange(len(texts.lengths)), 0
        while len(rows := rows[texts.lengths[rows] > at]):
            cells = classes[texts.text[texts.starts[rows] + at]], rows
            self._counts[cells] = np.minimum(self._counts[cells], MOST_COUNTED - 1) + 1
            at += 1

    def bounds(self, word: str, among: Mask, least: float) -> tuple[Numbers, Numbers]:
        """Returns the rows whose ratio may reach `least`, and their bounds, the highest first."""
        lengths = self._texts.lengths
        shared = np.zeros(len(lengths), np.int32)
        for class_, count in Counter(map(class_of, word)).items():
            own = self._counts[class_]
            shared += np.minimum(own, count) if count <= MOST_COUNTED else count
        rows = np.flatnonzero(among & (2.0 * shared / (lengths + len(word)) >= least))
        matched = self._subsequences(word, rows) if len(word) <= WORD_BITS else shared[rows]
        bounds = 2.0 * matched / (lengths[rows] + len(word))
        kept = np.flatnonzero(bounds >= least)
        kept = kept[np.argsort(-bounds[kept])]
        return rows[kept], bounds[kept]

    def _subsequences(self, word: str, rows: Numbers) -> Numbers:
        """The lengths of the longest common ones, with a bit for each character of the word."""
        texts = self._texts
        places = np.zeros(len(texts.codes), np.uint64)
        for at, character in enumerate(word):
            if character in texts.codes:
                places[texts.codes[character]] |= np.uint64(1 << at)
        starts, lengths = texts.starts[rows], texts.lengths[rows]
        unmatched: Numbers = np.full(len(rows), 2**WORD_BITS - 1, np.uint64)
        for at in range(lengths.max(initial=0)):
            hits = unmatched & places[texts.text[starts + np.minimum(at, lengths)]]
            unmatched = (unmatched + hits) | (unmatched - hits)
        found: Numbers = np.bitwise_count(~unmatched)
        return found

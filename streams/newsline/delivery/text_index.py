"""Finds which of many short texts contain a pattern, at a cost that follows the matches.

The texts lie end to end in one array, and their positions are sorted by the trigram that starts
there. A search takes the positions of the pattern's rarest trigram, and checks the rest at those.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[Any]

WALL = "|"  # separates the names in a text, and fills the space between texts
BREAK, ANY = "\1", "\2"  # in a pattern: a space or a wall; any character but a wall
CLASSES = 40  # characters share classes, so that a trigram fits in 16 bits
OWN_CLASS = {c: n for n, c in enumerate("abcdefghijklmnopqrstuvwxyz0123456789", 1)}
OWN_CLASS |= dict.fromkeys((WALL, BREAK, " ", "-"), 0)
BLOCK = 8  # a text starts at a multiple of this, so that a short table tells whose a position is
WORD_BYTES = 8
COMMON_SHARE = 0.1
SORTED_AT_ONCE = 2**21


def class_of(character: str) -> int:
    return OWN_CLASS.get(character, 1 + ord(character) % (CLASSES - 1))


class TextIndex:
    """Texts are known by their row: their place in `texts`."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.lengths = np.fromiter(map(len, texts), np.int32, len(texts))
        blocks = self.lengths // BLOCK + 1
        self.starts = (BLOCK * (np.cumsum(blocks) - blocks)).astype(np.int32)
        self._rows = np.repeat(np.arange(len(texts), dtype=np.int32), blocks)
        joined = "".join(one + WALL * (BLOCK - len(one) % BLOCK) for one in texts)
        joined += WALL * 2 * WORD_BYTES
        self.codes = {one: code for code, one in enumerate(sorted({*joined, " "}))}
        self.text = _encoded(joined, list(self.codes))
        word = WORD_BYTES // self.text.itemsize
        self._parts = re.compile(f"[^{BREAK}{ANY}]{{1,{word}}}|.")
        classes = np.array(list(map(class_of, self.codes)), np.uint8)[self.text]
        is_wall = self.text == self.codes[WALL]
        self._positions, self._firsts = _by_trigram(classes, ~(is_wall[:-2] & is_wall[1:-1]))
        # A common letter or pair has the most positions to go through, so its answer is kept.
        self._answers: dict[str, Numbers] = {}
        letters = [one for one in self.codes if OWN_CLASS.get(one)]
        for short in (*letters, *map("".join, product(letters, repeat=2))):
            if len(self._rarest(short)[1]) > COMMON_SHARE * len(texts):
                self._answers[short] = np.packbits(self.containing([short]))

    def containing(self, patterns: Iterable[str]) -> Mask:
        """Marks the rows that contain any of the patterns."""
        found = np.zeros(len(self.lengths), np.bool_)
        for pattern in patterns:
            if (bits := self._answers.get(pattern)) is not None:
                found |= np.unpackbits(bits, count=len(found)).view(np.bool_)
            elif all(one in self.codes or one in (BREAK, ANY) for one in pattern):
                found[self._rows.take(self._matches(pattern) // BLOCK)] = True
        return found

    def _matches(self, pattern: str) -> Numbers:
        offset, positions = self._rarest(pattern)
        starts = positions.astype(np.intp) - offset
        last = len(self.text) - len(pattern) - WORD_BYTES
        if len(starts) and not 0 <= starts.min() <= starts.max() <= last:
            starts = starts.compress((starts >= 0) & (starts <= last))
        for part in self._parts.finditer(pattern):
            if len(starts) and not (fits := self._fits(part[0], part.start(), starts)).all():
                starts = starts.compress(fits)
        return starts

    def _fits(self, part: str, at: int, starts: Numbers) -> Mask:
        text, wall = self.text[at:], self.codes[WALL]
        if part in (ANY, BREAK):
            is_wall = np.equal(found := text.take(starts), wall)
            fits: Mask = ~is_wall if part == ANY else is_wall | np.equal(found, self.codes[" "])
        else:
            # Fetching from all over the text is what takes time, so each fetch is a whole word.
            size = len(text) - WORD_BYTES + 1
            words: Numbers = np.ndarray(size, "<u8", text, strides=text.strides)
            wanted = np.array([self.codes[one] for one in part], text.dtype).tobytes()
            found = words[starts] & (256 ** len(wanted) - 1)
            fits = np.equal(found, int.from_bytes(wanted, "little"))
        return fits

    def _rarest(self, pattern: str) -> tuple[int, Numbers]:
        """Returns an offset in the pattern, and the positions where that part of it may be."""
        size, classes = min(len(pattern), 3), [*map(class_of, pattern), 0, 0]
        keys = {
            at: (classes[at] * CLASSES + classes[at + 1]) * CLASSES + classes[at + 2]
            for at in range(len(pattern) - size + 1)
            if ANY not in pattern[at : at + size]
        }
        firsts, width = self._firsts, CLASSES ** (3 - size)
        offset = min(keys, key=lambda at: firsts[keys[at] + width] - firsts[keys[at]])
        return offset, self._positions[firsts[keys[offset]] : firsts[keys[offset] + width]]


def _encoded(text: str, alphabet: Sequence[str]) -> Numbers:
    """Takes one byte for a character if the sorted alphabet is small enough."""
    codes = np.zeros(ord(alphabet[-1]) + 1, np.min_scalar_type(len(alphabet) - 1))
    codes[list(map(ord, alphabet))] = range(len(alphabet))
    return codes[np.frombuffer(text.encode("utf-32-le"), np.uint32)]


def _by_trigram(classes: Numbers, is_wanted: Mask) -> tuple[Numbers, list[int]]:
    """Returns the wanted positions sorted by trigram, and where each trigram's positions start.

    It sorts in parts, as one sort would take several times the result's memory.
    """
    keys = (classes[:-2].astype(np.uint16) * CLASSES + classes[1:-1]) * CLASSES + classes[2:]
    parts = [slice(at, at + SORTED_AT_ONCE) for at in range(0, len(keys), SORTED_AT_ONCE)]
    counts = [np.bincount(keys[part][is_wanted[part]], minlength=CLASSES**3) for part in parts]
    firsts = np.concatenate([[0], np.cumsum(sum(counts, np.zeros(CLASSES**3, np.intp)))])
    positions, free = np.empty(firsts[-1], np.int32), firsts[:-1].copy()
    for part, count in zip(parts, counts, strict=True):
        own = np.flatnonzero(is_wanted[part]) + part.start
        places = np.repeat(free - (np.cumsum(count) - count), count) + np.arange(len(own))
        positions[places] = own[np.argsort(keys[own], kind="stable")]
        free += count
    return positions, firsts.tolist()

"""A linear model of the words around a trigger."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np

from newsline_models.annotate.english.encoder.reading import Floats
from newsline_models.annotate.english.weights import prefixed

STEM = re.compile(r"(?<![a-z])[a-z]{1,6}|[$%]")
SENTENCE_END = re.compile(r"\n|\. ")
REACH = 250  # characters
NEAR = 6  # words


@dataclass(frozen=True, eq=False)
class WordModel:
    """`weights` has a row for each feature in `numbers`, and a column for each output."""

    numbers: dict[str, int]
    weights: Floats

    def outputs(self, features: Mapping[str, float]) -> Floats:
        known = list(filter(self.numbers.__contains__, features))
        values = np.fromiter(map(features.__getitem__, known), np.float32, len(known))
        rows = np.fromiter(map(self.numbers.__getitem__, known), np.intp, len(known))
        sums: Floats = values.dot(self.weights.take(rows, axis=0))
        return sums

    def save(self, path: Path) -> None:
        names = np.frombuffer("\n".join(self.numbers).encode(), dtype=np.uint8)
        np.savez_compressed(path, names=names, weights=self.weights.round(2).astype(np.float16))


def decode_word_model(content: bytes) -> WordModel:
    with np.load(BytesIO(content)) as stored:
        names = stored["names"].tobytes().decode().split("\n")
        weights = stored["weights"].astype(np.float32)
        return WordModel({name: number for number, name in enumerate(names)}, weights)


def word_features(title: str, source: str, start: int) -> dict[str, float]:
    """`start` is the trigger's offset in `source`. Words count for more the nearer they are."""
    before = STEM.findall(SENTENCE_END.split(source[max(start - REACH, 0) : start])[-1].lower())
    after = STEM.findall(SENTENCE_END.split(source[start : start + REACH])[0].lower())
    zones = (
        ("trigger", 1.0, after[:1]),
        ("near", 0.5, before[-NEAR:] + after[: NEAR + 1]),
        ("sentence", 0.3, before + after),
        ("title", 0.2, STEM.findall(title[:REACH].lower())),
    )
    features = {"any": 1.0}
    for zone, value, words in zones:
        features |= dict.fromkeys(prefixed(zone, words), value)
    return features

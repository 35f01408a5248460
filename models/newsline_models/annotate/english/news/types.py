"""A second opinion on an event's type, from the words around it.

It is a linear model, about as accurate as the encoder. They make different mistakes, so together
they are better than either.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import Floats
from newsline_models.annotate.english.news.happenings import Happening
from newsline_models.annotate.english.parsing.document import Document
from newsline_models.models import TYPES_FILE
from newsline_models.records import EVENT_TYPES, EventType

STEM = re.compile(r"(?<![a-z])[a-z]{1,6}|[$%]")
SENTENCE_END = re.compile(r"\n|\. ")
REACH = 250  # characters
NEAR = 6  # words


@dataclass(frozen=True, eq=False)
class TypeModel:
    """`weights` has a row for each feature in `numbers`, and a column for each of EVENT_TYPES."""

    numbers: dict[str, int]
    weights: Floats

    def log_odds(self, title: str, source: str, start: int) -> Floats:
        features = type_features(title, source, start)
        known = {self.numbers[f]: value for f, value in features.items() if f in self.numbers}
        odds: Floats = np.array(list(known.values()), np.float32) @ self.weights[list(known)]
        return odds

    def save(self, folder: Path) -> None:
        names = np.frombuffer("\n".join(self.numbers).encode(), dtype=np.uint8)
        weights = self.weights.round(2).astype(np.float16)
        np.savez_compressed(folder / TYPES_FILE, names=names, weights=weights)


def decode_types(content: bytes) -> TypeModel:
    with np.load(BytesIO(content)) as stored:
        names = stored["names"].tobytes().decode().split("\n")
        weights = stored["weights"].astype(np.float32)
        return TypeModel({name: number for number, name in enumerate(names)}, weights)


def type_of(happening: Happening, document: Document) -> EventType:
    model = document.models.load(TYPES_FILE, decode_types)
    by_words = [
        model.log_odds(document.title, document.source(word.sentence.field), word.start)
        for word in happening.chances
    ]
    mean = np.average(by_words, axis=0, weights=list(happening.chances.values()))
    return EVENT_TYPES[(mean + np.log(happening.shares(outputs.TYPE))).argmax()]


def type_features(title: str, source: str, start: int) -> dict[str, float]:
    """`start` is the trigger's offset in `source`. Words count for more the nearer they are."""
    before = STEM.findall(SENTENCE_END.split(source[max(start - REACH, 0) : start])[-1].lower())
    after = STEM.findall(SENTENCE_END.split(source[start : start + REACH])[0].lower())
    zones = (
        ("trigger", 1.0, after[:1]),
        ("near", 0.5, before[-NEAR:] + after[: NEAR + 1]),
        ("sentence", 0.3, before + after),
        ("title", 0.2, STEM.findall(title[:REACH].lower())),
    )
    return {"any": 1.0} | {f"{zone} {w}": value for zone, value, words in zones for w in words}

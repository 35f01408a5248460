"""Decides what type of event a happening is, and how much impact it has on its parties.

A linear model of the words is about as good at types as the encoder. They make different mistakes,
so together they are better than either.
"""

from __future__ import annotations

import numpy as np

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.news.happenings import Happening
from newsline_models.annotate.english.news.word_model import decode_word_model, word_features
from newsline_models.annotate.english.parsing.document import Document
from newsline_models.models import IMPACT_FILE, TYPES_FILE
from newsline_models.records import EVENT_TYPES, EventType, Status

MAX_IMPACT = 3


def type_and_impact(
    happening: Happening, status: Status, document: Document
) -> tuple[EventType, float]:
    words: dict[str, float] = {}
    total = sum(happening.chances.values())
    for word, chance in happening.chances.items():
        own = word_features(document.title, document.source(word.sentence.field), word.start)
        for feature, value in own.items():
            words[feature] = words.get(feature, 0) + value * chance / total
    types, impacts = (document.models.load(f, decode_word_model) for f in (TYPES_FILE, IMPACT_FILE))
    type_ = EVENT_TYPES[(types.outputs(words) + np.log(happening.shares(outputs.TYPE))).argmax()]
    (impact,) = impacts.outputs(impact_features(words, type_, status))
    return type_, round(min(max(float(impact), 0), MAX_IMPACT), 2)


def impact_features(words: dict[str, float], type_: EventType, status: Status) -> dict[str, float]:
    return words | {f"type {type_}": 1.0, f"status {status}": 1.0}

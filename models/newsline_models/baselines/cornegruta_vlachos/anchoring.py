"""Anchors events with the binary or the alignment model (Cornegruta and Vlachos, 4)."""

from __future__ import annotations

import gzip
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument, Dating
from newsline_models.annotate.english.dating.stated import stated_times
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.baselines.cornegruta_vlachos.candidates import entity_lattices, time_lattice
from newsline_models.baselines.cornegruta_vlachos.lattice import (
    Step,
    Weights,
    classify,
    rank,
    viterbi,
)

FILE = "anchors.json.gz"

Learner = Literal["binary", "alignment"]
Decoder = Callable[[Sequence[Step], Weights], list[int]]
ENTITY_DECODERS: dict[Learner, Decoder] = {"binary": classify, "alignment": viterbi}
# Few (event, time) pairs are correct, so a classifier that could reject them all would date few
# events. The binary model therefore ranks the times instead.
TIME_DECODERS: dict[Learner, Decoder] = {"binary": rank, "alignment": viterbi}


class Perceptron(msgspec.Struct, frozen=True):
    """Integer weights, and the number of passes that cross-validation chose for them."""

    iterations: int
    weights: dict[str, int]


class AnchorModel(msgspec.Struct, frozen=True):
    entity: Perceptron
    time: Perceptron


def anchor(analysis: Analysis, learner: Learner, model: AnchorModel) -> Anchors:
    return Anchors(
        _participants(analysis, ENTITY_DECODERS[learner], model.entity.weights),
        _dates(analysis, TIME_DECODERS[learner], model.time.weights),
    )


def _participants(
    analysis: Analysis, decode: Decoder, weights: Weights
) -> dict[Word, list[Argument]]:
    found: dict[Word, set[Argument]] = {event: set() for event in analysis.triggers}
    for lattice in entity_lattices(analysis).values():
        path = decode(lattice.steps, weights)
        for event, mentions, choice in zip(lattice.events, lattice.anchors, path, strict=True):
            if choice:
                found[event].add(mentions[choice - 1].as_argument())
    return {event: sorted(own, key=lambda one: one[1].index) for event, own in found.items()}


def _dates(analysis: Analysis, decode: Decoder, weights: Weights) -> dict[Word, Dating]:
    events = analysis.triggers
    stated = stated_times(analysis.document, analysis.expressions, set(events))
    lattice = time_lattice(analysis, events)
    dates = {}
    path = decode(lattice.steps, weights)
    for event, anchors, choice in zip(events, lattice.anchors, path, strict=True):
        day = anchors[choice - 1].date if choice else None
        # The model may pick any expression, but a date is "stated" only if the event's clause has
        # it.
        own = stated.get(event)
        dates[event] = Dating(day, own if own is not None and own.date == day else None)
    return dates


def save_models(models: dict[Learner, AnchorModel], folder: Path) -> None:
    content = msgspec.json.encode(models, order="deterministic")
    (folder / FILE).write_bytes(gzip.compress(content, mtime=0))


def decode_models(content: bytes) -> dict[Learner, AnchorModel]:
    return msgspec.json.decode(gzip.decompress(content), type=dict[Learner, AnchorModel])

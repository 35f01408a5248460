"""The models in their order of dependency, and what each is trained from."""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from newsline_models.errors import InputError


class Model(StrEnum):
    """A model may use any that is listed before it."""

    LEXICON = "lexicon"
    VECTORS = "vectors"
    TRIGGERS = "triggers"
    DEFAULT_ANCHORS = "default-anchors"
    COREFERENCE = "coreference"
    TOPICS = "topics"
    PAPER_ANCHORS = "paper-anchors"


APPLE_TIMELINES = ("semeval2015/apple/entities.txt", "semeval2015/apple/gold")
# What each model reads in the corpus folder.
CORPORA: dict[Model, tuple[str, ...]] = {
    Model.LEXICON: (),
    Model.VECTORS: ("newswire.jsonl", "wikipedia"),
    Model.TRIGGERS: ("tempeval3/timebank", "tempeval3/silver", "ecbplus", "meantime/apple"),
    Model.DEFAULT_ANCHORS: (
        *APPLE_TIMELINES,
        "semeval2015/apple/all_events",
        "meantime/apple",
        "eventstoryline",
        "propbank_ewt",
    ),
    Model.COREFERENCE: (*APPLE_TIMELINES, "semeval2015/apple/track_b", "ecbplus", "meantime/apple"),
    Model.TOPICS: ("wikipedia",),
    Model.PAPER_ANCHORS: (*APPLE_TIMELINES, "semeval2015/apple/track_b"),
}


class Step(Struct, frozen=True):
    """`source` is the model's input besides the corpora: WordNet, texts or a spaCy pipeline."""

    model: Model
    corpora: str
    source: str


def in_order(only: Collection[Model]) -> list[Model]:
    return [model for model in Model if model in only or not only]


def check_corpora(corpora: Path, models: Collection[Model]) -> None:
    """Checks for missing corpora up front, rather than after minutes of training."""
    needed = dict.fromkeys(name for model in models for name in CORPORA[model])
    if missing := [name for name in needed if not (corpora / name).exists()]:
        raise InputError(
            f"{corpora}: the corpus folder lacks {', '.join(missing)}. "
            "Add what is missing, or choose other models with --only."
        )

"""The models in their order of dependency, and what each is trained from."""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from newsline_models.errors import InputError


class Model(StrEnum):
    """A model may use any that is listed before it."""

    LEXICON = "lexicon"
    VECTORS = "vectors"
    NAMES = "names"
    TRIGGERS = "triggers"
    ENCODER = "encoder"
    DEFAULT_ANCHORS = "default-anchors"
    TYPES = "types"
    NEWS = "news"
    COREFERENCE = "coreference"
    TOPICS = "topics"
    PAPER_ANCHORS = "paper-anchors"


APPLE_TIMELINES = ("semeval2015/apple/entities.txt", "semeval2015/apple/gold")
LABELLED_NEWS = ("company_news/train.jsonl", "key_dates", "newswire.jsonl")
# What each model reads in the corpus folder.
CORPORA: dict[Model, tuple[str, ...]] = {
    Model.LEXICON: (),
    Model.VECTORS: ("newswire.jsonl", "wikipedia"),
    Model.NAMES: ("names/equities.csv", "names/sec-tickers.csv"),
    Model.ENCODER: (*LABELLED_NEWS, "tdg"),
    Model.TYPES: LABELLED_NEWS,
    Model.NEWS: (*LABELLED_NEWS, "tdg"),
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
# A corpus folder or an installation that was set up for the first release cannot train these.
OPTIONAL = (Model.NAMES, Model.ENCODER, Model.TYPES, Model.NEWS)
ENCODER_PACKAGES = ("onnx", "torch", "transformers")


class Step(Struct, frozen=True):
    """`source` is the model's input besides the corpora: WordNet, texts or a spaCy pipeline.

    `pretrained` is the model that the encoder starts from, if not the usual one.
    """

    model: Model
    corpora: str
    source: str
    pretrained: str | None = None


def in_order(only: Collection[Model]) -> list[Model]:
    return [model for model in Model if model in only or not only]


def check_inputs(corpora: Path, models: Collection[Model]) -> None:
    """Checks for missing corpora and packages up front, rather than after minutes of training."""
    needed = dict.fromkeys(name for model in models for name in CORPORA[model])
    if missing := [name for name in needed if not (corpora / name).exists()]:
        raise InputError(
            f"{corpora}: the corpus folder lacks {', '.join(missing)}. "
            "Add what is missing, or choose other models with --only."
        )
    if not {Model.ENCODER, Model.NEWS}.isdisjoint(models) and not all(
        map(find_spec, ENCODER_PACKAGES)
    ):
        raise InputError("Training the encoder needs PyTorch: pip install '.[train]'")


def untrainable(corpora: Path) -> dict[Model, str]:
    """Returns the optional models that cannot be trained here, each with the reason."""
    reasons = {}
    for model in OPTIONAL:
        try:
            check_inputs(corpora, [model])
        except InputError as error:
            reasons[model] = str(error)
    return reasons

"""Scores event types on SentiFM (Jacobs, Lefever and Hoste 2018), which labels whole sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from newsline_models.evaluation.counts import Counts
from newsline_models.records import Annotation, Article, EventType

# SentiFM's types are narrower: Newsline's `market` also covers share prices, for example.
CORRESPONDING: dict[EventType, set[str]] = {
    "deal": {"MergerAcquisition"},
    "funding": {"Debt", "Dividend", "ShareRepurchase"},
    "market": {"BuyRating", "TargetPrice"},
    "results": {"Profit", "QuarterlyResults", "SalesVolume", "Turnover"},
}
LEAST_SALIENCE = 0.4


class LabelledSentence(Struct, frozen=True):
    text: str
    types: frozenset[str]


def read_sentences(path: Path) -> list[LabelledSentence]:
    return msgspec.json.Decoder(LabelledSentence).decode_lines(path.read_bytes())


def score_types(
    sentences: Iterable[LabelledSentence], annotate: Callable[[Article], Annotation]
) -> dict[EventType, Counts]:
    """A sentence has a type if one of its events with at least LEAST_SALIENCE has it."""
    totals = dict.fromkeys(CORRESPONDING, Counts())
    for sentence in sentences:
        events = annotate(Article(id="sentence", text=sentence.text)).events
        found = {event.type for event in events if event.salience >= LEAST_SALIENCE}
        for type_, theirs in CORRESPONDING.items():
            is_found, is_wanted = type_ in found, not theirs.isdisjoint(sentence.types)
            totals[type_] += Counts(is_found and is_wanted, is_found, is_wanted)
    return totals

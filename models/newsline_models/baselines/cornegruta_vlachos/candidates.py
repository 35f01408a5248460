"""Lists the possible anchors for each event of an article (Cornegruta and Vlachos, 4.2).

An anchor is an entity mention or a time. Option 0 of every step means no anchor. The other options
are in order of distance from the event.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.entities.chains import Chain
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.baselines.cornegruta_vlachos.features import (
    entity_features,
    shared_entity_features,
    shared_time_features,
    time_features,
)
from newsline_models.baselines.cornegruta_vlachos.lattice import UNANCHORED, Option, Step
from newsline_models.baselines.entity_mentions import EntityMention, EntityMentions

MENTIONS_PER_ENTITY = 4
TIMES_BEFORE, TIMES_AFTER, OPENING_TIMES = 6, 3, 2


@dataclass(frozen=True)
class TimeAnchor:
    """A time expression's date and head word. The article's creation time has no word."""

    date: str | None
    head: Word | None = None


@dataclass
class TimeLattice:
    """`anchors[n][k]` is option k + 1 of `steps[n]`."""

    steps: list[Step] = field(default_factory=list)
    anchors: list[list[TimeAnchor]] = field(default_factory=list)


@dataclass
class EntityLattice:
    """One entity's mentions as possible anchors for the events in the same sentences."""

    events: list[Word] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    anchors: list[list[EntityMention]] = field(default_factory=list)


def entity_lattices(analysis: Analysis) -> dict[Chain | str, EntityLattice]:
    """The paper aligns events to one target entity. This builds a lattice for every entity."""
    mentions = EntityMentions(analysis)
    lattices: dict[Chain | str, EntityLattice] = defaultdict(EntityLattice)
    before = None
    for event in analysis.triggers:
        shared = shared_entity_features(before, event) if before else ()
        by_entity = defaultdict(list)
        for mention in mentions.beside(event):
            by_entity[mention.entity].append(mention)
        for entity, own in by_entity.items():
            lattice, near = lattices[entity], own[:MENTIONS_PER_ENTITY]
            options = (Option(entity, entity, entity_features(event, m.head)) for m in near)
            is_subsequent = bool(lattice.events) and lattice.events[-1] is before
            lattice.events.append(event)
            lattice.steps.append(Step((UNANCHORED, *options), shared if is_subsequent else ()))
            lattice.anchors.append(near)
        before = event
    return dict(lattices)


def time_lattice(analysis: Analysis, events: Sequence[Word]) -> TimeLattice:
    lattice = TimeLattice()
    before = None
    for event, anchors in zip(events, _time_windows(analysis, events), strict=True):
        options = (
            Option(
                a.head or "creation",
                a.date,
                time_features(event, a.head, a.date, analysis.published),
            )
            for a in anchors
        )
        shared = shared_time_features(before, event) if before else ()
        lattice.steps.append(Step((UNANCHORED, *options), shared))
        lattice.anchors.append(anchors)
        before = event
    return lattice


def _time_windows(analysis: Analysis, events: Sequence[Word]) -> Iterator[list[TimeAnchor]]:
    """Yields each event's candidate times: nearby ones, the first ones and the creation time."""
    words = analysis.document.words
    heads = [_head(words[e.first.index : e.last.index + 1]) for e in analysis.expressions]
    anchors = [TimeAnchor(e.date, h) for e, h in zip(analysis.expressions, heads, strict=True)]
    indexes = [head.index for head in heads]
    opening = [number for number, anchor in enumerate(anchors) if anchor.date][:OPENING_TIMES]
    created = [TimeAnchor(analysis.published.isoformat())] if analysis.published else []
    for event in events:
        position = bisect_left(indexes, event.index)
        around = range(max(0, position - TIMES_BEFORE), min(len(anchors), position + TIMES_AFTER))
        numbers = sorted({*opening, *around}, key=lambda n: (abs(indexes[n] - event.index), n))
        yield [anchors[number] for number in numbers] + created


def _head(words: Sequence[Word]) -> Word:
    outer = [word for word in words if word.head not in words]
    return next((word for word in outer if word.dep != "punct"), outer[0])

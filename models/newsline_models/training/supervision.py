"""Turns gold timelines into noisy anchor labels for training (Cornegruta and Vlachos, 3)."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.baselines.cornegruta_vlachos.candidates import entity_lattices, time_lattice
from newsline_models.corpora.semeval import Row, mention_name
from newsline_models.corpora.timeml import TimeML
from newsline_models.link.watchlist import Watch, Watchlist
from newsline_models.training.perceptron import Example

KNOWN_PART = re.compile(r"\d{4}(-\d\d){0,2}")


def gold_events(
    document: TimeML, analysis: Analysis, rows: Sequence[Row]
) -> dict[Word, str | None]:
    """Returns the article's events that a gold timeline lists, with their dates.

    Identical words in one sentence have the same mention id, so they are matched to that id's rows
    in order.
    """
    listed: dict[str, list[str | None]] = defaultdict(list)
    for row in rows:
        known = KNOWN_PART.match(row.anchor)
        for mention in row.mentions:
            listed[mention.partition("_")[0]].append(known.group() if known else None)
    events = {}
    for word in analysis.triggers:
        if dates := listed[mention_name(document, word.sentence.field, word.start)]:
            events[word] = dates.pop(0)
    return events


def entity_examples(analysis: Analysis, target: str, events: Set[Word]) -> list[Example]:
    """A listed event's anchor is the target's nearest mention in its sentence."""
    watchlist = Watchlist([Watch(target)])
    referents = [chain.referent() for chain in analysis.references.chains]
    return [
        Example(lattice.steps, [int(event in events) for event in lattice.events])
        for entity, lattice in entity_lattices(analysis).items()
        if (
            watchlist.for_phrase(entity)
            if isinstance(entity, str)
            else watchlist.for_referent(entity.referent(), referents)
        )
    ]


def time_example(analysis: Analysis, dates: Mapping[Word, str | None]) -> Example:
    """An event's anchor is the nearest expression whose timestamp is exactly the timeline's."""
    events = sorted(dates, key=lambda word: word.index)
    lattice = time_lattice(analysis, events)
    path = []
    for event, anchors in zip(events, lattice.anchors, strict=True):
        matches = (n for n, a in enumerate(anchors, start=1) if a.date and a.date == dates[event])
        path.append(next(matches, 0))
    return Example(lattice.steps, path)

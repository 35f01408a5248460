"""TempEval-3's measure for event extraction (UzZaman et al., 2013)."""

from __future__ import annotations

from collections.abc import Iterable

from newsline_models.corpora.timeml import TimeML
from newsline_models.evaluation.counts import Counts
from newsline_models.records import AnnotatedEvent


def score_events(gold: TimeML, predicted: Iterable[AnnotatedEvent]) -> Counts:
    """Scores one document. Each gold event is matched by at most one overlapping prediction.

    TempEval-3 annotates only the text, so the title is scored only if it has gold markup.
    """
    expected = gold.tagged("EVENT")
    fields = {"text"} | {markup.field for markup in gold.markup if markup.tag not in {"TITLE", "s"}}
    found = [event for event in predicted if event.field in fields]
    free = list(found)
    for markup in expected:
        for event in free:
            overlaps = event.start < markup.end and markup.start < event.end
            if overlaps and event.field == markup.field:
                free.remove(event)
                break
    return Counts(len(found) - len(free), len(found), len(expected))

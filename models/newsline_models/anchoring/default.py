"""The default method's participants and dates."""

from __future__ import annotations

from newsline_models.analysis import Analysis, Anchors
from newsline_models.anchoring.inferred import date_events
from newsline_models.events.arguments import find_arguments


def anchor(analysis: Analysis) -> Anchors:
    arguments = {word: find_arguments(word, analysis.references) for word in analysis.triggers}
    return Anchors(arguments, date_events(analysis, arguments))

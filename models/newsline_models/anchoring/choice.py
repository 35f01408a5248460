"""Chooses by method how events get their participants and dates."""

from __future__ import annotations

from newsline_models.analysis import Analysis, Anchors
from newsline_models.anchoring import default
from newsline_models.methods import Method


def anchor_events(analysis: Analysis, method: Method) -> Anchors:
    return default.anchor(analysis)

"""Chooses by method how events get their participants and dates."""

from __future__ import annotations

from newsline_models.analysis import Analysis, Anchors
from newsline_models.anchoring import default, learned, roles_and_links
from newsline_models.methods import Method


def anchor_events(analysis: Analysis, method: Method) -> Anchors:
    match method:
        case "default":
            return default.anchor(analysis)
        case "tc+lcv1" | "tc+lcv2" | "tc+dsc" | "tc+lcv2+dsc":
            return roles_and_links.anchor(analysis)
        case "binary" | "alignment":
            return learned.anchor(analysis, method, learned.shipped_models()[method])

"""Writes JSON Lines, with one Timeline per line."""

from __future__ import annotations

from collections.abc import Sequence

from newsline.delivery.terminal import json_line
from newsline_models.records import Timeline


def write(timelines: Sequence[Timeline]) -> bytes:
    return b"".join(map(json_line, timelines))

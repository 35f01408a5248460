"""Writes the same text as the terminal shows, without colours."""

from __future__ import annotations

import re
from collections.abc import Sequence

from newsline.delivery.text import timeline_text
from newsline_models.records import Timeline

COLOUR = re.compile(r"\x1b\[\d+m")


def write(timelines: Sequence[Timeline]) -> bytes:
    return without_colours("".join(f"{timeline_text(one)}\n\n" for one in timelines)).encode()


def without_colours(text: str) -> str:
    return COLOUR.sub("", text)

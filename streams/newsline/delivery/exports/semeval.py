"""Writes timelines in the file format of SemEval-2015 Task 4."""

from __future__ import annotations

from collections.abc import Sequence

from newsline.delivery.exports.wording import line
from newsline_models.records import Mention, Timeline

UNDATED = "XXXX-XX-XX"
IN_SCOPE = ("happened", "planned")  # the format cannot mark an event as negated or possible


def write(timelines: Sequence[Timeline]) -> bytes:
    return "\n".join(map(_timeline, timelines)).encode()


def _timeline(timeline: Timeline) -> str:
    rows, positions = [], {UNDATED: 0}
    for event in sorted(timeline.events, key=lambda event: event.date or ""):
        if event.status in IN_SCOPE:
            anchor = (event.date or "") + UNDATED[len(event.date or "") :]
            position = positions.setdefault(anchor, len(positions))
            rows.append("\t".join([str(position), anchor, *map(_name, event.mentions)]))
    return "".join(f"{row}\n" for row in [line(timeline.entity.name), *rows])


def _name(mention: Mention) -> str:
    number = "X" if mention.sentence_number is None else mention.sentence_number
    return f"{line(mention.article)}-{number}-{line(mention.trigger)}".replace(" ", "_")

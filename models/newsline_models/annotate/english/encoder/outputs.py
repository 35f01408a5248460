"""The columns of the row that the encoder gives for each word. Training uses the same layout."""

from __future__ import annotations

from typing import Literal, get_args

from newsline_models.records import Status
from newsline_models.records.annotation import EVENT_TYPES

When = Literal["now", "past", "future"]  # relative to publication
Relation = Literal["actor", "target", "time"]
STATUSES: tuple[Status, ...] = get_args(Status)
WHENS: tuple[When, ...] = get_args(When)
RELATIONS: tuple[Relation, ...] = get_args(Relation)
RELATION_WIDTH, VECTOR_WIDTH = 32, 64


def _after(before: slice, width: int) -> slice:
    return slice(before.stop, before.stop + width)


# Log odds that the word states a newsworthy event, that this is what the article was written to
# report, and that any event at this word happened in the days just before publication.
NEWS, LEADING, RECENT = range(3)
TYPE = slice(3, 3 + len(EVENT_TYPES))
STATUS = _after(TYPE, len(STATUSES))
WHEN = _after(STATUS, len(WHENS))
# For each relation, a trigger's query times another word's key gives the log odds that it holds.
QUERIES = _after(WHEN, len(RELATIONS) * RELATION_WIDTH)
KEYS = _after(QUERIES, len(RELATIONS) * RELATION_WIDTH)
RELATION_COLUMNS = {
    relation: [
        slice(part.start + number * RELATION_WIDTH, part.start + (number + 1) * RELATION_WIDTH)
        for part in (QUERIES, KEYS)
    ]
    for number, relation in enumerate(RELATIONS)
}
# Mentions of one happening have vectors with a high cosine.
VECTOR = _after(KEYS, VECTOR_WIDTH)
WIDTH = VECTOR.stop

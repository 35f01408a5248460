"""The order and the name under which a timeline is shown. Importing this loads no model."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from msgspec import Struct

from newsline_models.coverage import Claim, Coverage
from newsline_models.dates import instant
from newsline_models.records import Event, Mention

Place = tuple[bool, str, tuple[float, str, bool, int], str]


class Cluster(Struct, frozen=True):
    """An event and the keys of all its mentions, the earliest published first."""

    event: Event
    members: tuple[str, ...]


def in_order(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(sorted(events, key=place_of))


def place_of(event: Event) -> Place:
    """By date, coarser dates first and the undated last; within a date, as first told."""
    first = event.mentions[0]
    told = told_at(first.published, first.article, first.field, first.start)
    return event.date is None, event.date or "", told, event.id


def member_key(coverage: Coverage, claim: Claim) -> str:
    return f"{claim.key}@{coverage.article}"


def mention_of(coverage: Coverage, claim: Claim) -> Mention:
    return Mention(
        article=coverage.article,
        url=coverage.url,
        title=coverage.title,
        source=coverage.source,
        published=coverage.published,
        trigger=claim.trigger,
        sentence=claim.sentence,
        field=claim.field,
        start=claim.start,
        offset=claim.offset,
        date_text=claim.date_text,
        sentence_number=claim.sentence_number,
    )


def display_name(counts: Mapping[str, int]) -> str:
    """The spelling that most articles use; of equals, the shortest and least shouted."""
    return min(counts, key=lambda name: (-counts[name], len(name), name.swapcase()))


def told_at(
    published: str | None, article: str, field: str, start: int
) -> tuple[float, str, bool, int]:
    return instant(published) if published else math.inf, article, field != "title", start

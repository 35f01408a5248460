"""Decides how a timeline is shown: the order of its events, and their mentions."""

from __future__ import annotations

import math
from collections.abc import Iterable

from newsline_models.records import (
    Event,
    Mention,
    SourcedMention,
    instant,
)

SortKey = tuple[bool, str, tuple[float, str, bool, int], str]


def in_order(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(sorted(events, key=sort_key))


def sort_key(event: Event) -> SortKey:
    """Sorts by date, coarser dates first and undated events last, then by first publication."""
    first = event.mentions[0]
    reported = publication_order(first.published, first.article, first.field, first.start)
    return event.date is None, event.date or "", reported, event.id


def in_publication_order(mentions: Iterable[SourcedMention]) -> list[SourcedMention]:
    def order(one: SourcedMention) -> tuple[float, str, bool, int]:
        report, mention = one
        return publication_order(report.published, report.article, mention.field, mention.start)

    listed = list(mentions)
    return sorted(listed, key=order) if len(listed) > 1 else listed


def mention_of(sourced: SourcedMention) -> Mention:
    """Converts a mention to its public form."""
    report, mention = sourced
    return Mention(
        article=report.article,
        url=report.url,
        title=report.title,
        source=report.source,
        published=report.published,
        trigger=mention.trigger,
        sentence=mention.sentence,
        field=mention.field,
        start=mention.start,
        offset=mention.offset,
        date_text=mention.date_text,
        sentence_number=mention.sentence_number,
    )


def publication_order(
    published: str | None, article: str, field: str, start: int
) -> tuple[float, str, bool, int]:
    return instant(published) if published else math.inf, article, field != "title", start

"""Chooses a row's date when its mentions give several."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from newsline_models.records import EventMention, SourcedMention, Status, local_day
from newsline_models.timeline.syndication import count_reports

PREVIEW = timedelta(3)  # an article this long before an event may be mistaken for a report of it
# A newspaper's story often goes online on the evening before the day that it was written for.
EDITION_WORDS = ("yesterday", "last night")


def voted_date(
    group: Sequence[SourcedMention], telling: Sequence[SourcedMention], status: Status
) -> str | None:
    """A stated date beats an inferred one, then more reports win, then the earliest publication.

    The winner is then narrowed to the best date within it, as "2025" is to "2025-03-03". `group` is
    in publication order, and `telling` are those of its mentions that decide the row's `status`.
    """
    voters: dict[str, list[SourcedMention]] = defaultdict(list)
    for one in group:
        voters[one.mention.date or ""].append(one)
    if len(voters) == 1:
        return group[0].mention.date
    # What one article reports as having happened cannot take the day of a much later retelling.
    over = (local_day(report.published) for report, one in telling if one.status == "happened")
    first = min(filter(None, over), default=None)
    limit = str(first + PREVIEW) if first and first.year < 9999 else "9999"

    def support(date: str) -> tuple[bool, bool, bool, int, int]:
        own = voters[date]
        return (
            date <= limit,
            any(one.mention.status == status for one in own),
            any(_is_firm(one.mention) for one in own),
            count_reports([one.report.sketch for one in own]),
            sum(one.mention.field == "title" for one in own),
        )

    ranked = sorted(filter(None, voters), key=support, reverse=True)  # ties keep their order
    winner = ranked[0]
    for date in sorted(ranked, key=len):
        winner = date if date.startswith(winner) and date <= limit else winner
    return winner


def _is_firm(mention: EventMention) -> bool:
    is_relative = (mention.date_text or "").lower().startswith(EDITION_WORDS)
    return mention.date_basis == "stated" and not is_relative

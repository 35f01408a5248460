"""Turns the mentions of one happening into a row: its date, its wording and its salience."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from newsline_models.records import (
    MAIN_SALIENCE,
    Amount,
    Event,
    EventMention,
    EventType,
    Party,
    SourcedMention,
)
from newsline_models.timeline.date_vote import voted_date
from newsline_models.timeline.event_size import limit_size
from newsline_models.timeline.presentation import in_publication_order, mention_of
from newsline_models.timeline.ranking import salience_of
from newsline_models.timeline.status_vote import voted_status
from newsline_models.timeline.syndication import count_reports

SHOWN_MENTIONS, SHOWN_PARTIES, SHOWN_AMOUNTS = 10, 8, 6
DAY = len("YYYY-MM-DD")
# A row quotes its clearest mention. Salience and having the row's date count this much too.
SALIENCE, SAME_DATE = 12.0, 1.5

Group = list[SourcedMention]


def event_of(id_: str, mentions: Iterable[SourcedMention]) -> Event:
    """The order of `mentions` makes no difference."""
    group = in_publication_order(mentions)
    # Asides that were merged with a main event have no say in what it is.
    telling = [one for one in group if one.mention.salience >= MAIN_SALIENCE] or group
    status = voted_status(telling)
    agreeing = [one for one in telling if one.mention.status == status]
    date = voted_date(group, telling, status)
    best = max(agreeing, key=lambda one: _fitness(one.mention, date))
    is_stated = any(m.date == date and m.date_basis == "stated" for _, m in group)
    reports = count_reports([one.report.sketch for one in group])
    type_ = _voted_type(telling)
    salience = salience_of(group, reports, status, is_stated and len(date or "") == DAY)
    published = [one.report.published for one in group if one.report.published]
    event = Event(
        id=id_,
        date=date,
        date_basis="stated" if is_stated else "inferred",
        status=status,
        trigger=best.mention.trigger,
        summary=best.mention.summary,
        reports=reports,
        mention_count=len(group),
        salience=salience,
        mentions=tuple(map(mention_of, _shown(group, best))),
        main=salience >= MAIN_SALIENCE,
        type=type_,
        parties=_parties([best, *telling]),
        amounts=_amounts(best, agreeing),
        first_reported=published[0] if published else None,
        last_reported=published[-1] if published else None,
    )
    return limit_size(event)


def _fitness(mention: EventMention, date: str | None) -> float:
    """Says how well a mention's summary would stand for the row."""
    is_dated_alike = mention.date == date
    return mention.signature.clarity + SALIENCE * mention.salience + SAME_DATE * is_dated_alike


def _shown(group: Group, best: SourcedMention) -> Group:
    """Returns the earliest mentions, but always with the one that the summary quotes."""
    first = group[:SHOWN_MENTIONS]
    return first if any(one is best for one in first) else [*first[:-1], best]


def _voted_type(telling: Group) -> EventType:
    if len(telling) == 1:
        return telling[0].mention.type
    best = max(telling, key=lambda one: one.mention.salience).mention.type
    per_article = {(one.report.article, one.mention.type): None for one in telling}
    votes = Counter(type_ for _, type_ in per_article)
    return max(votes, key=lambda type_: (votes[type_], type_ == best))


def _parties(mentions: Sequence[SourcedMention]) -> tuple[Party, ...]:
    """Returns the parties that most mentions have first, each in its first mention's role."""
    named = [party for one in mentions for party in one.mention.parties]
    if not named:
        return ()
    first = {party.id: party for party in reversed(named)}
    return tuple(first[id_] for id_, _ in Counter(p.id for p in named).most_common(SHOWN_PARTIES))


def _amounts(best: SourcedMention, others: Group) -> tuple[Amount, ...]:
    """Takes them from the summary's article alone, as reports round and revise figures."""
    same = (one for one in others if one.report.article == best.report.article)
    found: dict[tuple[float, str], Amount] = {}
    for one in (best, *same):
        for amount in one.mention.amounts:
            found.setdefault((amount.value, amount.unit), amount)
    return tuple(found.values())[:SHOWN_AMOUNTS]

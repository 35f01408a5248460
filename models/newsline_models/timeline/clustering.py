"""Groups one entity's mentions into events: first by date into buckets, then by the matcher."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct

from newsline_models.components import components
from newsline_models.records import (
    ArticleMentions,
    Event,
    EventMention,
    SourcedMention,
    Timeline,
)
from newsline_models.records.annotation import CERTAINTY
from newsline_models.timeline.event_size import limit_size
from newsline_models.timeline.naming import combined
from newsline_models.timeline.presentation import (
    in_order,
    mention_of,
    publication_order,
)
from newsline_models.timeline.protocol import Matcher
from newsline_models.timeline.syndication import count_reports

SHOWN_MENTIONS = 10
# Each additional independent report closes this fraction of the gap to a salience of 1.
CORROBORATION = 0.1

Group = list[SourcedMention]


class EventCluster(Struct, frozen=True):
    """An event and the keys of all its mentions, the earliest published first."""

    event: Event
    members: tuple[str, ...]


def build_timelines(reports: Iterable[ArticleMentions], matcher: Matcher) -> list[Timeline]:
    """Returns every entity's timeline, ordered by entity id."""
    by_entity: dict[str, list[ArticleMentions]] = defaultdict(list)
    for report in reports:
        by_entity[report.entity.id].append(report)
    return [
        Timeline(
            entity=combined(one.entity for one in own),
            events=in_order(
                cluster.event
                for bucket, parts in by_bucket(own).items()
                for cluster in cluster_bucket(bucket, parts, matcher)
            ),
        )
        for _, own in sorted(by_entity.items())
    ]


def by_bucket(reports: Iterable[ArticleMentions]) -> dict[str, list[ArticleMentions]]:
    """Splits one entity's mentions by date."""
    buckets = defaultdict(list)
    for report in reports:
        for bucket, part in report.by_bucket().items():
            buckets[bucket].append(part)
    return buckets


def by_key(reports: Iterable[ArticleMentions]) -> dict[str, SourcedMention]:
    return {one.key: one for report in reports for one in report.sourced()}


def cluster_bucket(
    bucket: str, reports: Iterable[ArticleMentions], matcher: Matcher
) -> list[EventCluster]:
    """Returns the events of one bucket. The order of `reports` makes no difference."""
    groups = group_mentions(by_key(reports).values(), matcher)
    return [cluster_of(bucket, group) for group in join_same_wording(groups)]


def group_mentions(mentions: Iterable[SourcedMention], matcher: Matcher) -> list[Group]:
    """Returns the groups of mentions that the matcher connects, each in publication order."""
    return [
        [part[number] for number in group]
        for part in split_by_negation(sorted(mentions, key=_published))
        for group in components(len(part), matcher.links(part))
    ]


def split_by_negation(mentions: Group) -> Iterator[Group]:
    """Separates negated mentions, so that a denial never merges with the event that it denies."""
    for negated in (False, True):
        yield [one for one in mentions if (one.mention.status == "negated") == negated]


def join_same_wording(groups: list[Group]) -> list[Group]:
    """Merges groups that have mentions from the same article with the same summary.

    In TimeML, "signed a deal" contains two events, "signed" and "deal". A reader wants one row.
    """
    first: dict[tuple[str, str, bool], int] = {}
    links = [
        (first.setdefault(wording_of(one), number), number)
        for number, group in enumerate(groups)
        for one in group
    ]
    return [[one for n in joined for one in groups[n]] for joined in components(len(groups), links)]


def wording_of(sourced: SourcedMention) -> tuple[str, str, bool]:
    report, mention = sourced
    return report.article, mention.summary, mention.status == "negated"


def cluster_of(bucket: str, sourced: Iterable[SourcedMention]) -> EventCluster:
    group = sorted(sourced, key=_published)
    mentions = [one.mention for one in group]
    members = tuple(one.key for one in group)
    identity = msgspec.json.encode([group[0].report.entity.id, bucket, members[0]])
    # The most certain status wins: if any article says that the event happened, it happened.
    status = max((mention.status for mention in mentions), key=CERTAINTY.__getitem__)
    best = max((mention for mention in mentions if mention.status == status), key=_quality)
    reports = count_reports([one.report.sketch for one in group])
    salience = max(mention.salience for mention in mentions)
    event = Event(
        id=hashlib.blake2b(identity, digest_size=8).hexdigest(),
        date=best.date,
        date_basis="stated" if any(m.date_basis == "stated" for m in mentions) else "inferred",
        status=status,
        trigger=best.trigger,
        summary=best.summary,
        reports=reports,
        mention_count=len(group),
        salience=round(1 - (1 - salience) * (1 - CORROBORATION) ** (reports - 1), 2),
        mentions=tuple(map(mention_of, group[:SHOWN_MENTIONS])),
    )
    return EventCluster(limit_size(event), members)


def _published(sourced: SourcedMention) -> tuple[float, str, bool, int]:
    report, mention = sourced
    return publication_order(report.published, report.article, mention.field, mention.start)


def _quality(mention: EventMention) -> tuple[bool, float]:
    """Prefers a mention in the text, whose summary reads better than a headline's."""
    return mention.field == "text", mention.salience

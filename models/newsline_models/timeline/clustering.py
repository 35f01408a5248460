"""Groups one entity's mentions into events: first by date into buckets, then by the matcher."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import Struct

from newsline_models.components import components, links_by_key
from newsline_models.records import (
    ArticleMentions,
    Event,
    SourcedMention,
)
from newsline_models.timeline.editing import edited
from newsline_models.timeline.events import Group, event_of
from newsline_models.timeline.merging.profile import Profile, Ref, profile_of
from newsline_models.timeline.presentation import (
    in_publication_order,
)
from newsline_models.timeline.protocol import BulkMatcher, Matcher


class EventCluster(Struct, frozen=True, omit_defaults=True):
    """The event that some mentions of one bucket form, and their keys, the earliest first.

    Only a cluster with a `profile` can merge with others. Then `parent` is its antecedent and
    `children` are those that chose it. A timeline shows the root's `row` in place of them all,
    and `merged` has the keys of the others' mentions.
    """

    event: Event
    members: tuple[str, ...]
    profile: Profile | None = None
    parent: Ref | None = None
    children: tuple[Ref, ...] = ()
    row: Event | None = None
    merged: tuple[str, ...] = ()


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
    return clusters_of(bucket, group_mentions(by_key(reports).values(), matcher))


def clusters_of(bucket: str, groups: list[Group]) -> list[EventCluster]:
    return [cluster_of(bucket, group) for group in join_same_wording(groups)]


def group_mentions(mentions: Iterable[SourcedMention], matcher: Matcher) -> list[Group]:
    """Returns the groups of mentions that the matcher connects, each in publication order."""
    return [
        [part[number] for number in group]
        for part in split_by_negation(in_publication_order(mentions))
        for group in components(len(part), matcher.links(part))
    ]


def group_each(buckets: Sequence[Iterable[SourcedMention]], matcher: Matcher) -> list[list[Group]]:
    """Returns `group_mentions` of each bucket."""
    if not isinstance(matcher, BulkMatcher):
        return [group_mentions(mentions, matcher) for mentions in buckets]
    parts = [
        (number, part)
        for number, mentions in enumerate(buckets)
        for part in split_by_negation(in_publication_order(mentions))
    ]
    owners = [number for number, part in parts for _ in part]
    sourced = [one for _, part in parts for one in part]
    groups: list[list[Group]] = [[] for _ in buckets]
    for group in components(len(sourced), matcher.links_within([part for _, part in parts])):
        groups[owners[group[0]]].append([sourced[number] for number in group])
    return groups


def split_by_negation(mentions: Group) -> Iterator[Group]:
    """Separates negated mentions, so that a denial never merges with the event that it denies."""
    for negated in (False, True):
        yield [one for one in mentions if (one.mention.status == "negated") == negated]


def join_same_wording(groups: list[Group]) -> list[Group]:
    """Merges the groups that one article tells in the same words, or as one piece of news.

    In TimeML, "signed a deal" contains two events, "signed" and "deal". A reader wants one row.
    """
    if len(groups) == 1:
        return groups
    links = links_by_key(map(wording_of, group) for group in groups)
    return [[one for n in joined for one in groups[n]] for joined in components(len(groups), links)]


def wording_of(sourced: SourcedMention) -> tuple[str, str, bool]:
    report, mention = sourced
    return report.article, mention.wording or mention.summary, mention.status == "negated"


def cluster_of(bucket: str, sourced: Iterable[SourcedMention]) -> EventCluster:
    group = in_publication_order(sourced)
    members = tuple(one.key for one in group)
    identity = msgspec.json.encode([group[0].report.entity.id, bucket, members[0]])
    event = event_of(hashlib.blake2b(identity, digest_size=8).hexdigest(), group)
    return EventCluster(edited(event, group), members, profile_of(bucket, event, group))

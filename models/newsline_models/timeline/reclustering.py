"""Updates a bucket's events without comparing all its mentions again.

The result is the same as that of `cluster_bucket`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from newsline_models.components import components
from newsline_models.records import ArticleMentions
from newsline_models.timeline.clustering import (
    EventCluster,
    by_key,
    cluster_bucket,
    cluster_of,
    group_mentions,
    join_same_wording,
    split_by_negation,
    wording_of,
)
from newsline_models.timeline.events import Group
from newsline_models.timeline.protocol import Matcher


def recluster(
    bucket: str,
    before: Sequence[EventCluster],
    kept: Sequence[ArticleMentions],
    arrivals: Sequence[ArticleMentions],
    matcher: Matcher,
) -> list[EventCluster]:
    """Returns the bucket's events after mentions were removed or `arrivals` were added.

    `before` are the previous events, and `kept` are those of their mentions that remain. With a
    pairwise matcher, an event that lost no mention stays together, an event that lost some can only
    split, and only a new mention can join two events.
    """
    if not matcher.is_pairwise or not kept:
        return cluster_bucket(bucket, [*kept, *arrivals], matcher)
    old, new = by_key(kept), by_key(arrivals)
    links = list(_links(list(old.values()), list(new.values()), matcher))
    affected = {member for link in links for member in link}
    affected.update(m for cluster in before for m in cluster.members if m not in old)
    intact = []
    groups = [[mention] for mention in new.values()]
    for cluster in before:
        if affected.isdisjoint(cluster.members):
            intact.append(cluster)
        elif left := [old[member] for member in cluster.members if member in old]:
            is_whole = len(left) == len(cluster.members)
            groups += [left] if is_whole else join_same_wording(group_mentions(left, matcher))
    group_of = {one.key: number for number, group in enumerate(groups) for one in group}
    return intact + [
        cluster_of(bucket, [mention for number in joined for mention in groups[number]])
        for joined in components(len(groups), ((group_of[a], group_of[b]) for a, b in links))
    ]


def _links(old: Group, new: Group, matcher: Matcher) -> Iterator[tuple[str, str]]:
    """Yields the links that involve a new mention, as pairs of mention keys."""
    first: dict[object, str] = {}
    for mention in new:
        yield first.setdefault(wording_of(mention), mention.key), mention.key
    for earlier, arrived in zip(split_by_negation(old), split_by_negation(new), strict=True):
        both = earlier + arrived
        for one, two in matcher.links(both, len(earlier)) if arrived else ():
            if max(one, two) >= len(earlier):  # a matcher may repeat the links among old mentions
                yield both[one].key, both[two].key

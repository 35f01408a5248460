"""Brings a bucket's events up to date with the least work. The result is `cluster_bucket`'s."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from newsline_models.clustering.components import components
from newsline_models.clustering.default import signature_links
from newsline_models.clustering.judge import load_judge
from newsline_models.coverage import Coverage
from newsline_models.methods import Method
from newsline_models.presentation import Cluster, member_key
from newsline_models.timeline import (
    Telling,
    cluster_bucket,
    cluster_of,
    group_tellings,
    read_alike,
    wording_of,
)


def recluster(
    bucket: str,
    before: Sequence[Cluster],
    kept: Sequence[Coverage],
    arrivals: Sequence[Coverage],
    method: Method,
) -> list[Cluster]:
    """`kept` is what remains of the coverages that made `before`.

    The default method's links depend on the two mentions alone. So an event that lost no mention
    holds together, one that did can only split, and nothing but an arrival can join two.
    """
    if method != "default" or not kept:
        return cluster_bucket(bucket, [*kept, *arrivals], method)
    told = {member_key(c, claim): (c, claim) for c in kept for claim in c.claims}
    groups: list[list[Telling]] = []
    intact: dict[int, Cluster] = {}
    for cluster in before:
        left = [told[member] for member in cluster.members if member in told]
        if len(left) == len(cluster.members):
            intact[len(groups)] = cluster
            groups.append(left)
        elif left:
            groups += read_alike(group_tellings(left, method))
    settled = len(groups)
    groups += [[(coverage, claim)] for coverage in arrivals for claim in coverage.claims]
    return [
        intact[joined[0]]
        if len(joined) == 1 and joined[0] in intact
        else cluster_of(bucket, [telling for number in joined for telling in groups[number]])
        for joined in components(len(groups), _links(groups, settled))
    ]


def _links(groups: list[list[Telling]], settled: int) -> Iterator[tuple[int, int]]:
    """Of each arrival, which is a group of its own from `settled` on, to any group."""
    first: dict[object, int] = {}
    for number in range(settled, len(groups)):
        yield first.setdefault(wording_of(groups[number][0]), number), number
    for negated in {group[0][1].status == "negated" for group in groups[settled:]}:
        alike = [
            n for n, group in enumerate(groups) if (group[0][1].status == "negated") == negated
        ]
        owners = [number for number in alike for _ in groups[number]]
        signatures = [claim.signature for number in alike for _, claim in groups[number]]
        start = len(owners) - sum(number >= settled for number in alike)
        for one, two in signature_links(signatures, load_judge(), start):
            yield owners[one], owners[two]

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

Tellings = dict[str, Telling]  # by member key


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
    fresh = {member_key(c, claim): (c, claim) for c in arrivals for claim in c.claims}
    links = list(_links(told, fresh))
    stirred = {member for link in links for member in link}
    stirred.update(m for cluster in before for m in cluster.members if m not in told)
    intact = []
    groups = [[telling] for telling in fresh.values()]
    for cluster in before:
        if stirred.isdisjoint(cluster.members):
            intact.append(cluster)
        elif left := [told[member] for member in cluster.members if member in told]:
            is_whole = len(left) == len(cluster.members)
            groups += [left] if is_whole else read_alike(group_tellings(left, method))
    group_of = {member_key(*one): number for number, group in enumerate(groups) for one in group}
    return intact + [
        cluster_of(bucket, [telling for number in joined for telling in groups[number]])
        for joined in components(len(groups), ((group_of[a], group_of[b]) for a, b in links))
    ]


def _links(told: Tellings, fresh: Tellings) -> Iterator[tuple[str, str]]:
    """Of each fresh mention to any other."""
    first: dict[object, str] = {}
    for member, telling in fresh.items():
        yield first.setdefault(wording_of(telling), member), member
    for negated in {claim.status == "negated" for _, claim in fresh.values()}:
        old, new = (
            {m: c.signature for m, (_, c) in part.items() if (c.status == "negated") == negated}
            for part in (told, fresh)
        )
        members = [*old, *new]
        for one, two in signature_links([*old.values(), *new.values()], load_judge(), len(old)):
            yield members[one], members[two]

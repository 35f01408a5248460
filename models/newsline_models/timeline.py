"""The attach stage's decisions: claims become events, and events a timeline."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from newsline_models.clustering.components import components
from newsline_models.clustering.grouping import group_claims
from newsline_models.coverage import Claim, Coverage
from newsline_models.event_size import fitted
from newsline_models.events.status import CERTAINTY
from newsline_models.linking import NOTHING_WATCHED, link
from newsline_models.methods import Method
from newsline_models.presentation import (
    Cluster,
    display_name,
    in_order,
    member_key,
    mention_of,
    told_at,
)
from newsline_models.records import Annotation, Entity, Event, Timeline
from newsline_models.syndication import count_reports
from newsline_models.watchlist import Watchlist

SHOWN_MENTIONS = 10
# Each further independent report closes this share of the gap to full salience.
CORROBORATION = 0.1

Telling = tuple[Coverage, Claim]


class Change(Struct, frozen=True):
    """The difference between two states of a timeline. It is false when there is none."""

    upserts: tuple[Event, ...]
    removes: tuple[str, ...]
    replaced: dict[str, str]

    def __bool__(self) -> bool:
        return bool(self.upserts or self.removes)


def group_bucket(coverages: Iterable[Coverage], method: Method) -> list[list[Telling]]:
    """The semantic clusters of one temporal cluster, each in order of publication."""
    return group_tellings([(c, claim) for c in coverages for claim in c.claims], method)


def group_tellings(tellings: Iterable[Telling], method: Method) -> list[list[Telling]]:
    tellings = sorted(tellings, key=_told)
    groups = group_claims([(coverage.article, claim) for coverage, claim in tellings], method)
    return [[tellings[number] for number in group] for group in groups]


def cluster_bucket(bucket: str, coverages: Iterable[Coverage], method: Method) -> list[Cluster]:
    """The events of one entity and bucket, whatever the order of `coverages`."""
    return [cluster_of(bucket, group) for group in read_alike(group_bucket(coverages, method))]


def read_alike(groups: list[list[Telling]]) -> list[list[Telling]]:
    """To TimeML, "signed a deal" is two events. To a reader it is one line, so they are joined."""
    first: dict[tuple[str, str, bool], int] = {}
    links = [
        (first.setdefault(wording_of(telling), number), number)
        for number, group in enumerate(groups)
        for telling in group
    ]
    return [[t for n in joined for t in groups[n]] for joined in components(len(groups), links)]


def wording_of(telling: Telling) -> tuple[str, str, bool]:
    coverage, claim = telling
    return coverage.article, claim.summary, claim.status == "negated"


def _told(telling: Telling) -> tuple[float, str, bool, int]:
    coverage, claim = telling
    return told_at(coverage.published, coverage.article, claim.field, claim.start)


def changes(before: Iterable[Cluster], after: Iterable[Cluster]) -> Change:
    """A removed event is replaced by the one that now holds its earliest surviving mention."""
    old = {cluster.event.id: cluster for cluster in before}
    new = {cluster.event.id: cluster for cluster in after}
    differing = {id_: cluster for id_, cluster in new.items() if old.get(id_) is not cluster}
    holder = {member: id_ for id_, cluster in differing.items() for member in cluster.members}
    removes = tuple(sorted(old.keys() - new.keys()))
    replaced = {}
    for id_ in removes:
        if heirs := [holder[member] for member in old[id_].members if member in holder]:
            replaced[id_] = heirs[0]
    changed = (c.event for i, c in differing.items() if i not in old or old[i].event != c.event)
    return Change(in_order(changed), removes, replaced)


def build_timelines(
    annotations: Iterable[Annotation],
    method: Method,
    watchlist: Watchlist = NOTHING_WATCHED,
    *,
    only_watched: bool = False,
) -> list[Timeline]:
    """Every entity's timeline, by entity id, from the current revision of each article."""
    coverages: dict[str, list[Coverage]] = defaultdict(list)
    for annotation in annotations:
        for coverage in link(annotation, watchlist, only_watched=only_watched):
            coverages[coverage.entity.id].append(coverage)
    return [
        Timeline(
            entity=Entity(id=id_, name=display_name(Counter(c.entity.name for c in own))),
            events=in_order(
                cluster.event
                for bucket, parts in by_bucket(own).items()
                for cluster in cluster_bucket(bucket, parts, method)
            ),
        )
        for id_, own in sorted(coverages.items())
    ]


def by_bucket(coverages: Iterable[Coverage]) -> dict[str, list[Coverage]]:
    """One entity's temporal clusters across articles."""
    buckets = defaultdict(list)
    for coverage in coverages:
        for bucket, part in coverage.by_bucket().items():
            buckets[bucket].append(part)
    return buckets


def cluster_of(bucket: str, tellings: Iterable[Telling]) -> Cluster:
    group = sorted(tellings, key=_told)
    members = tuple(member_key(*telling) for telling in group)
    identity = msgspec.json.encode([group[0][0].entity.id, bucket, members[0]])
    # What some article reports as done is no longer merely planned or possible.
    status = max((claim.status for _, claim in group), key=CERTAINTY.__getitem__)
    best = max((claim for _, claim in group if claim.status == status), key=_quality)
    reports = count_reports([coverage.sketch for coverage, _ in group])
    salience = max(claim.salience for _, claim in group)
    event = Event(
        id=hashlib.blake2b(identity, digest_size=8).hexdigest(),
        date=best.date,
        date_basis="stated" if any(c.date_basis == "stated" for _, c in group) else "inferred",
        status=status,
        trigger=best.trigger,
        summary=best.summary,
        reports=reports,
        mention_count=len(group),
        salience=round(1 - (1 - salience) * (1 - CORROBORATION) ** (reports - 1), 2),
        mentions=tuple(mention_of(*telling) for telling in group[:SHOWN_MENTIONS]),
    )
    return Cluster(fitted(event), members)


def _quality(claim: Claim) -> tuple[bool, float]:
    """A sentence of the text reads better than a headline."""
    return claim.field == "text", claim.salience

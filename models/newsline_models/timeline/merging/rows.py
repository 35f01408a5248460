"""Builds a timeline's rows from its clusters and their antecedents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from newsline_models.records import SourcedMention
from newsline_models.timeline.clustering import EventCluster
from newsline_models.timeline.editing import edited
from newsline_models.timeline.events import event_of
from newsline_models.timeline.merging.antecedents import antecedent_of
from newsline_models.timeline.merging.profile import Profile, Ref

Clusters = Mapping[Ref, EventCluster]
Postings = Mapping[str, Mapping[Ref, Profile]]  # the profiles that have each key


def merged(clusters: Clusters, mentions: Mapping[str, SourcedMention]) -> Clusters:
    """Links all the clusters of a timeline to their antecedents."""
    profiles = [cluster.profile for cluster in clusters.values() if cluster.profile]
    postings: dict[str, dict[Ref, Profile]] = defaultdict(dict)
    for profile in profiles:
        for key in profile.keys:
            postings[key][profile.ref] = profile
    parents = {one.ref: antecedent_of(one, neighbours(one, postings)) for one in profiles}
    return arranged(clusters, parents, mentions)


def neighbours(profile: Profile, postings: Postings) -> list[Profile]:
    found: dict[Ref, Profile] = {}
    for key in profile.keys:
        found |= postings[key]
    return list(found.values())


def arranged(
    clusters: Clusters, parents: Mapping[Ref, Ref | None], mentions: Mapping[str, SourcedMention]
) -> dict[Ref, EventCluster]:
    """Links the clusters into trees, and gives each root its row. `clusters` are whole trees."""
    children: dict[Ref | None, list[Ref]] = defaultdict(list)
    for ref in sorted(parents):
        children[parents[ref]].append(ref)
    linked = dict(clusters)
    for ref, parent in parents.items():
        own = tuple(children[ref])
        linked[ref] = replace(clusters[ref], parent=parent, children=own, row=None, merged=())
    for root in (ref for ref in children[None] if children[ref]):
        members = members_of(root, linked)
        group = [mentions[key] for key in members]
        row = edited(event_of(root.id, group), group)
        linked[root] = replace(linked[root], row=row, merged=members[len(linked[root].members) :])
    return linked


def members_of(root: Ref, clusters: Clusters) -> tuple[str, ...]:
    """Returns the keys of all the mentions in a tree, the root's first."""
    tree = [root]
    for ref in tree:
        # Checking `parent` rules out a cycle, even among clusters that were read at two moments.
        tree += (child for child in clusters[ref].children if clusters[child].parent == ref)
    return tuple(member for ref in tree for member in clusters[ref].members)


def rows_of(clusters: Clusters) -> list[EventCluster]:
    """Returns each tree as one cluster: its row, and the keys of all its mentions."""
    return [
        EventCluster(one.row or one.event, members_of(ref, clusters))
        for ref, one in clusters.items()
        if one.parent is None
    ]


def stored_rows(clusters: Iterable[EventCluster]) -> Iterator[EventCluster]:
    """Like `rows_of`, but from what the roots have stored, so the trees need not be whole."""
    roots = (one for one in clusters if one.parent is None)
    return (EventCluster(one.row or one.event, one.members + one.merged) for one in roots)

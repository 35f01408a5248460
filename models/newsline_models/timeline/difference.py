"""The difference between two states of a timeline."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from newsline_models.records import Event
from newsline_models.timeline.clustering import EventCluster
from newsline_models.timeline.presentation import in_order


class Change(Struct, frozen=True):
    """The events to upsert and remove. A Change is falsy when nothing changed."""

    upserts: tuple[Event, ...]
    removes: tuple[str, ...]
    replaced: dict[str, str]

    def __bool__(self) -> bool:
        return bool(self.upserts or self.removes)


def changes(before: Iterable[EventCluster], after: Iterable[EventCluster]) -> Change:
    """A removed event is replaced by the event that now has its earliest remaining mention."""
    old = {cluster.event.id: cluster for cluster in before}
    new = {cluster.event.id: cluster for cluster in after}
    differing = {id_: cluster for id_, cluster in new.items() if old.get(id_) is not cluster}
    holder = {member: id_ for id_, cluster in differing.items() for member in cluster.members}
    removes = tuple(sorted(old.keys() - new.keys()))
    replaced = {}
    for id_ in removes:
        if holders := [holder[member] for member in old[id_].members if member in holder]:
            replaced[id_] = holders[0]
    changed = (c.event for i, c in differing.items() if i not in old or old[i].event != c.event)
    return Change(in_order(changed), removes, replaced)

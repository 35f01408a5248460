"""Compares the timelines of two namespaces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from newsline.store.connection import Store
from newsline.store.entities import known_entities
from newsline.store.timelines import snapshot
from newsline_models.records import Entity, Event, Timeline


class Change(Struct, frozen=True):
    before: Event
    after: Event

    @property
    def fields(self) -> list[str]:
        names = self.before.__struct_fields__
        return [name for name in names if getattr(self.before, name) != getattr(self.after, name)]


class Difference(Struct, frozen=True, kw_only=True):
    entity: Entity
    removed: list[Event]
    added: list[Event]
    changed: list[Change]


def differences(old: Store, new: Store, entities: Sequence[str] = ()) -> Iterator[Difference]:
    """Yields the differences for the given entities, or for all, in order of entity id.

    Only one pair of timelines is in memory at a time.
    """
    ids = entities or {entity.id for store in (old, new) for entity in known_entities(store)}
    for id_ in sorted(set(ids)):
        if found := difference(snapshot(old, id_), snapshot(new, id_)):
            yield found


def difference(old: Timeline | None, new: Timeline | None) -> Difference | None:
    """Matches events by id, or else by a shared mention, because a new date changes the id."""
    before, after = ({e.id: e for e in one.events} if one else {} for one in (old, new))
    if (timeline := new or old) is None or before == after:
        return None
    added = {id_: event for id_, event in after.items() if id_ not in before}
    owners = {key: event.id for event in added.values() for key in _mention_keys(event)}
    removed, changed = [], []
    for id_, event in before.items():
        successors = (owners[key] for key in _mention_keys(event) if owners.get(key) in added)
        if (paired := after.get(id_) or added.pop(next(successors, ""), None)) is None:
            removed.append(event)
        elif paired != event:
            changed.append(Change(event, paired))
    return Difference(
        entity=timeline.entity, removed=removed, added=list(added.values()), changed=changed
    )


def _mention_keys(event: Event) -> list[tuple[str, str, int]]:
    return [(mention.article, mention.field, mention.start) for mention in event.mentions]

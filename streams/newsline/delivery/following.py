"""Leads subscribers and webhooks from a timeline that was joined to another, to the joined one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from newsline.delivery.lookup import stored_names, with_events
from newsline.errors import CursorError
from newsline.store.connection import Store
from newsline.store.cursors import START
from newsline.store.entities import read_listings
from newsline.store.subscription import BATCH, Position, updates_after
from newsline.store.timelines import snapshot
from newsline_models.link import entity_id
from newsline_models.records import Update


def with_successors(store: Store, ids: Sequence[str]) -> set[str]:
    """Returns ids that were stored earlier, and those of the timelines that they were joined to.

    The old timeline may still have events, as it does while an upgrade is moving them.
    """
    if not ids:
        return set()
    names = stored_names(store, entities=tuple)
    options = {id_: names.candidates(id_) for id_ in ids}
    listings = read_listings(
        store, list({*ids, *(one for ones in options.values() for one in ones)})
    )

    def follows(old: str, new: str) -> bool:
        # An entity called "Gold" is not the company whose ticker is GOLD.
        is_namesake = listings[old].events and old.upper() in listings[new].tickers
        return bool(names.watch_of(old) or (listings[new].events and not is_namesake))

    return {*ids, *(next((n for n in options[old] if follows(old, n)), old) for old in ids)}


def moved(store: Store, followed: Mapping[str, str]) -> dict[str, str]:
    """Maps each followed id that has no events to the one that its name now leads to, if it has.

    `followed` maps each id to the name that the subscriber gave.
    """
    empty = followed.keys() - with_events(store, list(followed))
    if not empty:
        return {}
    names = stored_names(store, entities=tuple)  # reading every entity is too slow to repeat
    now = {id_: names.id_of(followed[id_]) for id_ in sorted(empty)}
    busy = with_events(store, list(now.values()))
    return {old: new for old, new in now.items() if new in busy and new != old}


def moved_since(store: Store, followed: Mapping[str, str], position: Position) -> dict[str, str]:
    """Like `moved`, for a position that was saved when the names led to other timelines."""
    moves = {}
    for new, name in followed.items():
        old = entity_id(name)
        if old in followed:
            continue
        cursor = position.entities.get(new, START)
        if cursor != START and _holds(store, old, cursor):  # the file held only a cursor
            position.entities[old] = position.entities.pop(new)
        if old in position.entities:
            moves[old] = new
    return moves


def carry_over(store: Store, position: Position, old: str, new: str) -> Iterator[Update]:
    """Yields the old timeline's last updates, and then one update with all of the new timeline.

    It advances `position` with each. If `new` is followed already, its events are not repeated.
    """
    while found := updates_after(store, old, position.entities[old], BATCH):
        for position.entities[old], update in found:
            yield update
    timeline = None if new in position.entities else snapshot(store, new, new)
    del position.entities[old]
    if timeline is not None:
        position.entities[new] = cursor = timeline.cursor or START
        if timeline.events:
            yield Update(
                entity=new,
                cursor=cursor,
                previous=None,
                upserts=timeline.events,
                removes=(),
                replaced={},
                upgrade=True,
            )


def _holds(store: Store, entity: str, cursor: str) -> bool:
    with suppress(CursorError):
        updates_after(store, entity, cursor, 1)
        return True
    return False

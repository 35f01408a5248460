"""Turns a change of a timeline into updates that fit Kafka's and its clients' default limit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

import msgspec

from newsline.store.cursors import cursor_after
from newsline_models.records import Correction, Event, Update
from newsline_models.timeline import Change

UPSERT_BYTES = 400_000
REMOVES_PER_UPDATE = 5000  # 285 KB if each is replaced


def updates_of(
    entity: str,
    previous: str | None,
    change: Change,
    corrections: Sequence[Correction] = (),
    *,
    upgrade: bool = False,
) -> Iterator[Update]:
    if not change.upserts and not change.removes:
        return
    corrected = {one.after.id for one in corrections if one.before and one.after}
    withdrawn = {one.before.id for one in corrections if one.before and not one.after}
    # A reworded event keeps none of its mentions, but readers should see one event change.
    heirs = {one.before.id: one.after.id for one in corrections if one.before and one.after}
    heirs |= change.replaced
    *first, last = _portions(change.upserts)
    step = REMOVES_PER_UPDATE
    removals = [change.removes[at : at + step] for at in range(0, len(change.removes), step)]
    # Removals start with the last upserts: by then the reader has every event that replaces one.
    parts = zip_longest([*first, last], [*(() for _ in first), *removals], fillvalue=())
    for upserts, removes in parts:
        cursor = cursor_after(previous)
        yield Update(
            entity=entity,
            cursor=cursor,
            previous=previous,
            upserts=tuple(upserts),
            removes=removes,
            replaced={id_: heirs[id_] for id_ in removes if id_ in heirs},
            upgrade=upgrade,
            corrected=tuple(event.id for event in upserts if event.id in corrected),
            withdrawn=tuple(id_ for id_ in removes if id_ in withdrawn),
        )
        previous = cursor


def _portions(events: Iterable[Event]) -> list[list[Event]]:
    portions: list[list[Event]] = [[]]
    filled = 0
    for event in events:
        size = len(msgspec.json.encode(event))
        if filled and filled + size > UPSERT_BYTES:
            portions.append([])
            filled = 0
        portions[-1].append(event)
        filled += size
    return portions

"""Turns updates into alerts, which announce each happening once.

That takes a memory of what was announced. It knows an event by its id on one timeline, and by its
mentions across timelines.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.delivery.selection import Selection
from newsline.store.connection import Store
from newsline.store.history import updates_before
from newsline_models.records import Event, Update

GIST_CHARACTERS = 240
WITHDRAWN = b"withdrawn"

Recall = Callable[[Sequence[str]], Sequence[bytes | None]]  # reads fields of the memory
Notes = dict[str, bytes]  # fields to write to it; an empty value deletes the field


class Gist(Struct, frozen=True, array_like=True):
    """The parts of an event that an alert shows."""

    date: str | None
    status: str
    summary: str

    @classmethod
    def of(cls, event: Event) -> Gist:
        long = len(event.summary) > GIST_CHARACTERS
        return cls(event.date, event.status, event.summary[:GIST_CHARACTERS] + "…" * long)


class _Known(Struct, frozen=True, array_like=True):
    gist: Gist
    marks: list[str]


@dataclass(frozen=True)
class Filtered:
    """What one receiver gets of an update, and the notes to save once it has got that.

    For an alert, `before` says how each changed or withdrawn event was announced.
    """

    update: Update
    before: Mapping[str, Gist]
    notes: Notes

    @property
    def is_empty(self) -> bool:
        return not self.update.upserts and not self.update.removes


def marks_of(event: Event) -> list[str]:
    """Names the happening in ways that its rows on other timelines, and at other times, share."""
    texts = (
        [mention.article, *wording]
        for mention in event.mentions
        for wording in ([mention.sentence, mention.offset], [event.summary])
    )
    return sorted({hashlib.blake2b(json.encode(one), digest_size=8).hexdigest() for one in texts})


def catch_up(store: Store, recall: Recall, selection: Selection, update: Update) -> Notes:
    """Returns the notes for the entity's earlier updates, if the memory has not seen them all.

    Without these, a further source for an old event would be announced as news.
    """
    if recall([_cursor_field(update)])[0] == (update.previous or "").encode():
        return {}
    notes: Notes = {}
    for earlier in updates_before(store, update):
        notes.update(alert_of(partial(_recall, notes), selection, earlier).notes)
    return notes


def alert_of(recall: Recall, selection: Selection, update: Update) -> Filtered:
    """Keeps the events that are new, corrected or withdrawn. An upgrade brings none."""
    marks = {event.id: marks_of(event) for event in update.upserts}
    ids = [*update.removes, *marks]
    stored = zip(ids, recall([f"e:{id_}" for id_ in ids]) if ids else (), strict=True)
    known = {id_: json.decode(value, type=_Known) for id_, value in stored if value}
    fields = list(
        {f"m:{m}" for own in (*marks.values(), *(k.marks for k in known.values())) for m in own}
    )
    said = dict(zip(fields, recall(fields) if fields else (), strict=True))
    predecessors = {new: known[old] for old, new in update.replaced.items() if old in known}
    notes = {f"e:{id_}": b"" for id_ in update.removes if id_ in known}
    upserts, removes, before = [], [], {}
    for id_ in (one for one in update.withdrawn if one in known):
        own = [f"m:{mark}" for mark in known[id_].marks]
        if WITHDRAWN not in map(said.get, own):
            removes.append(id_)
            before[id_] = known[id_].gist
        notes |= dict.fromkeys(own, WITHDRAWN)
    for event in update.upserts:
        old, gist = known.get(event.id) or predecessors.get(event.id), Gist.of(event)
        if not (old or selection.takes(event)):
            continue
        own = [f"m:{mark}" for mark in marks[event.id]]
        told = {said[field] for field in own} - {None, b"", WITHDRAWN}
        if not old and not told:
            upserts.append(event)
        elif old and _is_news(old.gist, gist, event.id in update.corrected):
            upserts += [event] * (json.encode(gist) not in told)
            before[event.id] = old.gist
        notes[f"e:{event.id}"] = json.encode(_Known(gist, marks[event.id]))
        notes |= dict.fromkeys(own, json.encode(gist))
    notes[_cursor_field(update)] = update.cursor.encode()
    if update.upgrade:
        upserts, removes = [], []
    alert = replace(
        update,
        upserts=tuple(upserts),
        removes=tuple(removes),
        replaced={old: new for old, new in update.replaced.items() if new in before},
        corrected=tuple(event.id for event in upserts if event.id in before),
        withdrawn=tuple(removes),
    )
    return Filtered(alert, before, notes)


def _is_news(old: Gist, new: Gist, is_corrected: bool) -> bool:
    """Further sources often reword an event or refine its date. That alone is no news."""
    is_rescheduled = new.status == "planned" and old.date != new.date
    return old != new and (is_corrected or is_rescheduled or old.status != new.status)


def _recall(memory: Notes, fields: Sequence[str]) -> list[bytes | None]:
    return [memory.get(field) for field in fields]


def _cursor_field(update: Update) -> str:
    return f"seen:{update.entity}"


class Alerts:
    """Alerts for one process, with the memory in that process."""

    MOST_FIELDS = 1_000_000  # beyond that it starts afresh, from the entities' stored updates

    def __init__(self) -> None:
        self._memory: Notes = {}

    def __call__(self, store: Store, selection: Selection, update: Update) -> Filtered:
        if len(self._memory) > self.MOST_FIELDS:
            self._memory.clear()
        recall = partial(_recall, self._memory)
        self._memory |= catch_up(store, recall, selection, update)
        alert = alert_of(recall, selection, update)
        self._memory |= alert.notes
        return alert

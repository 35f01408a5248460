"""Checks an edit, sends it to Kafka for each of the event's mentions, and waits for its effect."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from newsline.broker.sender import Sender
from newsline.broker.topics import Record, Topics
from newsline.delivery.selection import Selection, is_period
from newsline.delivery.terminal import printable
from newsline.formats.packing import pack
from newsline.processors.messages import Annotated
from newsline.store.connection import Store
from newsline.store.rows import sourced_mentions
from newsline.store.timelines import all_events, read_entity_states
from newsline_models.errors import InputError
from newsline_models.records import UNDATED, YES, Edit, EditableField, Event, MentionEdit
from newsline_models.timeline import edit_of

MAX_SUMMARY_CHARACTERS = 200
PAUSE_SECONDS = 0.05
FIELDS: tuple[EditableField, ...] = get_args(EditableField)

Values = Mapping[EditableField, str | None]  # None undoes the edit of that field


class UnknownEvent(InputError):
    """The timeline has no such event, or no longer."""


def checked_values(wanted: Mapping[EditableField, str | bool | None]) -> Values:
    if not wanted:
        raise InputError(f"Say what to change: {', '.join(FIELDS)}.")
    return {field: _checked(field, value) for field, value in wanted.items()}


def _checked(field: EditableField, value: str | bool | None) -> str | None:
    if not isinstance(value, str):
        return YES if value else None
    value = printable(value)
    if field == "summary" and not 0 < len(value) <= MAX_SUMMARY_CHARACTERS:
        raise InputError(f"A summary must have 1 to {MAX_SUMMARY_CHARACTERS} characters.")
    if field == "type":
        Selection(types=[value := value.lower()])
    if field == "date" and not (is_period(value) or (value := value.lower()) == UNDATED):
        raise InputError(
            f"{value[:40]!r} is not a real date like 2025, 2025-03 or 2025-03-07, or {UNDATED!r}."
        )
    return value


def edits_for(store: Store, entity: str, event: str, values: Values) -> list[MentionEdit]:
    """Every mention gets the edit, so that it outlives any of the event's sources."""
    if not (mentions := sourced_mentions(store, entity, [event]).get(event)):
        raise UnknownEvent("That timeline has no such event. An update may have replaced it.")
    # Later than the event's other edits, even if another machine's clock is ahead.
    earlier = (edit.time for one in mentions for edit in one.mention.edits)
    now = max(time.time_ns() // 1000, max(earlier, default=0) + 1)
    edits = [Edit(field, value, now) for field, value in values.items()]
    return [edit_of(mention, edit) for mention in mentions for edit in edits]


def send_edits(sender: Sender, topics: Topics, edits: Iterable[MentionEdit]) -> None:
    """An article's edits go to the partition that has its annotations."""
    by_article = defaultdict(list)
    for edit in edits:
        by_article[edit.article].append(edit)
    for article, own in by_article.items():
        value = pack(Annotated(article=article, edits=tuple(own)))
        place = {"partition": -1, "offset": -1, "timestamp": time.time_ns() // 1_000_000}
        record = Record(topic="", key=article.encode(), value=value, headers=(), **place)
        sender.copy(topics.annotations, record)


def wait_for_edits(store: Store, entity: str, edits: Sequence[MentionEdit], seconds: float) -> bool:
    """Returns whether the entity's timeline has taken the edits in within that time."""
    deadline = time.monotonic() + seconds
    while True:
        entries = read_entity_states(store, {entity: {one.article for one in edits}})[
            entity
        ].entries
        if all(one.article in entries and one in entries[one.article].edits for one in edits):
            return True
        if time.monotonic() > deadline:
            return False
        time.sleep(PAUSE_SECONDS)


def edited_events(store: Store, entity: str) -> list[Event]:
    return [one for one in all_events(store, entity) if one.hidden or one.starred or one.edited]

"""A user's edits of events. They are stored with the mentions, as events merge and split."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

CorrectableField = Literal["date", "type", "summary"]
EditableField = Literal["hidden", "starred", "date", "type", "summary"]

YES, UNDATED = "yes", "undated"  # the values that switch a flag on, and that remove a date


class Edit(Struct, frozen=True, array_like=True):
    """Sets a field or, if `value` is None, undoes that. `time` is in microseconds."""

    field: EditableField
    value: str | None
    time: int


class MentionEdit(Struct, frozen=True, kw_only=True):
    """An edit, and the mention that it was made on, as that mention then was.

    `entities` are the timelines that had the mention.
    """

    edit: Edit
    article: str
    sentence: str
    offset: int
    trigger: str
    summary: str
    entities: tuple[str, ...]

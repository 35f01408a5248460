"""The output records: timelines, their events, and changes to them."""

from __future__ import annotations

from typing import Literal, cast

from msgspec import Struct

from newsline_models.records.annotation import (
    Amount,
    DateBasis,
    EventType,
    Field,
    Kind,
    Role,
    Status,
)
from newsline_models.records.edits import CorrectableField

Author = Literal["source", "user"]


class Entity(Struct, frozen=True, kw_only=True):
    """The subject of a timeline. `aliases` are the other names that lead to it."""

    id: str
    name: str
    kind: Kind = "other"
    aliases: tuple[str, ...] = ()
    tickers: tuple[str, ...] = ()


class Party(Struct, frozen=True, kw_only=True):
    """Another entity that takes part in an event."""

    id: str
    name: str
    role: Role


class Mention(Struct, frozen=True, kw_only=True):
    """One place where an article tells of an event.

    `start` is the trigger's offset in the article's `field`, `offset` its offset in `sentence`.
    `date_text` is the time expression that dates it, if it has one of its own.
    `sentence_number` is 0 in the title and counts from 2 in the text, as in SemEval-2015 Task 4.
    """

    article: str
    url: str | None
    title: str
    source: str | None
    published: str | None
    trigger: str
    sentence: str
    field: Field
    start: int
    offset: int
    date_text: str | None = None
    sentence_number: int | None = None


class EditedField(Struct, frozen=True, kw_only=True):
    """A field that a user has corrected. `was` is the value that the sources give."""

    field: CorrectableField
    was: str | None


class Event(Struct, frozen=True, kw_only=True):
    """Something that happened, with the first few of the mentions that tell of it.

    `main` is true if a reader who follows the entity would want this row. `first_reported` and
    `last_reported` are the publication times of its earliest and latest mentions. `starred`,
    `hidden` and `edited` say what users have done to it.
    """

    id: str
    date: str | None
    date_basis: DateBasis
    status: Status
    trigger: str
    summary: str
    reports: int
    mention_count: int
    salience: float
    mentions: tuple[Mention, ...]
    main: bool = False
    type: EventType = "other"
    parties: tuple[Party, ...] = ()
    amounts: tuple[Amount, ...] = ()
    first_reported: str | None = None
    last_reported: str | None = None
    starred: bool = False
    hidden: bool = False
    edited: tuple[EditedField, ...] = ()


class Correction(Struct, frozen=True, kw_only=True):
    """A change to an event because its source was revised or retracted, or a user edited it.

    `before` is null if it was added, and `after` if it was withdrawn. Each has only one mention.
    """

    kind: Literal["corrected", "withdrawn", "added"]
    time: str
    by: Author
    entities: tuple[str, ...]
    before: Event | None
    after: Event | None

    @property
    def event(self) -> Event:
        """The event as it is now or, if it was withdrawn, as it last was."""
        return cast(Event, self.after or self.before)


class Timeline(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entity's events by date, the undated last. Only the service gives a `cursor`."""

    entity: Entity
    events: tuple[Event, ...]
    cursor: str | None = None


class Update(Struct, frozen=True, kw_only=True):
    """One change to a timeline: apply `removes`, then `upserts`.

    `upgrade` is true if it comes from a new method going over old articles, and so is no news.
    `corrected` and `withdrawn` are the ids, among the upserts and the removes, whose change is due
    to a revised or retracted source or to a user's edit.
    """

    schema: int = 1
    entity: str
    cursor: str
    previous: str | None
    upserts: tuple[Event, ...]
    removes: tuple[str, ...]
    replaced: dict[str, str]
    upgrade: bool = False
    corrected: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()

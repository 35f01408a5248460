"""The records that pass between the stages. Their JSON form is a public, stored format."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

Field = Literal["title", "text"]
TimexType = Literal["DATE", "TIME", "DURATION", "SET"]
DateBasis = Literal["stated", "inferred"]
Status = Literal["happened", "planned", "possible", "negated"]
Role = Literal["agent", "patient", "owner"]
Category = Literal["occurrence", "speech", "cognitive", "grammatical"]
Kind = Literal["person", "organisation", "product", "index", "place", "other"]

MAX_ARTICLE_CHARACTERS = 200_000


class Article(Struct, frozen=True, kw_only=True):
    """One revision of a news article. Times are ISO 8601 and keep the publisher's offset.

    A `partial` one has only a teaser, or a text that is cut off.
    """

    id: str
    title: str = ""
    text: str = ""
    url: str | None = None
    source: str | None = None
    published: str | None = None
    updated: str | None = None
    partial: bool = False


class Timex(Struct, frozen=True, kw_only=True):
    """A time expression with its TIMEX3 type and value."""

    field: Field
    start: int
    end: int
    text: str
    type: TimexType
    value: str


class Passage(Struct, frozen=True, kw_only=True):
    """A sentence, or the part of an overlong one that surrounds an event."""

    field: Field
    start: int
    text: str
    sentence_number: int | None = None


class Referent(Struct, frozen=True, kw_only=True):
    """Something that an article names: its fullest name, and the other names used for it."""

    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()


class Participant(Struct, frozen=True, kw_only=True):
    """An event's agent or patient, or the owner of the shares or profits that are its subject.

    `name` is that of a Referent, or null for a plain phrase.
    """

    role: Role
    text: str
    name: str | None = None


class Signature(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the clustering methods compare. Its content is no part of the public interface."""

    lemma: str
    words: tuple[str, ...] = ()
    vector: bytes = b""


class Instance(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """TimeML's attributes of an event. `simultaneous` indexes the Annotation's events."""

    pos: str
    tense: str
    aspect: str
    simultaneous: int | None = None


class AnnotatedEvent(Struct, frozen=True, kw_only=True):
    """An event as one article tells it. `passage` and `timex` index the Annotation's lists.

    A `minor` event is one by TimeML's rules, but too slight for a timeline.
    """

    field: Field
    start: int
    end: int
    text: str
    date: str | None
    date_basis: DateBasis
    status: Status
    category: Category
    participants: tuple[Participant, ...]
    summary: str
    salience: float
    minor: bool = False
    passage: int
    timex: int | None = None
    instance: Instance | None = None
    signature: Signature


class Annotation(Struct, frozen=True, kw_only=True):
    """All that later stages need of an article. `sketch` tells syndicated copies apart."""

    article: str
    title: str = ""
    url: str | None = None
    source: str | None = None
    published: str | None = None
    sketch: bytes = b""
    passages: tuple[Passage, ...] = ()
    referents: tuple[Referent, ...] = ()
    timexes: tuple[Timex, ...] = ()
    events: tuple[AnnotatedEvent, ...] = ()


class Entity(Struct, frozen=True, kw_only=True):
    """The subject of a timeline."""

    id: str
    name: str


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


class Event(Struct, frozen=True, kw_only=True):
    """Something that happened, with the first few of the mentions that tell of it."""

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


class Timeline(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entity's events by date, the undated last. Only the service gives a `cursor`."""

    entity: Entity
    events: tuple[Event, ...]
    cursor: str | None = None


class Update(Struct, frozen=True, kw_only=True):
    """One change to a timeline: apply `removes`, then `upserts`."""

    schema: int = 1
    entity: str
    cursor: str
    previous: str | None
    upserts: tuple[Event, ...]
    removes: tuple[str, ...]
    replaced: dict[str, str]

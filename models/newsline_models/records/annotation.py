"""What an annotator finds in one article."""

from __future__ import annotations

from typing import Literal, get_args

from msgspec import Struct

Field = Literal["title", "text"]
TextOffset = tuple[Field, int]  # where a word starts
TimexType = Literal["DATE", "TIME", "DURATION", "SET"]
DateBasis = Literal["stated", "inferred"]
Status = Literal["happened", "planned", "possible", "negated"]
Role = Literal["agent", "patient", "owner"]
Category = Literal["occurrence", "speech", "cognitive", "grammatical"]
Kind = Literal["person", "organisation", "product", "index", "place", "other"]
EventType = Literal[
    "deal", "funding", "results", "market", "product", "partnership", "leadership", "workforce",
    "operations", "legal", "regulation", "incident", "bankruptcy", "statement", "other",
    "election", "policy", "diplomacy", "conflict", "life",
]  # fmt: skip
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
MAIN_SALIENCE = 0.7  # an event with at least this salience is a main event
CERTAINTY: dict[Status, int] = {"negated": 0, "possible": 1, "planned": 2, "happened": 3}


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
    tickers: tuple[str, ...] = ()


class Participant(Struct, frozen=True, kw_only=True):
    """An event's agent or patient, or the owner of the shares or the post that it concerns.

    `name` is that of a Referent, or null for a plain phrase. `weight` is 1 if the event is about
    this participant, and nearer 0 for one that is only named in passing. It is `implied` if the
    news is about it although the clause's grammar does not make it a participant.
    """

    role: Role
    text: str
    name: str | None = None
    weight: float = 1.0
    implied: bool = False


class Amount(Struct, frozen=True, kw_only=True):
    """A sum or a count. `unit` is a currency's ISO 4217 code, "%", or the thing counted."""

    text: str
    value: float
    unit: str


class Signature(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a matcher compares. Its content is no part of the public interface."""

    lemma: str
    words: tuple[str, ...] = ()
    vector: bytes = b""
    meaning: bytes = b""
    keywords: tuple[str, ...] = ()
    clarity: float = 0.0
    impact: float = 0.0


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
    date_basis: DateBasis = "inferred"
    status: Status = "happened"
    category: Category = "occurrence"
    participants: tuple[Participant, ...]
    summary: str
    salience: float = 0.5
    minor: bool = False
    passage: int = 0
    timex: int | None = None
    instance: Instance | None = None
    signature: Signature = Signature(lemma="")
    type: EventType = "other"
    amounts: tuple[Amount, ...] = ()


class Annotation(Struct, frozen=True, kw_only=True):
    """All that later stages need of an article.

    `annotator` is the version of the annotator that made it, and is empty in storage format 1.
    `sketch` is a short hash of the text, by which syndicated copies are recognised.
    """

    article: str
    annotator: str = ""
    title: str = ""
    url: str | None = None
    source: str | None = None
    published: str | None = None
    sketch: bytes = b""
    passages: tuple[Passage, ...] = ()
    referents: tuple[Referent, ...] = ()
    timexes: tuple[Timex, ...] = ()
    events: tuple[AnnotatedEvent, ...] = ()


def demoted(salience: float) -> float:
    """Shrinks a main event's salience to that of a lesser one. Their order stays."""
    return round(salience * (MAIN_SALIENCE - 0.01), 4) if salience >= MAIN_SALIENCE else salience

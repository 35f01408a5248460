"""What one article says about one entity: the unit that is attached to a timeline."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from newsline_models.records.annotation import (
    Amount,
    Category,
    DateBasis,
    EventType,
    Field,
    Role,
    Signature,
    Status,
)
from newsline_models.records.edits import Edit
from newsline_models.records.timeline import Entity, Party
from newsline_models.records.times import local_day

UNDATED_BUCKET = "undated:"
PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")
KEY_END = re.compile(r"#\d+@")  # a mention's own key is its lemma, "#" and a number


class EventMention(Struct, frozen=True, kw_only=True):
    """An event mention with all that clustering needs.

    `key` names it within its article, and survives edits that only shift the text. The mentions of
    an article that have the same `wording` and date belong in one row.
    """

    key: str
    field: Field
    start: int
    trigger: str
    sentence: str
    offset: int
    date: str | None
    date_basis: DateBasis
    date_text: str | None
    status: Status
    category: Category
    role: Role
    summary: str
    salience: float
    signature: Signature
    sentence_number: int | None = None
    wording: str = ""
    implied: bool = False
    type: EventType = "other"
    parties: tuple[Party, ...] = ()
    amounts: tuple[Amount, ...] = ()
    edits: tuple[Edit, ...] = ()


class ArticleMentions(Struct, frozen=True, kw_only=True):
    """An article's event mentions that concern one entity: all of them, or those of one bucket."""

    entity: Entity
    article: str
    title: str
    url: str | None
    source: str | None
    published: str | None
    sketch: bytes
    mentions: tuple[EventMention, ...] = msgspec.field(name="claims")

    def sourced(self) -> list[SourcedMention]:
        return [SourcedMention(self, mention) for mention in self.mentions]

    def by_bucket(self) -> dict[str, ArticleMentions]:
        """Splits the mentions by date: the temporal clusters of Navarro-Colorado and Saquete.

        Undated mentions go by publication day, or else by article, so no bucket grows for ever.
        """
        undated = f"{UNDATED_BUCKET}{local_day(self.published) or self.article}"
        buckets = defaultdict(list)
        for mention in self.mentions:
            buckets[mention.date or undated].append(mention)
        return {bucket: replace(self, mentions=tuple(own)) for bucket, own in buckets.items()}


class SourcedMention(NamedTuple):
    """An event mention together with the article that it is in."""

    report: ArticleMentions
    mention: EventMention

    @property
    def key(self) -> str:
        """Names the mention within its entity's timeline."""
        return f"{self.mention.key}@{self.report.article}"


def article_of(key: str) -> str:
    """The article in a SourcedMention's key."""
    return KEY_END.split(key, maxsplit=1)[1]


def period_of(bucket: str) -> str | None:
    """The date of a bucket's events or, for undated ones, the day of publication."""
    period = bucket.removeprefix(UNDATED_BUCKET)
    is_id = period != bucket and len(period) != len("YYYY-MM-DD")
    return period if PERIOD.fullmatch(period) and not is_id else None

"""The compact form of what an article says of an entity on one date."""

from __future__ import annotations

from msgspec import Struct

from newsline.formats.compact.differences import Differences, corrected, differences
from newsline_models.records import (
    Amount,
    ArticleMentions,
    Category,
    DateBasis,
    Entity,
    EventMention,
    EventType,
    Field,
    Kind,
    Party,
    Role,
    Signature,
    Status,
)

SALIENCE_STEPS, SCORE_STEPS = 10_000, 100
LARGEST_SCORE = 1e6


class CompactMention(Struct, array_like=True, kw_only=True, gc=False):
    """Fields that tend to repeat together are neighbours, so that they compress as one."""

    field: Field
    sentence_number: int | None
    sentence_start: int
    sentence: str
    summary: str
    offset: int
    length: int
    number: int
    salience: int
    clarity: int
    impact: int
    vector: bytes
    meaning: bytes
    keywords: tuple[str, ...]
    other_lemma: str | None  # None if it is the trigger
    other_wording: str | None  # None if it is the key
    named: tuple[tuple[str, Role, str | None], ...]
    counted: tuple[tuple[str, float, str], ...]
    words: tuple[str, ...] | None  # None for only the lemma
    type: EventType
    role: Role
    category: Category
    status: Status
    implied: bool
    differences: Differences = {}
    date_basis: DateBasis
    date_text: str | None

    @property
    def trigger(self) -> str:
        return self.sentence[self.offset : self.offset + self.length]

    @property
    def lemma(self) -> str:
        return self.trigger if self.other_lemma is None else self.other_lemma

    @property
    def key(self) -> str:
        return f"{self.lemma}#{self.number}"

    @property
    def parties(self) -> tuple[Party, ...]:
        return tuple([Party(id=_id(name, id_), name=name, role=r) for name, r, id_ in self.named])

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return tuple([Amount(text=text, value=v, unit=unit) for text, v, unit in self.counted])


class CompactReport(Struct, array_like=True, kw_only=True, gc=False):
    name: str
    other_id: str | None  # None if the name gives it
    kind: Kind
    aliases: tuple[str, ...]
    tickers: tuple[str, ...]
    source: str | None
    url: str | None
    published: str | None
    article: str
    title: str
    sketch: bytes
    mentions: list[CompactMention]

    @property
    def id(self) -> str:
        return _id(self.name, self.other_id)


def compact_report(report: ArticleMentions, bucket: str) -> CompactReport:
    return CompactReport(
        name=report.entity.name,
        other_id=_other_id(report.entity),
        kind=report.entity.kind,
        aliases=report.entity.aliases,
        tickers=report.entity.tickers,
        source=report.source,
        url=report.url,
        published=report.published,
        article=report.article,
        title=report.title,
        sketch=report.sketch,
        mentions=[_compact(one, bucket) for one in report.mentions],
    )


def full_report(one: CompactReport, bucket: str) -> ArticleMentions:
    return ArticleMentions(
        entity=Entity(
            id=one.id, name=one.name, kind=one.kind, aliases=one.aliases, tickers=one.tickers
        ),
        article=one.article,
        title=one.title,
        url=one.url,
        source=one.source,
        published=one.published,
        sketch=one.sketch,
        mentions=tuple([corrected(_guess(m, bucket), m.differences) for m in one.mentions]),
    )


def in_steps(score: float, steps: int) -> int:
    """A small whole number takes at most three bytes, and a float nine."""
    return round(score * steps) if abs(score) < LARGEST_SCORE else 0


def date_of(bucket: str) -> str | None:
    return None if bucket.startswith("undated:") else bucket


def _compact(one: EventMention, bucket: str) -> CompactMention:
    signature, number = one.signature, one.key.rpartition("#")[2][:9]
    compact = CompactMention(
        field=one.field,
        sentence_number=one.sentence_number,
        sentence_start=one.start - one.offset,
        sentence=one.sentence,
        summary=one.summary,
        offset=one.offset,
        length=len(one.trigger),
        number=int(number) if number.isdecimal() else 0,
        salience=in_steps(one.salience, SALIENCE_STEPS),
        clarity=in_steps(signature.clarity, SCORE_STEPS),
        impact=in_steps(signature.impact, SCORE_STEPS),
        vector=signature.vector,
        meaning=signature.meaning,
        keywords=signature.keywords,
        other_lemma=None if signature.lemma == one.trigger else signature.lemma,
        other_wording=None if one.wording == one.key else one.wording,
        named=tuple([(party.name, party.role, _other_id(party)) for party in one.parties]),
        counted=tuple([(amount.text, amount.value, amount.unit) for amount in one.amounts]),
        words=None if signature.words == (signature.lemma,) else signature.words,
        type=one.type,
        role=one.role,
        category=one.category,
        status=one.status,
        implied=one.implied,
        date_basis=one.date_basis,
        date_text=one.date_text,
    )
    compact.differences = differences(one, _guess(compact, bucket))
    return compact


def _guess(one: CompactMention, bucket: str) -> EventMention:
    lemma, key = one.lemma, one.key
    return EventMention(
        key=key,
        field=one.field,
        start=one.sentence_start + one.offset,
        trigger=one.trigger,
        sentence=one.sentence,
        offset=one.offset,
        date=date_of(bucket),
        date_basis=one.date_basis,
        date_text=one.date_text,
        status=one.status,
        category=one.category,
        role=one.role,
        summary=one.summary,
        salience=one.salience / SALIENCE_STEPS,
        signature=Signature(
            lemma=lemma,
            words=(lemma,) if one.words is None else one.words,
            vector=one.vector,
            meaning=one.meaning,
            keywords=one.keywords,
            clarity=one.clarity / SCORE_STEPS,
            impact=one.impact / SCORE_STEPS,
        ),
        sentence_number=one.sentence_number,
        wording=key if one.other_wording is None else one.other_wording,
        implied=one.implied,
        type=one.type,
        parties=one.parties,
        amounts=one.amounts,
    )


def _id(name: str, other: str | None = None) -> str:
    """Changes only ASCII letters, because Unicode's tables differ between versions of Python."""
    return name.encode().lower().replace(b" ", b"-").decode() if other is None else other


def _other_id(named: Entity | Party) -> str | None:
    return None if named.id == _id(named.name) else named.id

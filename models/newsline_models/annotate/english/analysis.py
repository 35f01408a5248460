"""What every method starts from: an article's parse, time expressions, references and triggers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TypeVar

from newsline_models.annotate.english.encoder.outputs import Relation
from newsline_models.annotate.english.encoder.reading import Reading
from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.records import EventType, Role, Status

T = TypeVar("T")
Argument = tuple[Role, Word]


@dataclass(frozen=True)
class Analysis:
    """`in_timex` holds the indexes of the words in time expressions.

    `is_marked` is true if the triggers came with the input, as in SemEval's Track B. `reading` is
    empty for a method that does not use the encoder. With `named_only`, an event that can be on no
    named entity's timeline may be left with nothing but its trigger.
    """

    document: Document
    published: date | None
    expressions: list[TimeExpression]
    in_timex: frozenset[int]
    references: References
    triggers: list[Word]
    is_marked: bool
    reading: Reading = field(default_factory=Reading)
    named_only: bool = False

    def linked_dates(self, trigger: Word) -> Mapping[str, float]:
        """Returns, for each date near an event, the encoder's log odds that it is the event's."""
        return self._linked[trigger]

    def party_odds(self, trigger: Word, role: Relation) -> Mapping[Chain, float]:
        """Returns the encoder's log odds that each nearby entity is the event's actor or target."""
        return self._parties[role][trigger]

    def has_name(self, arguments: Iterable[Argument]) -> bool:
        return any(self.references.chains_of(head) for _, head in arguments)

    @cached_property
    def _linked(self) -> _BestOdds[str]:
        dated = {time.last: [time.date] for time in self.expressions if time.date is not None}
        return _BestOdds(self, "time", dated)

    @cached_property
    def _parties(self) -> dict[Relation, _BestOdds[Chain]]:
        named: dict[Word, list[Chain]] = {}
        for chain in self.references.chains:
            for span in chain.spans:
                named.setdefault(span.head, []).append(chain)
        return {role: _BestOdds(self, role, named) for role in ("actor", "target")}


class _BestOdds(dict[Word, dict[T, float]]):
    """Has, for any trigger that is looked up, the highest log odds of the words for each thing."""

    def __init__(
        self, analysis: Analysis, relation: Relation, meanings: Mapping[Word, list[T]]
    ) -> None:
        self._meanings = meanings
        self._related = analysis.reading.related(relation, analysis.triggers, meanings)

    def __missing__(self, trigger: Word) -> dict[T, float]:
        best: dict[T, float] = {}
        for word, odds in zip(*self._related.get(trigger, ((), ())), strict=True):
            for meaning in self._meanings[word]:
                if meaning not in best or odds > best[meaning]:
                    best[meaning] = odds
        self[trigger] = best
        return best


@dataclass(frozen=True)
class Dating:
    """An event's date. `expression` is set only if the date is stated rather than inferred.

    `is_vague` is true if it has a time that gives no date, such as "long ago".
    """

    date: str | None
    expression: TimeExpression | None = None
    is_vague: bool = False


@dataclass(frozen=True)
class Appraisal:
    """How much an event matters, and what it is.

    `weights` says how far the event is about each participant; the default is 1. The triggers of
    one news event share their `meaning`, which is the encoder's vector for it. `impact` runs from 0
    for routine news to 3 for a turning point, such as a conviction or a bankruptcy.
    """

    status: Status
    salience: float
    type: EventType = "other"
    weights: Mapping[Chain, float] = field(default_factory=dict)
    meaning: bytes = b""
    impact: float = 0.0


@dataclass(frozen=True)
class Anchors:
    """What a method decides for every trigger: who takes part, when, and whether it is minor."""

    arguments: Mapping[Word, Sequence[Argument]]
    dates: Mapping[Word, Dating]
    minor: Set[Word] = frozenset()
    implied: Mapping[Word, Sequence[Argument]] = field(default_factory=dict)  # see Participant
    appraisals: Mapping[Word, Appraisal] = field(default_factory=dict)

"""What every method starts from: an article's parse, time expressions, references and triggers."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date

from newsline_models.dates import local_day
from newsline_models.entities.coreference import References
from newsline_models.events.triggers import find_triggers
from newsline_models.parsing.document import Document, Word
from newsline_models.records import Field, Role
from newsline_models.timex import TimeExpression, find_time_expressions

Argument = tuple[Role, Word]
Place = tuple[Field, int]
FILING_DAYS = 3


@dataclass(frozen=True)
class Analysis:
    """`in_timex` holds the indexes of the words in time expressions.

    `is_marked` says that the triggers came with the input, as in SemEval's Track B.
    """

    document: Document
    published: date | None
    expressions: list[TimeExpression]
    in_timex: frozenset[int]
    references: References
    triggers: list[Word]
    is_marked: bool


@dataclass(frozen=True)
class Dating:
    """An event's date. `expression` is set only where it is the event's own."""

    date: str | None
    expression: TimeExpression | None = None


@dataclass(frozen=True)
class Anchors:
    """What a method decides for every trigger: who takes part, when, and whether it is minor."""

    arguments: Mapping[Word, Sequence[Argument]]
    dates: Mapping[Word, Dating]
    minor: Set[Word] = frozenset()
    retells: Mapping[Word, Word] = field(default_factory=dict)  # "the deal" points back to "signed"


def analyse(
    document: Document, published: str | None, marked: Collection[Place] | None = None
) -> Analysis:
    """`marked` gives the places of the triggers, instead of having them found."""
    day = local_day(published)
    expressions = find_time_expressions(document, day)
    if (filed := _filing_day(expressions, day)) != day:
        day, expressions = filed, find_time_expressions(document, filed)
    in_timex = frozenset(i for e in expressions for i in range(e.first.index, e.last.index + 1))
    references = References(document, in_timex)
    if marked is None:
        found = find_triggers(document)
        triggers = [
            word
            for word in found
            if not (word.index in in_timex or word.sentence.is_dateline or references.is_name(word))
        ]
    else:
        triggers = [w for w in document.words if (w.sentence.field, w.start) in marked]
    return Analysis(document, day, expressions, in_timex, references, triggers, marked is not None)


def _filing_day(expressions: list[TimeExpression], published: date | None) -> date | None:
    """A dateline's day is the writer's "today", and may be a little before publication."""
    for expression in expressions:
        if expression.first.sentence.is_dateline and len(expression.date or "") == len(
            "YYYY-MM-DD"
        ):
            filed = date.fromisoformat(expression.date or "")
            if published is None or abs((published - filed).days) <= FILING_DAYS:
                return filed
    return published

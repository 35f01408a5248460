"""Finds the time expressions, entities and event triggers of a parsed article."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.encoder.reading import POSSIBLE, WANTED, read
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.triggers import find_triggers
from newsline_models.annotate.english.news.happenings import LIKELY_NEWS, news_chance
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.timex import TimeExpression, find_time_expressions
from newsline_models.records import TextOffset, local_day

DATELINE_DAYS = 3  # a dateline further than this from the publication day is ignored


def analyse(
    document: Document, published: str | None, marked: Collection[TextOffset] | None = None
) -> Analysis:
    """If `marked` is given, the words at those offsets are the triggers and none are detected."""
    day = local_day(published)
    expressions = find_time_expressions(document, day)
    if (written := _dateline_day(expressions, day)) != day:
        day, expressions = written, find_time_expressions(document, written)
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


def analyse_with_encoder(
    document: Document, published: str | None, marked: Collection[TextOffset] | None = None
) -> Analysis:
    """Also runs the encoder, and adds the triggers of any news that the detector has missed."""
    analysis = analyse(document, published, marked)
    interest = interest_of(analysis)
    reading = read(document, interest)
    possible = (word for word, level in interest.items() if level == POSSIBLE)
    missed = [word for word in possible if news_chance(word, reading) > LIKELY_NEWS]
    triggers = sorted([*analysis.triggers, *missed], key=lambda word: word.index)
    return replace(analysis, triggers=triggers, reading=reading)


def interest_of(analysis: Analysis) -> dict[Word, int]:
    """Says which words the encoder must judge, and which others it may find to be triggers."""
    references = analysis.references
    possible = [
        word
        for word in ([] if analysis.is_marked else analysis.document.words)
        if word.text[0].isalpha()
        and not (word.index in analysis.in_timex or references.is_name(word))
    ]
    names = [span.head for chain in references.chains for span in chain.spans]
    times = [time.last for time in analysis.expressions if time.date is not None]
    wanted = dict.fromkeys([*analysis.triggers, *names, *times], WANTED)
    return dict.fromkeys(possible, POSSIBLE) | wanted


def _dateline_day(expressions: list[TimeExpression], published: date | None) -> date | None:
    """Returns the writer's "today": the dateline's day if usable, else the publication day."""
    for expression in expressions:
        if expression.first.sentence.is_dateline and len(expression.date or "") == len(
            "YYYY-MM-DD"
        ):
            written = date.fromisoformat(expression.date or "")
            if published is None or abs((published - written).days) <= DATELINE_DAYS:
                return written
    return published

"""Assembles everything that was found in an article into an Annotation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate

from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument
from newsline_models.annotate.english.events.category import category_of
from newsline_models.annotate.english.events.salience import salience_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.events.summary import Summariser
from newsline_models.annotate.english.instances import event_instances
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.records import (
    AnnotatedEvent,
    Annotation,
    Article,
    Participant,
    Passage,
    Signature,
    Timex,
)

PASSAGE_WORDS = 120  # a longer sentence is split into passages, to limit a record's size


SignatureOf = Callable[[Word, Sequence[Argument], Analysis], Signature]


def assemble(
    article: Article, analysis: Analysis, anchors: Anchors, signature_of: SignatureOf
) -> Annotation:
    document = analysis.document
    summariser = Summariser(document, analysis.references, analysis.in_timex)
    numbers = {expression: number for number, expression in enumerate(analysis.expressions)}
    lead = next((s.index for s in document.sentences if s.field == "text"), 0)
    passages: dict[Passage, int] = {}
    numbering = _sentence_numbers(document)
    triggers = set(analysis.triggers)
    instances = event_instances(analysis, anchors)
    events = []
    for word in analysis.triggers:
        dating, arguments, status = anchors.dates[word], anchors.arguments[word], status_of(word)
        is_stated = dating.expression is not None
        event = AnnotatedEvent(
            field=word.sentence.field,
            start=word.start,
            end=word.end,
            text=document.quote(word, word),
            date=dating.date,
            date_basis="stated" if is_stated else "inferred",
            status=status,
            category=category_of(word, triggers),
            participants=_participants(arguments, analysis, summariser),
            summary=summariser.summary(anchors.repeats.get(word, word)),
            salience=salience_of(
                word, status, in_lead=word.sentence.index <= lead, is_stated=is_stated
            ),
            minor=word in anchors.minor,
            passage=passages.setdefault(_passage(word, document, numbering), len(passages)),
            timex=None if dating.expression is None else numbers[dating.expression],
            instance=instances[word],
            signature=(
                signature_of(word, arguments, analysis)
                if arguments and word not in anchors.minor
                else Signature(lemma=phrasal_lemma(word))  # it will not reach a timeline
            ),
        )
        events.append(event)
    return Annotation(
        article=article.id,
        passages=tuple(passages),
        referents=tuple(chain.referent() for chain in analysis.references.chains),
        timexes=tuple(_timex(expression, document) for expression in analysis.expressions),
        events=tuple(events),
    )


def _participants(
    arguments: Sequence[Argument], analysis: Analysis, summariser: Summariser
) -> tuple[Participant, ...]:
    references = analysis.references
    participants = []
    for role, head in arguments:
        names: list[str | None] = [chain.name for chain in references.chains_of(head)]
        text = summariser.phrase(references.phrase_of(head))
        participants += [Participant(role=role, text=text, name=name) for name in names or [None]]
    return tuple(dict.fromkeys(participants))


def _sentence_numbers(document: Document) -> list[int]:
    """Numbers sentences as SemEval-2015 Task 4 does: the title is 0 and the dateline is 1."""
    counts = accumulate(s.field == "text" and not s.is_dateline for s in document.sentences)
    return [
        0 if s.field == "title" else n + 1 for s, n in zip(document.sentences, counts, strict=True)
    ]


def _passage(word: Word, document: Document, numbering: Sequence[int]) -> Passage:
    words = word.sentence.words
    start = (word.index - words[0].index) // PASSAGE_WORDS * PASSAGE_WORDS
    first, last = words[start], words[min(start + PASSAGE_WORDS, len(words)) - 1]
    return Passage(
        field=word.sentence.field,
        start=first.start,
        text=document.quote(first, last),
        sentence_number=numbering[word.sentence.index],
    )


def _timex(expression: TimeExpression, document: Document) -> Timex:
    return Timex(
        field=expression.first.sentence.field,
        start=expression.first.start,
        end=expression.last.end,
        text=document.quote(expression.first, expression.last),
        type=expression.type,
        value=expression.value,
    )

"""Assembles everything that was found in an article into an Annotation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

from msgspec.structs import replace

from newsline_models.annotate.english.analysis import Analysis, Anchors, Appraisal, Argument
from newsline_models.annotate.english.events.amounts import amounts_in
from newsline_models.annotate.english.events.category import category_of
from newsline_models.annotate.english.events.summary import Summariser
from newsline_models.annotate.english.instances import event_instances
from newsline_models.annotate.english.news.clarity import clarity_of
from newsline_models.annotate.english.news.keywords import keywords_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.records import (
    MAIN_SALIENCE,
    Amount,
    AnnotatedEvent,
    Annotation,
    Article,
    Participant,
    Passage,
    Signature,
    Timex,
    demoted,
)

PASSAGE_WORDS = 120  # a longer sentence is split into passages, to limit a record's size


SignatureOf = Callable[[Word, Sequence[Argument], Analysis], Signature]


def assemble(
    article: Article, analysis: Analysis, anchors: Anchors, signature_of: SignatureOf
) -> Annotation:
    document = analysis.document
    summariser = Summariser(document, analysis.references, analysis.in_timex)
    numbers = {expression: number for number, expression in enumerate(analysis.expressions)}
    passages: dict[Word, int] = {}  # by their first words
    triggers = set(analysis.triggers)
    instances = {} if analysis.named_only else event_instances(analysis, anchors)
    amounts_of = cache(lambda clause: amounts_in(clause, document, analysis.in_timex))
    events = []
    for word in analysis.triggers:
        dating, arguments = anchors.dates[word], anchors.arguments[word]
        appraisal, implied = anchors.appraisals[word], anchors.implied.get(word, ())
        signature = Signature(lemma=phrasal_lemma(word))
        amounts: tuple[Amount, ...] = ()
        is_wanted = not analysis.named_only or (
            word not in anchors.minor and analysis.has_name([*arguments, *implied])
        )
        participants = (
            _participants(arguments, implied, appraisal, analysis, summariser) if is_wanted else ()
        )
        if participants and word not in anchors.minor:  # otherwise it will not reach a timeline
            signature, clause = signature_of(word, arguments, analysis), summariser.words(word)
            amounts = amounts_of(tuple(clause))
            if appraisal.meaning:
                keywords = keywords_of(word, clause, analysis)
                signature = replace(
                    signature,
                    meaning=appraisal.meaning,
                    keywords=keywords,
                    clarity=clarity_of(word, analysis, anchors, summariser),
                    impact=appraisal.impact,
                )
        is_undated = dating.date is None and analysis.published is not None
        is_main = is_wanted and appraisal.salience >= MAIN_SALIENCE
        is_unclear = is_main and (is_undated or not summariser.reads_well(word))
        event = AnnotatedEvent(
            field=word.sentence.field,
            start=word.start,
            end=word.end,
            text=document.quote(word, word),
            date=dating.date,
            date_basis="inferred" if dating.expression is None else "stated",
            status=appraisal.status,
            category=category_of(word, triggers),
            participants=participants,
            summary=summariser.summary(word) if is_wanted else "",
            salience=demoted(appraisal.salience) if is_unclear else appraisal.salience,
            minor=word in anchors.minor,
            passage=passages.setdefault(_passage_start(word), len(passages)),
            timex=None if dating.expression is None else numbers[dating.expression],
            instance=instances.get(word),
            signature=signature,
            type=appraisal.type,
            amounts=amounts,
        )
        events.append(event)
    numbering = _sentence_numbers(document)
    return Annotation(
        article=article.id,
        passages=tuple(_passage(first, document, numbering) for first in passages),
        referents=tuple(chain.referent() for chain in analysis.references.chains),
        timexes=tuple(_timex(expression, document) for expression in analysis.expressions),
        events=tuple(events),
    )


def _participants(
    arguments: Sequence[Argument],
    implied: Sequence[Argument],
    appraisal: Appraisal,
    analysis: Analysis,
    summariser: Summariser,
) -> tuple[Participant, ...]:
    references = analysis.references
    participants = []
    for number, (role, head) in enumerate([*arguments, *implied]):
        text, is_implied = summariser.phrase(references.phrase_of(head)), number >= len(arguments)
        participants += [
            Participant(
                role=role,
                text=text,
                name=one.name,
                weight=appraisal.weights.get(one, 1.0),
                implied=is_implied,
            )
            for one in references.chains_of(head)
        ] or [Participant(role=role, text=text, implied=is_implied)]
    return tuple(dict.fromkeys(participants))


def _sentence_numbers(document: Document) -> list[int]:
    """Numbers sentences as SemEval-2015 Task 4 does: the title is 0 and the dateline is 1."""
    counts = accumulate(s.field == "text" and not s.is_dateline for s in document.sentences)
    return [
        0 if s.field == "title" else n + 1 for s, n in zip(document.sentences, counts, strict=True)
    ]


def _passage_start(word: Word) -> Word:
    words = word.sentence.words
    return words[(word.index - words[0].index) // PASSAGE_WORDS * PASSAGE_WORDS]


def _passage(first: Word, document: Document, numbering: Sequence[int]) -> Passage:
    last = first.neighbour(PASSAGE_WORDS - 1) or first.sentence.words[-1]
    return Passage(
        field=first.sentence.field,
        start=first.start,
        text=document.quote(first, last),
        sentence_number=numbering[first.sentence.index],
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

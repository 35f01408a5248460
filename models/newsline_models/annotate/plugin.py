"""Checks the output of a user's own annotator, and fills in what it may leave out."""

from __future__ import annotations

import re
from datetime import date

import msgspec
from msgspec.structs import replace

from newsline_models.annotate.protocol import Annotator, stamped
from newsline_models.records import (
    AnnotatedEvent,
    Annotation,
    Article,
    Passage,
    Referent,
    Signature,
)

DATE = re.compile(r"\d{4}(-\d\d){0,2}", re.ASCII)
SENTENCE_BREAK = re.compile(r"(?<=[a-z\d)%][.!?])\s+(?=[A-Z\"“])|\s*\n\s*")
PASSAGE_REACH = 500  # characters on each side of the trigger


class PluginAnnotator:
    """A faulty annotation raises here, where the message can name the article and the field."""

    def __init__(self, name: str, annotator: Annotator) -> None:
        self.version = f"{name}.{annotator.version}"
        self._annotator = annotator

    def load(self) -> None:
        if load := getattr(self._annotator, "load", None):  # a plug-in need not have it
            load()

    def annotate(self, article: Article) -> Annotation:
        encoded = msgspec.msgpack.encode(self._annotator.annotate(article))
        annotation = msgspec.msgpack.decode(encoded, type=Annotation)  # which checks the types
        for event in annotation.events:
            _check(event, annotation, article)
        if not annotation.passages:
            annotation = _with_passages(annotation, article)
        complete = replace(
            annotation,
            referents=_all_referents(annotation),
            events=tuple(map(_with_signature, annotation.events)),
        )
        return stamped(complete, article, self.version)


def _check(event: AnnotatedEvent, annotation: Annotation, article: Article) -> None:
    if not 0 <= event.start < event.end <= len(getattr(article, event.field)):
        fault = f"its `start` and `end` are not offsets into the {event.field}"
    elif event.date is not None and not _is_date(event.date):
        fault = f"its date {event.date!r} is not YYYY, YYYY-MM or YYYY-MM-DD"
    elif not 0 <= event.salience <= 1:
        fault = "its salience is not between 0 and 1"
    elif annotation.passages and event.passage not in range(len(annotation.passages)):
        fault = "its `passage` is not an index into `passages`"
    elif event.timex is not None and event.timex not in range(len(annotation.timexes)):
        fault = "its `timex` is not an index into `timexes`"
    else:
        return
    raise ValueError(f"the event {event.text!r} is faulty: {fault}")


def _is_date(text: str) -> bool:
    try:
        return bool(DATE.fullmatch(text) and date.fromisoformat(f"{text}-01-01"[:10]))
    except ValueError:
        return False


def _with_passages(annotation: Annotation, article: Article) -> Annotation:
    numbers: dict[Passage, int] = {}
    events = tuple(
        replace(event, passage=numbers.setdefault(_sentence_of(event, article), len(numbers)))
        for event in annotation.events
    )
    return replace(annotation, passages=tuple(numbers), events=events)


def _sentence_of(event: AnnotatedEvent, article: Article) -> Passage:
    text = getattr(article, event.field)
    start, end = max(event.start - PASSAGE_REACH, 0), event.end + PASSAGE_REACH
    for gap in SENTENCE_BREAK.finditer(text, start, end):
        if gap.end() <= event.start:
            start = gap.end()
        elif gap.start() >= event.end:
            end = gap.start()
            break
    return Passage(field=event.field, start=start, text=text[start:end])


def _all_referents(annotation: Annotation) -> tuple[Referent, ...]:
    referents = {referent.name: referent for referent in annotation.referents}
    for event in annotation.events:
        for name in (one.name for one in event.participants if one.name is not None):
            referents.setdefault(name, Referent(name=name, kind="other"))
    return tuple(referents.values())


def _with_signature(event: AnnotatedEvent) -> AnnotatedEvent:
    if event.signature.lemma:
        return event
    return replace(event, signature=Signature(lemma=event.text.lower()))

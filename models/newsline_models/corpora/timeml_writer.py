"""Writes an annotation as TimeML, in the TempEval-3 form (Navarro-Colorado and Saquete, 3.1.1)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from newsline_models.lexicon.verbs import ASPECTUAL, STATIVE
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import AnnotatedEvent, Annotation, Article, Field, Instance, local_day

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# These are escaped: an XML parser would change or drop a bare carriage return, and a terminal would
# interpret the others as commands.
CONTROLS = re.compile("[\r\x7f-\x9f]")
STARTING_POINT = re.compile(r"\b(?:since|from)\s+$", re.IGNORECASE)
CREATION_TIME = "t0"
CLASS_OF_CATEGORY = {"speech": "REPORTING", "cognitive": "I_STATE", "grammatical": "I_ACTION"}
CLASS_OF_VERB = {
    **dict.fromkeys(STATIVE, "STATE"),
    **dict.fromkeys(ASPECTUAL, "ASPECTUAL"),
    **dict.fromkeys(wordset("glimpse hear observe overhear see view watch witness"), "PERCEPTION"),
    **dict.fromkeys(wordset("believe expect fear hope know need think want wish"), "I_STATE"),
    **dict.fromkeys(wordset("agree ask decide offer promise propose refuse urge vow"), "I_ACTION"),
}
UNKNOWN_INSTANCE = Instance(pos="OTHER", tense="NONE", aspect="NONE")


class _Span(NamedTuple):
    field: Field
    start: int
    end: int
    tag: str
    attributes: dict[str, str]


def write_timeml(article: Article, annotation: Annotation) -> str:
    """Characters that XML forbids become spaces, so the annotation's offsets stay valid."""
    events = _events_outside_timexes(annotation)
    spans = [
        _Span(t.field, t.start, t.end, "TIMEX3", {"tid": f"t{n}", "type": t.type, "value": t.value})
        for n, t in enumerate(annotation.timexes, start=1)
    ]
    spans += [
        _Span(e.field, e.start, e.end, "EVENT", {"eid": f"e{n}", "class": _event_class(e)})
        for n, e in events.items()
    ]
    links = [*_time_links(article, annotation, events), *_simultaneous_links(events)]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<TimeML>",
        f"<DOCID>{_text(article.id)}</DOCID>",
        f"<DCT>{_creation_time(article.published)}</DCT>",
        f"<TITLE>{_marked(article.title, [s for s in spans if s.field == 'title'])}</TITLE>",
        f"<TEXT>{_marked(article.text, [s for s in spans if s.field == 'text'])}</TEXT>",
        *(_element("MAKEINSTANCE", _instance(n, event)) for n, event in events.items()),
        *(_element("TLINK", {"lid": f"l{n}", **link}) for n, link in enumerate(links, start=1)),
        "</TimeML>",
    ]
    return "\n".join(lines) + "\n"


def _events_outside_timexes(annotation: Annotation) -> dict[int, AnnotatedEvent]:
    """Returns the events numbered from 1, omitting any inside a TIMEX3, which TimeML forbids."""
    taken = {(t.field, offset) for t in annotation.timexes for offset in range(t.start, t.end)}
    numbered = enumerate(annotation.events, start=1)
    return {n: event for n, event in numbered if (event.field, event.start) not in taken}


def _event_class(event: AnnotatedEvent) -> str:
    pos = (event.instance or UNKNOWN_INSTANCE).pos
    if pos == "VERB" and event.signature.lemma in CLASS_OF_VERB:
        return CLASS_OF_VERB[event.signature.lemma]
    return "STATE" if pos == "ADJECTIVE" else CLASS_OF_CATEGORY.get(event.category, "OCCURRENCE")


def _instance(number: int, event: AnnotatedEvent) -> dict[str, str]:
    instance = event.instance or UNKNOWN_INSTANCE
    return {
        "eventID": f"e{number}",
        "eiid": f"ei{number}",
        "tense": instance.tense,
        "aspect": instance.aspect,
        "polarity": "NEG" if event.status == "negated" else "POS",
        "pos": instance.pos,
    }


def _time_links(
    article: Article, annotation: Annotation, events: Mapping[int, AnnotatedEvent]
) -> Iterator[dict[str, str]]:
    """Links each dated event to its own time expression, or else to one with the same date.

    If there is neither, the event is linked as BEFORE or AFTER the creation time.
    """
    numbered = reversed(list(enumerate(annotation.timexes, start=1)))
    by_date = {timex.value: f"t{n}" for n, timex in numbered if timex.type == "DATE"}
    created = day.isoformat() if (day := local_day(article.published)) else None
    if created is not None:
        by_date[created] = CREATION_TIME
    for number, event in events.items():
        if event.timex is not None:
            timex = annotation.timexes[event.timex]
            source = article.title if timex.field == "title" else article.text
            begins = STARTING_POINT.search(source, max(0, timex.start - 10), timex.start)
            relation, time = "BEGUN_BY" if begins else "IS_INCLUDED", f"t{event.timex + 1}"
        elif event.date in by_date:
            relation, time = "IS_INCLUDED", by_date[event.date]
        elif event.date and created and not created.startswith(event.date):
            relation = "BEFORE" if event.date < created else "AFTER"
            time = CREATION_TIME
        else:
            continue
        yield {"relType": relation, "eventInstanceID": f"ei{number}", "relatedToTime": time}


def _simultaneous_links(events: Mapping[int, AnnotatedEvent]) -> Iterator[dict[str, str]]:
    for number, event in events.items():
        partner = (event.instance or UNKNOWN_INSTANCE).simultaneous
        if partner is not None and partner + 1 in events:
            yield {
                "relType": "SIMULTANEOUS",
                "eventInstanceID": f"ei{number}",
                "relatedToEventInstance": f"ei{partner + 1}",
            }


def _creation_time(published: str | None) -> str:
    """Uses the publisher's local day, not the time, because the linked events have only dates."""
    day = local_day(published)
    value = day.isoformat() if day else "XXXX-XX-XX"
    attributes = {"tid": CREATION_TIME, "type": "DATE", "value": value}
    return _element("TIMEX3", {**attributes, "functionInDocument": "CREATION_TIME"}, value)


def _marked(source: str, spans: list[_Span]) -> str:
    pieces, written = [], 0
    for span in sorted(spans, key=lambda span: span.start):
        pieces.append(_text(source[written : span.start]))
        pieces.append(_element(span.tag, span.attributes, source[span.start : span.end]))
        written = span.end
    return "".join(pieces) + _text(source[written:])


def _element(tag: str, attributes: Mapping[str, str], content: str = "") -> str:
    opening = " ".join([tag, *(f"{name}={quoteattr(value)}" for name, value in attributes.items())])
    return f"<{opening}>{_text(content)}</{tag}>" if content else f"<{opening}/>"


def _text(characters: str) -> str:
    return CONTROLS.sub(lambda found: f"&#{ord(found[0])};", escape(NOT_XML.sub(" ", characters)))

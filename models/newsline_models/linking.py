"""The link stage: from an article's participants to entities."""

from __future__ import annotations

from collections import Counter, defaultdict

from newsline_models.coverage import Claim, Coverage
from newsline_models.entities.names import entity_id
from newsline_models.records import AnnotatedEvent, Annotation, Entity
from newsline_models.watchlist import Watch, Watchlist

__all__ = ["Watch", "Watchlist", "link"]

NOTHING_WATCHED = Watchlist()


def link(annotation: Annotation, watchlist: Watchlist = NOTHING_WATCHED) -> list[Coverage]:
    """What the article says about each entity that takes part in one of its events."""
    named = {
        referent.name: watchlist.for_referent(referent, annotation.referents)
        or [Entity(id=entity_id(referent.name), name=referent.name)]
        for referent in annotation.referents
    }
    entities: dict[str, Entity] = {}
    claims: dict[str, list[Claim]] = defaultdict(list)
    occurrences: Counter[str] = Counter()
    for event in annotation.events:
        lemma = event.signature.lemma
        occurrences[lemma] += 1
        involved = {
            entity.id: entity
            for participant in event.participants
            for entity in (
                named[participant.name]
                if participant.name
                else watchlist.for_phrase(participant.text)
            )
        }
        for entity in involved.values():
            entities.setdefault(entity.id, entity)
            claims[entity.id].append(_claim(annotation, event, f"{lemma}#{occurrences[lemma]}"))
    return [
        Coverage(
            entity=entity,
            article=annotation.article,
            title=annotation.title,
            url=annotation.url,
            source=annotation.source,
            published=annotation.published,
            sketch=annotation.sketch,
            claims=tuple(claims[entity.id]),
        )
        for entity in entities.values()
    ]


def _claim(annotation: Annotation, event: AnnotatedEvent, key: str) -> Claim:
    passage = annotation.passages[event.passage]
    return Claim(
        key=key,
        field=event.field,
        start=event.start,
        trigger=event.text,
        sentence=passage.text,
        offset=event.start - passage.start,
        date=event.date,
        date_basis=event.date_basis,
        date_text=None if event.timex is None else annotation.timexes[event.timex].text,
        status=event.status,
        summary=event.summary,
        salience=event.salience,
        signature=event.signature,
    )

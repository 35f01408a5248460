"""The link stage: from an article's participants to entities."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from newsline_models.coverage import Claim, Coverage
from newsline_models.entities.names import entity_id
from newsline_models.records import AnnotatedEvent, Annotation, Entity, Participant, Role
from newsline_models.watchlist import Watch, Watchlist

__all__ = ["Watch", "Watchlist", "covered_ids", "link"]

NOTHING_WATCHED = Watchlist()


def link(
    annotation: Annotation, watchlist: Watchlist = NOTHING_WATCHED, *, only_watched: bool = False
) -> list[Coverage]:
    """What the article says about each entity that takes part in one of its events."""
    watched = _watched(annotation, watchlist)
    entities: dict[str, Entity] = {}
    claims: dict[str, dict[str, Claim]] = defaultdict(dict)
    occurrences: Counter[str] = Counter()
    for event in annotation.events:
        occurrences[event.signature.lemma] += 1
        key = f"{event.signature.lemma}#{occurrences[event.signature.lemma]}"
        for participant in () if event.minor else event.participants:
            for entity in _entities(participant, watched, watchlist):
                entities.setdefault(entity.id, entity)
                if key not in claims[entity.id]:
                    claims[entity.id][key] = _claim(annotation, event, participant.role, key)
    return [
        Coverage(
            entity=entity,
            article=annotation.article,
            title=annotation.title,
            url=annotation.url,
            source=annotation.source,
            published=annotation.published,
            sketch=annotation.sketch,
            claims=_without_echoes(claims[entity.id].values()),
        )
        for entity in entities.values()
        if not only_watched or entity.id in watchlist.entities
    ]


def covered_ids(annotation: Annotation, watchlist: Watchlist) -> set[str] | None:
    """The ids that the participants it covers would have without it. None if it covers none."""
    watched = _watched(annotation, watchlist)
    participants = {p for event in annotation.events if not event.minor for p in event.participants}
    covered = [one for one in participants if _watched_as(one, watched, watchlist)]
    return {entity_id(one.name) for one in covered if one.name} if covered else None


def _watched(annotation: Annotation, watchlist: Watchlist) -> dict[str, list[Entity]]:
    return {r.name: watchlist.for_referent(r, annotation.referents) for r in annotation.referents}


def _entities(
    participant: Participant, watched: Mapping[str, list[Entity]], watchlist: Watchlist
) -> list[Entity]:
    name, found = participant.name, _watched_as(participant, watched, watchlist)
    return found if found or name is None else [Entity(id=entity_id(name), name=name)]


def _watched_as(
    participant: Participant, watched: Mapping[str, list[Entity]], watchlist: Watchlist
) -> list[Entity]:
    if participant.name is None:
        return watchlist.for_phrase(participant.text)
    return watched[participant.name] or watchlist.for_phrase(participant.text, min_words=2)


def _without_echoes(claims: Collection[Claim]) -> tuple[Claim, ...]:
    """In "plans to close" the closing is the event, and its status tells of the plan.

    Nor does a clause that has a date come again among the undated, with its purpose or as it is.
    """
    told = {(c.sentence, c.summary) for c in claims if c.category != "grammatical"}
    kept = [
        claim
        for claim in claims
        if claim.category != "grammatical"
        or claim.date_basis == "stated"
        or (claim.sentence, claim.summary) not in told
    ]
    dated: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for claim in kept:
        dated[claim.sentence] += (f"{claim.summary} ",) if claim.date else ()
    return tuple(c for c in kept if c.date or not f"{c.summary} ".startswith(dated[c.sentence]))


def _claim(annotation: Annotation, event: AnnotatedEvent, role: Role, key: str) -> Claim:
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
        category=event.category,
        role=role,
        summary=event.summary,
        salience=event.salience,
        signature=event.signature,
        sentence_number=passage.sentence_number,
    )

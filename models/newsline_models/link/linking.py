"""Sorts an article's events by the entities that take part in them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping

from newsline_models.link.repeats import with_own_summaries, with_wordings, without_repeats
from newsline_models.link.resolver import Resolver
from newsline_models.link.watchlist import Watchlist
from newsline_models.records import (
    MAIN_SALIENCE,
    AnnotatedEvent,
    Annotation,
    ArticleMentions,
    Entity,
    EventMention,
    Participant,
    Party,
)

NOTHING_WATCHED = Watchlist()
PARTY_WEIGHT = 0.9  # a participant below this is a party only if the event is main for it too


def link(
    annotation: Annotation,
    resolver: Resolver,
    watchlist: Watchlist = NOTHING_WATCHED,
    *,
    only_watched: bool = False,
) -> list[ArticleMentions]:
    """What the article says about each entity. The watchlist overrules the resolver."""
    resolved = resolver.resolve(annotation.referents)
    watched = watchlist.for_referents(annotation.referents, resolver)
    entities: dict[str, Entity] = {}
    mentions: dict[str, dict[str, EventMention]] = defaultdict(dict)
    occurrences: Counter[str] = Counter()
    known_parties: dict[bytes, dict[str, Party]] = defaultdict(dict)
    involved = []
    for event in annotation.events:
        occurrences[event.signature.lemma] += 1
        key = f"{event.signature.lemma}#{occurrences[event.signature.lemma]}"
        taking_part: dict[str, Participant] = {}
        for participant in () if event.minor else event.participants:
            found = _watched_as(participant, watched, watchlist)
            if not found and participant.name in resolved:
                found = [resolved[participant.name]]
            for entity in found:
                entities.setdefault(entity.id, entity)
                taking_part.setdefault(entity.id, participant)
        # The triggers of one piece of news share their parties.
        parties = known_parties[event.signature.meaning] if event.signature.meaning else {}
        for id_, one in taking_part.items():
            if event.salience * one.weight >= min(MAIN_SALIENCE, PARTY_WEIGHT * event.salience):
                parties.setdefault(id_, Party(id=id_, name=entities[id_].name, role=one.role))
        involved.append((key, event, taking_part, parties))
    for key, event, taking_part, parties in involved:
        for id_, participant in taking_part.items():
            others = tuple(party for party in parties.values() if party.id != id_)
            mentions[id_][key] = _mention(annotation, event, participant, key, others)
    return [
        ArticleMentions(
            entity=entity,
            article=annotation.article,
            title=annotation.title,
            url=annotation.url,
            source=annotation.source,
            published=annotation.published,
            sketch=annotation.sketch,
            mentions=with_wordings(
                with_own_summaries(without_repeats(mentions[entity.id].values()))
            ),
        )
        for entity in entities.values()
        if not only_watched or entity.id in watchlist.entities
    ]


def covered_ids(
    annotation: Annotation, resolver: Resolver, watchlist: Watchlist
) -> set[str] | None:
    """The resolver's ids for the timelines that the watchlist changes, or None if it matches none.

    These are the matched participants, and the entities that have one of them as a party.
    """
    watched = watchlist.for_referents(annotation.referents, resolver)
    together: dict[bytes | int, list[Participant]] = defaultdict(list)
    for number, event in enumerate(annotation.events):
        together[event.signature.meaning or number] += () if event.minor else event.participants
    covered = [
        one.name
        for group in together.values()
        if any(_watched_as(one, watched, watchlist) for one in group)
        for one in group
    ]
    if not covered:
        return None
    resolved = resolver.resolve(annotation.referents)
    return {resolved[name].id for name in covered if name in resolved}


def _watched_as(
    participant: Participant, watched: Mapping[str, list[Entity]], watchlist: Watchlist
) -> list[Entity]:
    if participant.name is None:
        return watchlist.for_phrase(participant.text)
    return watched[participant.name] or watchlist.for_phrase(participant.text, min_words=2)


def _mention(
    annotation: Annotation,
    event: AnnotatedEvent,
    participant: Participant,
    key: str,
    parties: tuple[Party, ...],
) -> EventMention:
    passage = annotation.passages[event.passage]
    return EventMention(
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
        role=participant.role,
        implied=participant.implied,
        summary=event.summary,
        salience=round(event.salience * participant.weight, 4),
        signature=event.signature,
        sentence_number=passage.sentence_number,
        type=event.type,
        parties=parties,
        amounts=event.amounts,
    )

"""Target filtering and temporal clustering (Navarro-Colorado and Saquete, 3.1.2 and 3.1.3)."""

from __future__ import annotations

from bisect import bisect_left

from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument, Dating
from newsline_models.annotate.english.dating.simultaneous import simultaneous_links
from newsline_models.annotate.english.dating.stated import stated_times
from newsline_models.annotate.english.events.arguments import find_arguments
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.baselines.entity_mentions import EntityMentions
from newsline_models.components import components


def anchor(analysis: Analysis) -> Anchors:
    """A verb's participants are its A0 and A1. A noun's are all the entities in its sentence."""
    mentions = EntityMentions(analysis)
    arguments = {
        word: _roles(word, analysis) if word.is_verb else _same_sentence(word, mentions)
        for word in analysis.triggers
    }
    return Anchors(arguments, _dates(analysis))


def _roles(verb: Word, analysis: Analysis) -> list[Argument]:
    arguments = find_arguments(verb, analysis.references)
    return [(role, head) for role, head in arguments if role in {"agent", "patient"}]


def _same_sentence(event: Word, mentions: EntityMentions) -> list[Argument]:
    nearest = {mention.entity: mention for mention in reversed(mentions.beside(event))}
    in_text_order = sorted(nearest.values(), key=lambda mention: mention.head.index)
    return list(dict.fromkeys(mention.as_argument() for mention in in_text_order))


def _dates(analysis: Analysis) -> dict[Word, Dating]:
    """Uses an event's stated date, else the nearest simultaneous event's, else publication."""
    events = analysis.triggers
    stated = stated_times(analysis.document, analysis.expressions, set(events))
    numbers = {word: number for number, word in enumerate(events)}
    links = [(numbers[a], numbers[b]) for a, b in simultaneous_links(events).items()]
    created = analysis.published.isoformat() if analysis.published else None
    dates = {}
    for group in components(len(events), links):
        dated = [number for number in group if events[number] in stated]
        for number in group:
            position = bisect_left(dated, number)
            around = dated[max(0, position - 1) : position + 1]
            nearest = min(around, key=lambda other: abs(other - number), default=None)
            day = created if nearest is None else stated[events[nearest]].date
            dates[events[number]] = Dating(day, stated.get(events[number]))
    return dates

"""Decides each event's participants and date, and whether it is minor, in the default method."""

from __future__ import annotations

from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument, Dating
from newsline_models.annotate.english.dating import inferred
from newsline_models.annotate.english.dating.cues import Cues
from newsline_models.annotate.english.events import minor, participants
from newsline_models.annotate.english.events.arguments import find_arguments
from newsline_models.annotate.english.events.repeats import resolve_repeats
from newsline_models.annotate.english.news.grouping import may_be_news
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.weights import Weights, decode_weights

FILES = (participants.FILE, inferred.FILE, minor.FILE)


def anchor(analysis: Analysis) -> Anchors:
    models = analysis.document.models
    own = _own_arguments(analysis, models.load(participants.FILE, decode_weights))
    arguments, repeats = resolve_repeats(own, analysis.references)
    cues = Cues(analysis, arguments)
    repeats = {word: first for word, first in repeats.items() if word not in cues.stated}
    news = {word for word in analysis.triggers if may_be_news(word, analysis)}
    wanted = set(analysis.triggers)
    if analysis.named_only:
        wanted = news | {word for word in wanted if analysis.has_name(arguments[word])}
    weights = models.load(minor.FILE, decode_weights)
    minor_triggers = minor.minor_events(analysis, arguments, cues.stated.keys(), weights, wanted)
    if analysis.named_only:
        wanted -= minor_triggers - news  # only news can be made a main event again
        wanted |= {first for word, first in repeats.items() if word in wanted}
    dates = inferred.date_events(cues, models.load(inferred.FILE, decode_weights), wanted)
    dates |= {word: Dating(dates[first].date) for word, first in repeats.items()}
    return Anchors(arguments, dates, minor=minor_triggers)


def all_arguments(analysis: Analysis, weights: Weights) -> dict[Word, list[Argument]]:
    """Returns each event's own arguments, followed by those copied from an earlier mention."""
    return resolve_repeats(_own_arguments(analysis, weights), analysis.references)[0]


def _own_arguments(analysis: Analysis, weights: Weights) -> dict[Word, list[Argument]]:
    """Returns the arguments that the rules find, followed by those that the model adds."""
    nearby = participants.Participants(analysis)
    ruled = {word: find_arguments(word, analysis.references) for word in analysis.triggers}
    found = {word: [*own, *nearby.added(word, own, weights)] for word, own in ruled.items()}
    references = analysis.references
    for verb, noun in minor.light_verb_pairs(analysis.triggers):
        named = [one for one in (*found[verb], *found[noun]) if references.chains_of(one[1])]
        for word in (verb, noun):
            found[word] += [
                one for one in named if all(one[1] is not own for _, own in found[word])
            ]
    return found

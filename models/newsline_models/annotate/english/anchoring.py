"""The default method's participants and dates."""

from __future__ import annotations

from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument, Dating
from newsline_models.annotate.english.dating import inferred
from newsline_models.annotate.english.events import minor, participants
from newsline_models.annotate.english.events.arguments import find_arguments
from newsline_models.annotate.english.events.retelling import headline_retells, with_retold
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.weights import Weights, decode_weights

FILES = (participants.FILE, inferred.FILE, minor.FILE)


def anchor(analysis: Analysis) -> Anchors:
    models = analysis.document.models
    own = _own_arguments(analysis, models.load(participants.FILE, decode_weights))
    arguments, retells = with_retold(own, analysis.references)
    retells |= headline_retells(arguments, analysis.references)
    dates = inferred.date_events(analysis, arguments, models.load(inferred.FILE, decode_weights))
    retells = {word: first for word, first in retells.items() if dates[word].expression is None}
    dates |= {word: Dating(dates[first].date) for word, first in retells.items()}
    slight = minor.minor_events(analysis, arguments, dates, models.load(minor.FILE, decode_weights))
    return Anchors(arguments, dates, minor=slight, retells=retells)


def all_arguments(analysis: Analysis, weights: Weights) -> dict[Word, list[Argument]]:
    """An event's own participants, then those that it was told with before."""
    return with_retold(_own_arguments(analysis, weights), analysis.references)[0]


def _own_arguments(analysis: Analysis, weights: Weights) -> dict[Word, list[Argument]]:
    """Those that the rules find, then those that the model adds."""
    nearby = participants.Participants(analysis)
    ruled = {word: find_arguments(word, analysis.references) for word in analysis.triggers}
    found = {word: [*own, *nearby.added(word, own, weights)] for word, own in ruled.items()}
    references = analysis.references
    for verb, noun in minor.carried_pairs(analysis.triggers):
        named = [one for one in (*found[verb], *found[noun]) if references.chains_of(one[1])]
        for word in (verb, noun):
            found[word] += [
                one for one in named if all(one[1] is not own for _, own in found[word])
            ]
    return found

"""The default method's participants and dates."""

from __future__ import annotations

from newsline_models.analysis import Analysis, Anchors, Argument, Dating
from newsline_models.anchoring import inferred
from newsline_models.events import minor, participants
from newsline_models.events.arguments import find_arguments
from newsline_models.events.retelling import headline_retells, with_retold
from newsline_models.parsing.document import Word
from newsline_models.weights import Weights, shipped_weights


def anchor(analysis: Analysis) -> Anchors:
    own = _own_arguments(analysis, shipped_weights(participants.FILE))
    arguments, retells = with_retold(own, analysis.references)
    retells |= headline_retells(arguments, analysis.references)
    dates = inferred.date_events(analysis, arguments, shipped_weights(inferred.FILE))
    retells = {word: first for word, first in retells.items() if dates[word].expression is None}
    dates |= {word: Dating(dates[first].date) for word, first in retells.items()}
    slight = minor.minor_events(analysis, arguments, dates, shipped_weights(minor.FILE))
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

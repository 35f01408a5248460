"""Decides each event's participants and date, and whether it is minor, in the default method."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument, Dating
from newsline_models.annotate.english.dating import inferred
from newsline_models.annotate.english.events import minor, participants
from newsline_models.annotate.english.events.arguments import find_arguments
from newsline_models.annotate.english.events.repeats import resolve_repeats
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.news.grouping import may_be_news
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.weights import Weights, decode_weights

FILES = (participants.FILE, inferred.FILE, minor.FILE)


def anchor(analysis: Analysis) -> Anchors:
    models = analysis.document.models
    own = _own_arguments(analysis, models.load(participants.FILE, decode_weights))
    arguments, repeats = resolve_repeats(own, analysis.references)
    weights = models.load(inferred.FILE, decode_weights)
    dates = inferred.date_events(analysis, arguments, weights, _needless(analysis, arguments))
    repeats = {word: first for word, first in repeats.items() if dates[word].expression is None}
    dates |= {word: Dating(dates[first].date) for word, first in repeats.items()}
    minor_triggers = minor.minor_events(
        analysis, arguments, dates, models.load(minor.FILE, decode_weights)
    )
    return Anchors(arguments, dates, minor=minor_triggers)


def _needless(analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]]) -> set[Word]:
    """Returns the triggers whose date cannot matter. One may lend it to another with its root."""
    if not analysis.named_only:
        return set()
    needed = {
        root_of(word)
        for word in analysis.triggers
        if analysis.has_name(arguments[word]) or may_be_news(word, analysis)
    }
    return {word for word in analysis.triggers if root_of(word) not in needed}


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

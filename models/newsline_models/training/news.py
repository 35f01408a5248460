"""Trains the models that weigh the encoder's outputs against the rules, for each happening.

They are fitted on the labelled articles that the encoder was not trained on. On the others it is
right more often than it will be on new text, and would be trusted too much.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import combinations
from pathlib import Path

from newsline_models.annotate.english.analyser import analyse_with_encoder
from newsline_models.annotate.english.analysis import Analysis, Anchors
from newsline_models.annotate.english.anchoring import anchor
from newsline_models.annotate.english.news.appraisal import assessments
from newsline_models.annotate.english.news.grouping import (
    find_happenings,
    may_be_same,
    news_triggers,
    pair_features,
)
from newsline_models.annotate.english.news.happenings import Happening
from newsline_models.annotate.english.news.timing import date_options, status_options
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.annotate.english.weights import Weights, best_option, save_weights
from newsline_models.models import NEWS_FILE
from newsline_models.training.choices import Choice, fit_choices
from newsline_models.training.encoder.examples import chains_named, word_at
from newsline_models.training.encoder.labels import LabelledEvent, Labels, read_labelled

CORPUS = "news"
PENALTY, STATUS_PENALTY = 30.0, 5.0
FRESH_DAYS = 2  # the label "now" stands for the day of publication or this many before it


@dataclass(frozen=True)
class Text:
    """`events` maps each labelled trigger to its event."""

    analysis: Analysis
    anchors: Anchors
    events: dict[Word, LabelledEvent]

    def label_of(self, happening: Happening) -> LabelledEvent | None:
        """Accepts a trigger next to the labelled one in the tree, as "agreed" is to "buy"."""
        votes: Counter[str] = Counter()
        for word, chance in happening.chances.items():
            near = (self.events[w] for w in (word, word.head, *word.children) if w in self.events)
            if event := next(near, None):
                votes[event.id] += round(chance * (1000 if word in self.events else 300))
        best = max(votes, key=votes.__getitem__, default=None)
        return next((event for event in self.events.values() if event.id == best), None)


def train_news(corpora: Path, parser: Parser, out: Path) -> None:
    texts = [
        text_of(analyse_with_encoder(parser.parse(one.title, one.text), one.published), labels)
        for one, labels in read_labelled(corpora)
        if labels.held_out
    ]
    save_weights(fit_news(texts), out / NEWS_FILE)


def text_of(analysis: Analysis, labels: Labels) -> Text:
    words = ((word_at(analysis, at), event) for event in labels.events for at in event.mentions)
    return Text(analysis, anchor(analysis), {word: event for word, event in words if word})


def fit_news(texts: Sequence[Text]) -> Weights:
    """Each model's features include what the ones before it decide."""
    weights: dict[str, float] = {}
    penalties = {_pairs: PENALTY, _statuses: STATUS_PENALTY, _dates: PENALTY, _mains: PENALTY}
    for choices_of, penalty in penalties.items():
        choices = [choice for text in texts for choice in choices_of(text, weights)]
        weights |= fit_choices(choices, CORPUS, penalty)
    return weights


def _pairs(text: Text, weights: Weights) -> Iterator[Choice]:
    triggers = news_triggers(text.analysis, text.anchors)
    events = {one: event for one in triggers if (event := text.label_of(one.alone))}
    for one, other in combinations(events, 2):
        if may_be_same(one, other):
            yield Choice([(), pair_features(one, other)], events[one] is events[other], CORPUS)


def _labelled(text: Text, weights: Weights) -> Iterator[tuple[Happening, LabelledEvent]]:
    for happening in find_happenings(text.analysis, text.anchors, weights):
        if event := text.label_of(happening):
            yield happening, event


def _statuses(text: Text, weights: Weights) -> Iterator[Choice]:
    for happening, event in _labelled(text, weights):
        if event.status in (options := status_options(happening)):
            yield Choice(list(options.values()), list(options).index(event.status), CORPUS)


def _dates(text: Text, weights: Weights) -> Iterator[Choice]:
    for happening, event in _labelled(text, weights):
        status = best_option(status_options(happening), weights)
        options = date_options(happening, status, text.analysis, text.anchors.dates)
        right = [day for day in _acceptable(event, text.analysis) if day in options]
        if right:
            yield Choice(list(options.values()), list(options).index(right[0]), CORPUS)


def _acceptable(event: LabelledEvent, analysis: Analysis) -> list[str | None]:
    """Returns the dates that are not wrong, the best first."""
    if event.date == "now" and (today := analysis.published):
        return [*((today - timedelta(days)).isoformat() for days in range(FRESH_DAYS + 1)), None]
    return [event.date, event.date[: len("YYYY-MM")], None]


def _is_dated_well(day: str | None, event: LabelledEvent, analysis: Analysis) -> bool:
    is_vague = event.date == "?" or len(event.date) == len("YYYY")
    if day is None or event.date == "?":
        return is_vague
    return day.startswith(event.date) or day in _acceptable(event, analysis)


def _mains(text: Text, weights: Weights) -> Iterator[Choice]:
    """A happening is not wanted with a wrong date, or if it repeats an earlier one's label."""
    taken = set()
    for found in assessments(text.analysis, text.anchors, weights):
        event = text.label_of(found.happening)
        names = []
        if event and event.id not in taken and _is_dated_well(found.date, event, text.analysis):
            names = [*event.actors, *event.targets]
        parties = chains_named(names, text.analysis.references.chains)
        taken.add(event and event.id)
        for party in found.parties:
            yield Choice([(), party.features], party.chain in parties, CORPUS)

"""Trains the models that weigh the encoder's outputs against the rules, for each happening.

They are fitted on the held-out articles, as read by an encoder that has not been trained on them.
The finished encoder has, so it is right about them more often than it will be about new text.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import TypeVar

from newsline_models.annotate.english.analyser import analyse_with_encoder
from newsline_models.annotate.english.news.appraisal import assessments
from newsline_models.annotate.english.news.clarity import clarity_features
from newsline_models.annotate.english.news.grouping import (
    find_happenings,
    may_be_same,
    news_triggers,
    pair_features,
)
from newsline_models.annotate.english.news.statuses import status_options
from newsline_models.annotate.english.news.timing import date_options, recent_events
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.annotate.english.weights import Weights, best_option, save_weights
from newsline_models.models import NEWS_FILE, Models
from newsline_models.training.choices import Choice, fit_choices
from newsline_models.training.company_events import CompanyEvent, read_company_events
from newsline_models.training.encoder import train_encoder
from newsline_models.training.encoder.examples import chains_named
from newsline_models.training.encoder.labels import read_labelled
from newsline_models.training.held_out import Text, text_of

CORPUS = "news"
PENALTY, STATUS_PENALTY, CLARITY_PENALTY = 30.0, 5.0, 100.0
COMPARED, CLEARER = 6, 0.1  # how many summaries of an event are compared, and the least difference
STEM = re.compile(r"\b(?:\w{4,5}|\d+)")

T = TypeVar("T")


def train_news(
    corpora: Path,
    parser: Parser,
    base: str | None,
    out: Path,
    on_step: Callable[[int, int], object],
) -> None:
    """`base` is a folder that holds the encoder's pretrained model."""
    with TemporaryDirectory() as scratch:
        folder = copytree(parser.models.folder, Path(scratch) / "models")
        train_encoder(corpora, parser, base, folder, on_step, first_stage_only=True)
        parser.models = Models(folder)
    listed, texts = read_company_events(), []
    for article, labels in read_labelled(corpora):
        if labels.held_out:
            document = parser.parse(article.title, article.text)
            analysis = analyse_with_encoder(document, article.published)
            texts.append(text_of(analysis, labels, listed[article.id]))
    save_weights(fit_news(texts), out / NEWS_FILE)


def fit_news(texts: Sequence[Text]) -> Weights:
    """Each model's features include what the ones before it decide."""
    weights: dict[str, float] = {}
    penalties = {_pairs: PENALTY, _statuses: STATUS_PENALTY, _dates: PENALTY, _mains: PENALTY}
    for choices_of, penalty in penalties.items():
        choices = [choice for text in texts for choice in choices_of(text, weights)]
        weights |= fit_choices(choices, CORPUS, penalty)
    return weights | fit_choices(list(_wordings(texts, weights)), CORPUS, CLARITY_PENALTY)


def _choice(options: Mapping[T, Sequence[str]], right: Collection[T]) -> Iterator[Choice]:
    if numbers := [number for number, option in enumerate(options) if option in right]:
        yield Choice(list(options.values()), numbers[0], CORPUS, numbers[1:])


def _pairs(text: Text, weights: Weights) -> Iterator[Choice]:
    triggers = news_triggers(text.analysis, text.anchors)
    events = {one: event for one in triggers if (event := text.label_of(one.alone))}
    for one, other in combinations(events, 2):
        if may_be_same(one, other):
            yield Choice([(), pair_features(one, other)], events[one] is events[other], CORPUS)


def _statuses(text: Text, weights: Weights) -> Iterator[Choice]:
    for happening in find_happenings(text.analysis, text.anchors, weights):
        if event := text.label_of(happening):
            yield from _choice(status_options(happening), [event.status])
        if listed := text.listed_as(happening):
            yield from _choice(status_options(happening), [listed.status])


def _dates(text: Text, weights: Weights) -> Iterator[Choice]:
    recent = recent_events(text.analysis, text.anchors.dates)
    for happening in find_happenings(text.analysis, text.anchors, weights):
        status = best_option(status_options(happening), weights)
        options = date_options(happening, status, text.analysis, text.anchors.dates, recent)
        if event := text.label_of(happening):
            offered = (days for days in text.dates_of(event) if not options.keys().isdisjoint(days))
            yield from _choice(options, next(offered, []))
        if (listed := text.listed_as(happening)) and listed.earliest:
            yield from _choice(options, list(filter(listed.is_dated_by, options)))


def _mains(text: Text, weights: Weights) -> Iterator[Choice]:
    """A happening is not wanted with a wrong date, or if it repeats an earlier one's label."""
    chains, taken = text.analysis.references.chains, set[object]()
    companies = chains_named([one.company for one in text.listed], chains)
    for found in assessments(text.analysis, text.anchors, weights):
        event, listed = text.label_of(found.happening), text.listed_as(found.happening)
        parties = set()
        if event and event.id not in taken and text.is_dated_well(event, found.date):
            parties = chains_named([*event.actors, *event.targets], chains)
        wanted = set()
        if listed and listed not in taken and listed.is_dated_by(found.date):
            wanted = chains_named([listed.company], chains)
        taken |= {event and event.id, listed}
        for party in found.parties:
            features = party.features + found.shared
            yield Choice([(), features], party.chain in parties, CORPUS)
            if party.chain in companies:
                yield Choice([(), features], party.chain in wanted, CORPUS)


def _wordings(texts: Sequence[Text], weights: Weights) -> Iterator[Choice]:
    """The clearer of two summaries has more in common with the labeller's own description."""
    told: dict[CompanyEvent, list[tuple[float, list[str]]]] = defaultdict(list)
    for text in texts:
        for happening in find_happenings(text.analysis, text.anchors, weights):
            if event := text.listed_as(happening):
                for word in happening.by_sentence:
                    features = clarity_features(word, text.analysis, text.anchors, text.summariser)
                    told[event].append((_likeness(text.summariser.summary(word), event), features))
    for summaries in told.values():
        for (one, its), (other, others) in combinations(summaries[:COMPARED], 2):
            if abs(one - other) > CLEARER:
                yield Choice([its, others], other > one, CORPUS)


def _likeness(summary: str, event: CompanyEvent) -> float:
    own, wanted = (set(STEM.findall(one.lower())) for one in (summary, event.what))
    return event.is_told_by(summary) / 2 + len(own & wanted) / (len(wanted) + len(own - wanted) / 4)

"""Scores and types every event, and gives the triggers of each happening one date and status."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from newsline_models.annotate.english.analysis import Analysis, Anchors, Appraisal, Argument
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import Reading
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.news.grouping import find_happenings
from newsline_models.annotate.english.news.happenings import (
    Happening,
    news_chance,
    probability,
)
from newsline_models.annotate.english.news.importance import (
    MAIN_WORTH,
    importance_features,
    overlap_features,
    salience_of,
    worth_of,
)
from newsline_models.annotate.english.news.parties import Candidate, candidates
from newsline_models.annotate.english.news.statuses import status_options
from newsline_models.annotate.english.news.timing import date_options, dating_of, recent_events
from newsline_models.annotate.english.news.types import type_and_impact
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.weights import Weights, best_option, decode_weights, total
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.models import NEWS_FILE
from newsline_models.records import EVENT_TYPES, EventType, Status

LEAST_WORTH = 0.2  # below this, a happening's triggers are not kept together or merged with others
TYPED = 0.01  # the encoder has learned types only from news, so it needs this chance of that
MEANING_LENGTH = 127


@dataclass(frozen=True)
class Assessment:
    """A happening with its status and date. `shared` are the features of all its `parties`."""

    happening: Happening
    status: Status
    date: str | None
    parties: list[Candidate]
    shared: list[str]


def assessments(analysis: Analysis, anchors: Anchors, weights: Weights) -> Iterator[Assessment]:
    happenings = find_happenings(analysis, anchors, weights)
    earlier: list[tuple[Happening, str | None]] = []
    recent = recent_events(analysis, anchors.dates)
    for one in happenings:
        status = best_option(status_options(one), weights)
        day = best_option(date_options(one, status, analysis, anchors.dates, recent), weights)
        shared = importance_features(one, status, day) + overlap_features(one, day, earlier)
        earlier.append((one, day))
        yield Assessment(
            one, status, day, list(candidates(one, analysis, anchors.arguments)), shared
        )


def appraise(analysis: Analysis, anchors: Anchors) -> Anchors:
    weights = analysis.document.models.load(NEWS_FILE, decode_weights)
    appraisals: dict[Word, Appraisal] = {}
    arguments, dates, minor = anchors.arguments, dict(anchors.dates), set(anchors.minor)
    implied: dict[Word, list[Argument]] = defaultdict(list)
    for found in assessments(analysis, anchors, weights):
        happening = found.happening
        parties = [p for p in found.parties if not _is_bystander(p, happening, analysis, arguments)]
        shared_odds = total(found.shared, weights)
        worths = {
            one.chain: _worth(one, happening, shared_odds + total(one.features, weights))
            for one in parties
        }
        if (worth := max(worths.values(), default=0)) < LEAST_WORTH:
            continue
        for party in parties:
            if worths[party.chain] >= MAIN_WORTH and _is_missing(party, arguments, analysis):
                implied[party.trigger].append((party.role, party.word))
        type_, impact = type_and_impact(happening, found.status, analysis.document)
        shared = Appraisal(
            status=found.status,
            salience=salience_of(worth),
            type=type_,
            impact=impact,
            weights={chain: _weight(own, worth) for chain, own in worths.items()},
            meaning=np.rint(happening.vector * MEANING_LENGTH).astype(np.int8).tobytes(),
        )
        appraisals |= dict.fromkeys(happening.chances, shared)
        if worth >= MAIN_WORTH:  # the models of news know little about lesser events
            dates |= {w: dating_of(w, found.date, analysis, dates[w]) for w in happening.chances}
            minor -= happening.by_sentence.keys()
    today = analysis.published.isoformat() if analysis.published else None
    for word, dating in dates.items():
        if word not in appraisals:
            appraisals[word] = _of_lesser_event(word, analysis.reading)
        is_ahead = today and (dating.date or "") > today
        if is_ahead and appraisals[word].status == "happened":
            appraisals[word] = replace(appraisals[word], status="planned")
    return replace(anchors, implied=implied, dates=dates, minor=minor, appraisals=appraisals)


def _worth(party: Candidate, happening: Happening, odds: float) -> float:
    """A person whom the happening's sentences never mention gets no benefit of the doubt."""
    chance = probability(odds)
    is_absent = party.word.sentence is not party.trigger.sentence
    is_other_person = party.chain.kind == "person" and is_absent
    return chance if is_other_person else worth_of(chance, happening)


def _is_bystander(
    party: Candidate,
    happening: Happening,
    analysis: Analysis,
    arguments: Mapping[Word, Sequence[Argument]],
) -> bool:
    """If the text says which organisation acted, a name that comes up only later did not."""
    is_absent = party.word.sentence is not party.trigger.sentence
    if not (party.role == "agent" and is_absent and party.word.index > happening.trigger.index):
        return False
    agents = (
        head for word in happening.chances for role, head in arguments[word] if role == "agent"
    )
    chains = [chain for head in agents for chain in analysis.references.chains_of(head)]
    is_related = any(party.chain in (chain, chain.employer) for chain in chains)
    return not is_related and any(chain.kind == "organisation" for chain in chains)


def _is_missing(
    party: Candidate, arguments: Mapping[Word, Sequence[Argument]], analysis: Analysis
) -> bool:
    """A possessive pronoun alone, as in "bought her shares", does not make its owner a party."""
    known = (analysis.references.chains_of(head) for _, head in arguments[party.trigger])
    return party.word.tag != "PRP$" and not any(party.chain in chains for chains in known)


def _weight(own: float, highest: float) -> float:
    return round(salience_of(own) / salience_of(highest), 5)


def _of_lesser_event(word: Word, reading: Reading) -> Appraisal:
    chance = news_chance(word, reading)
    type_: EventType = "statement" if word.lemma in REPORTING else "other"
    if chance >= TYPED:
        type_ = EVENT_TYPES[reading.row(word)[outputs.TYPE].argmax()]
    return Appraisal(status_of(word), salience_of(min(chance, LEAST_WORTH)), type_)

"""Scores and types every event, and gives the triggers of each happening one date and status."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from newsline_models.annotate.english.analysis import Analysis, Anchors, Appraisal, Dating
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import Reading
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.news.happenings import (
    Happening,
    find_happenings,
    news_chance,
    probability,
)
from newsline_models.annotate.english.news.parties import PARTY, involvements, with_parties
from newsline_models.annotate.english.news.timing import dating_for, status_for
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.records import EVENT_TYPES, MAIN_SALIENCE, EventType

MAIN_WORTH = 0.55
# Below this worth, a happening's triggers are left as they are, and it never merges across dates.
LEAST_WORTH = 0.25
REPEATED, LEADING = 0.25, 0.3  # what a second sentence adds, and being the article's subject
TYPED = 0.01  # the encoder has learned types only from news, so it needs this chance of that
MEANING_LENGTH = 127


def appraise(analysis: Analysis, anchors: Anchors) -> Anchors:
    reading = analysis.reading
    appraisals = {word: _of_lesser_event(word, reading) for word in analysis.triggers}
    arguments, dates, minor = dict(anchors.arguments), dict(anchors.dates), set(anchors.minor)
    for happening in find_happenings(analysis, anchors.dates):
        if (worth := _worth(happening)) < LEAST_WORTH:
            continue
        status = status_for(happening)
        dating = dating_for(happening, status, analysis, anchors.dates)
        parties = involvements(happening, analysis, anchors.arguments)
        arguments |= with_parties(happening, parties, analysis, anchors.arguments)
        shared = Appraisal(
            status=status,
            salience=_salience(worth),
            type=EVENT_TYPES[happening.shares(outputs.TYPE).argmax()],
            weights={chain: _weight(party.chance) for chain, party in parties.items()},
            meaning=np.rint(happening.vector * MEANING_LENGTH).astype(np.int8).tobytes(),
        )
        for word in happening.chances:
            is_stated = dating.expression and dating.expression.first.sentence is word.sentence
            dates[word] = dating if is_stated else Dating(dating.date)
            appraisals[word] = replace(shared, salience=_own_salience(word, happening, shared))
        minor -= happening.by_sentence.keys()
    return replace(anchors, arguments=arguments, dates=dates, minor=minor, appraisals=appraisals)


def _worth(happening: Happening) -> float:
    """Returns roughly the probability that a reader wants the happening, but it may exceed 1."""
    first, second, *_ = *sorted(happening.by_sentence.values(), reverse=True), 0
    row = happening.reading.row
    leading = happening.mean({w: probability(row(w)[outputs.LEADING]) for w in happening.chances})
    return (first + REPEATED * second) * (1 + LEADING * leading)


def _salience(worth: float) -> float:
    """Maps worth to a scale from 0 to 1 on which the main events start at MAIN_SALIENCE."""
    if worth < MAIN_WORTH:
        return round(MAIN_SALIENCE * float((worth / MAIN_WORTH) ** 0.3), 4)
    most = (1 + REPEATED) * (1 + LEADING)
    return round(
        MAIN_SALIENCE + (1 - MAIN_SALIENCE) * (worth - MAIN_WORTH) / (most - MAIN_WORTH), 4
    )


def _own_salience(word: Word, happening: Happening, shared: Appraisal) -> float:
    """Puts the clearest trigger slightly ahead, because a row takes its summary from that one."""
    clarity = happening.by_sentence.get(word, 0) / max(happening.by_sentence.values())
    floor = MAIN_SALIENCE if shared.salience >= MAIN_SALIENCE else 0
    return round(shared.salience - 0.1 * (1 - clarity) * (shared.salience - floor), 4)


def _weight(chance: float) -> float:
    """A participant that is no party gets less than MAIN_SALIENCE, so its row is not main."""
    return 1.0 if chance >= PARTY else round(MAIN_SALIENCE * (0.5 + 0.49 * chance / PARTY), 2)


def _of_lesser_event(word: Word, reading: Reading) -> Appraisal:
    chance = news_chance(word, reading)
    type_: EventType = "statement" if word.lemma in REPORTING else "other"
    if chance >= TYPED:
        type_ = EVENT_TYPES[reading.row(word)[outputs.TYPE].argmax()]
    return Appraisal(status_of(word), _salience(min(chance, LEAST_WORTH)), type_)

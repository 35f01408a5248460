"""Groups an article's possible news triggers into happenings."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache
from itertools import chain
from operator import getitem
from typing import Any

import numpy as np

from newsline_models.annotate.english.analysis import Analysis, Anchors
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.news.happenings import Happening, news_chance, probability
from newsline_models.annotate.english.parsing.document import Word, path_to_root
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import Weights, total

POSSIBLE_NEWS = 0.06
MAX_TRIGGERS = 50
LEAST_COSINE = 0.1
SAME = 0.3  # the mean log odds from which a trigger joins a happening
AROUND = 9  # words on either side of a trigger
TENTHS = [step / 10 for step in range(1, 10)]
MEASURES = ("cosine", "when", "type", "leading", "leading differs", "content")

Likeness = tuple[float, float, float]  # of two triggers' vectors, times and types


class Trigger:
    """One trigger, with what is needed to compare it with another."""

    def __init__(self, word: Word, analysis: Analysis, anchors: Anchors) -> None:
        self.word, self.chance = word, news_chance(word, analysis.reading)
        self.alone = Happening({word: self.chance}, analysis.reading)
        self.leading = probability(analysis.reading.log_odds(word, outputs.LEADING) or 0)
        self.root, self.tense = root_of(word), tense_of(word)
        self.likeness: dict[Trigger, Likeness] = {}  # see `news_triggers`
        self.status = status_of(word)
        dating = anchors.dates[word]
        self.stated = dating.date if dating.expression else None
        self.is_vague = dating.is_vague
        heads = (head for _, head in anchors.arguments[word])
        self.names = {chain for head in heads for chain in analysis.references.chains_of(head)}
        words = word.sentence.words
        position = word.index - words[0].index
        near = words[max(position - AROUND, 0) : position + AROUND + 1]
        self.content = {one.lemma.lower() for one in near if one.is_noun or one.tag == "CD"}
        self.path = path_to_root(word)


def news_triggers(analysis: Analysis, anchors: Anchors) -> list[Trigger]:
    """Returns the triggers that may state news, the likeliest first."""
    chances = {word: news_chance(word, analysis.reading) for word in analysis.triggers}
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:MAX_TRIGGERS]
    triggers = [
        Trigger(word, analysis, anchors) for word in likeliest if may_be_news(word, analysis)
    ]
    if triggers:
        rows = np.array([analysis.reading.row(one.word) for one in triggers])
        vectors = rows[:, outputs.VECTOR] / np.linalg.norm(rows[:, outputs.VECTOR], axis=1)[:, None]
        odds = [np.exp(rows[:, columns]) for columns in (outputs.WHEN, outputs.TYPE)]
        parts = [vectors, *(one / one.sum(axis=1, keepdims=True) for one in odds)]
        for one, *own in zip(triggers, *((part @ part.T).tolist() for part in parts), strict=True):
            one.likeness = dict(zip(triggers, zip(*own, strict=True), strict=True))
    return triggers


def find_happenings(analysis: Analysis, anchors: Anchors, weights: Weights) -> list[Happening]:
    """Each trigger, the likeliest first, joins the happening that fits it best, or starts one."""
    groups: list[list[Trigger]] = []
    score = _PairScorer(weights)
    for trigger in news_triggers(analysis, anchors):
        fits = [(_fit(trigger, group, score), -number) for number, group in enumerate(groups)]
        fit, position = max(fits, default=(SAME, 0))
        if fit > SAME:
            groups[-position].append(trigger)
        else:
            groups.append([trigger])
    return [Happening({one.word: one.chance for one in own}, analysis.reading) for own in groups]


def may_be_same(one: Trigger, other: Trigger) -> bool:
    """A denial is not what it denies, and what happened on two stated dates happened twice."""
    statuses = {one.status, other.status}
    short, long = sorted((one.stated or "", other.stated or ""))
    if long and (one.is_vague or other.is_vague) and one.root != other.root:
        return False  # each has a time of its own, and they cannot be compared
    if len(statuses) > 1:
        return "negated" not in statuses and (long.startswith(short) or "planned" in statuses)
    return long.startswith(short)


def pair_features(one: Trigger, other: Trigger) -> list[str]:
    traits, tenths = _compared(one, other)
    return [*_trait_features(*traits), *chain(*map(_tenth_features, MEASURES, tenths))]


def _compared(one: Trigger, other: Trigger) -> tuple[tuple[Any, ...], list[int]]:
    """Returns the arguments of `_trait_features`, and the tenths that each of MEASURES passes."""
    a, b = (one.word, other.word) if one.word.index < other.word.index else (other.word, one.word)
    apart = min(b.sentence.index - a.sentence.index, 4)
    shared = len(one.content & other.content) / max(min(len(one.content), len(other.content)), 2)
    leading = min(one.leading, other.leading), abs(one.leading - other.leading)
    traits = (
        one.root == other.root,
        (apart, a.sentence.field, "" if apart else min(len(one.path ^ other.path), 4)),
        (bool(one.stated) + bool(other.stated), one.stated == other.stated),
        one.status == other.status,
        (one.tense == other.tense, a.is_verb and b.is_verb),
        (bool(one.names and other.names), not one.names.isdisjoint(other.names)),
        not (one.names <= other.names or other.names <= one.names),
    )
    measures = (*one.likeness[other], *leading, shared if apart else 0)
    return traits, [bisect_left(TENTHS, value) for value in measures]


@cache
def _trait_features(
    root: bool,
    place: tuple[int, str, int | str],
    stated: tuple[int, bool],
    status: bool,
    tense: tuple[bool, bool],
    names: tuple[bool, bool],
    other_names: bool,
) -> list[str]:
    apart, field, steps = place
    features = [
        "any",
        f"root {root} {bool(apart)}",
        f"apart {apart} {field}",
        f"steps {steps}",
        f"stated {stated[0]} {stated[1]}",
        f"status {status}",
        f"tense {tense[0]} {tense[1]}",
        f"names {names[0]} {names[1]}",
        f"other names {int(other_names)}",
    ]
    return [f"same {feature}" for feature in features]


@cache
def _tenth_features(measure: str, tenths: int) -> list[str]:
    return [f"same {measure} {step}" for step in TENTHS[:tenths]]


class _PairScorer:
    """Gives the total of `pair_features` without spelling them out for each pair."""

    def __init__(self, weights: Weights) -> None:
        self._of_traits = cache(lambda traits: total(_trait_features(*traits), weights))
        self._of_tenths = [
            [total(_tenth_features(measure, n), weights) for n in range(len(TENTHS) + 1)]
            for measure in MEASURES
        ]

    def __call__(self, one: Trigger, other: Trigger) -> float:
        traits, tenths = _compared(one, other)
        odds: float = sum(map(getitem, self._of_tenths, tenths))
        return self._of_traits(traits) + odds


def may_be_news(word: Word, analysis: Analysis) -> bool:
    heads_title = word.sentence.field == "title" and word.head is None and word in analysis.reading
    return heads_title or news_chance(word, analysis.reading) >= POSSIBLE_NEWS


def _fit(trigger: Trigger, group: list[Trigger], score: _PairScorer) -> float:
    """Returns the mean log odds that the trigger belongs, trusting the likelier triggers more."""
    if len(group) == 1 and trigger.likeness[group[0]][0] <= LEAST_COSINE:
        return SAME  # the commonest case
    is_near = any(trigger.likeness[one][0] > LEAST_COSINE for one in group)
    if not (is_near and all(may_be_same(trigger, one) for one in group)):
        return SAME
    return sum([one.chance * score(trigger, one) for one in group]) / sum(
        [one.chance for one in group]
    )

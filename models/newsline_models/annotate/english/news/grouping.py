"""Groups an article's possible news triggers into happenings."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache

from newsline_models.annotate.english.analysis import Analysis, Anchors
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.news.happenings import Happening, news_chance
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import Weights, total

POSSIBLE_NEWS = 0.06
MAX_TRIGGERS = 50
LEAST_COSINE = 0.1
SAME = 0.3  # the mean log odds from which a trigger joins a happening
AROUND = 9  # words on either side of a trigger
TENTHS = [step / 10 for step in range(1, 10)]


class Trigger:
    """One trigger, with what is needed to compare it with another."""

    def __init__(self, word: Word, analysis: Analysis, anchors: Anchors) -> None:
        self.word = word
        self.alone = Happening({word: news_chance(word, analysis.reading)}, analysis.reading)
        self.when, self.type = self.alone.shares(outputs.WHEN), self.alone.shares(outputs.TYPE)
        self.status = status_of(word)
        dating = anchors.dates[word]
        self.stated = dating.date if dating.expression else None
        self.is_vague = dating.is_vague
        heads = (head for _, head in anchors.arguments[word])
        self.names = {chain for head in heads for chain in analysis.references.chains_of(head)}
        near = filter(None, map(word.neighbour, range(-AROUND, AROUND + 1)))
        self.content = {one.lemma.lower() for one in near if one.is_noun or one.tag == "CD"}
        self.path = {word, *word.ancestors()}


def news_triggers(analysis: Analysis, anchors: Anchors) -> list[Trigger]:
    """Returns the triggers that may state news, the likeliest first."""
    chances = {word: news_chance(word, analysis.reading) for word in analysis.triggers}
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:MAX_TRIGGERS]
    return [
        Trigger(word, analysis, anchors)
        for word in likeliest
        if chances[word] >= POSSIBLE_NEWS or (_heads_title(word) and word in analysis.reading)
    ]


def find_happenings(analysis: Analysis, anchors: Anchors, weights: Weights) -> list[Happening]:
    """Each trigger, the likeliest first, joins the happening that fits it best, or starts one."""
    groups: list[list[Trigger]] = []
    for trigger in news_triggers(analysis, anchors):
        fits = [(_fit(trigger, group, weights), -number) for number, group in enumerate(groups)]
        fit, position = max(fits, default=(SAME, 0))
        if fit > SAME:
            groups[-position].append(trigger)
        else:
            groups.append([trigger])
    return [_happening(group) for group in groups]


def may_be_same(one: Trigger, other: Trigger) -> bool:
    """A denial is not what it denies, and what happened on two stated dates happened twice."""
    statuses = {one.status, other.status}
    short, long = sorted((one.stated or "", other.stated or ""))
    if long and (one.is_vague or other.is_vague) and root_of(one.word) != root_of(other.word):
        return False  # each has a time of its own, and they cannot be compared
    if len(statuses) > 1:
        return "negated" not in statuses and (long.startswith(short) or "planned" in statuses)
    return long.startswith(short)


def pair_features(one: Trigger, other: Trigger) -> list[str]:
    a, b = sorted((one.word, other.word), key=lambda word: word.index)
    shared = len(one.content & other.content) / max(min(len(one.content), len(other.content)), 2)
    apart = min(b.sentence.index - a.sentence.index, 4)
    measures = {
        "cosine": float(one.alone.vector @ other.alone.vector),
        "when": float(one.when @ other.when),
        "type": float(one.type @ other.type),
        "leading": min(one.alone.leading, other.alone.leading),
        "leading differs": abs(one.alone.leading - other.alone.leading),
        "content": shared if apart else 0,
    }
    features = [
        "any",
        f"root {root_of(a) == root_of(b)} {bool(apart)}",
        f"apart {apart} {a.sentence.field}",
        f"steps {min(len(one.path ^ other.path), 4) if not apart else ''}",
        f"stated {bool(one.stated) + bool(other.stated)} {one.stated == other.stated}",
        f"status {one.status == other.status}",
        f"tense {tense_of(a) == tense_of(b)} {a.is_verb and b.is_verb}",
        f"names {bool(one.names and other.names)} {bool(one.names & other.names)}",
        f"other names {min(len(one.names - other.names), len(other.names - one.names), 1)}",
    ]
    same = [f"same {feature}" for feature in features]
    for name, value in measures.items():
        same += _tenths(name)[: bisect_left(TENTHS, value)]
    return same


@cache
def _tenths(name: str) -> list[str]:
    return [f"same {name} {step}" for step in TENTHS]


def _heads_title(word: Word) -> bool:
    return word.sentence.field == "title" and word.head is None


def _fit(trigger: Trigger, group: list[Trigger], weights: Weights) -> float:
    is_near = any(trigger.alone.vector @ one.alone.vector > LEAST_COSINE for one in group)
    if not (is_near and all(may_be_same(trigger, one) for one in group)):
        return SAME
    odds = {one.word: total(pair_features(trigger, one), weights) for one in group}
    return odds[group[0].word] if len(group) == 1 else _happening(group).mean(odds)


def _happening(group: list[Trigger]) -> Happening:
    chances = {word: chance for one in group for word, chance in one.alone.chances.items()}
    return Happening(chances, group[0].alone.reading)

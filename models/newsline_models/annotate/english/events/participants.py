"""Finds the named participants that the dependency rules miss.

Event nouns often leave their participants implicit, some participants follow a preposition, and a
wrong parse detaches others. A logistic model scores each entity that is named or referred to near
the trigger.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.entities.chains import Chain
from newsline_models.annotate.english.events.arguments import is_passive
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import Weights, steps, total

FILE = "participants.json.gz"
LIKELY = 0.4  # chosen by cross-validation
WORDS_BEFORE, WORDS_AFTER = 60, 20
MAX_PATH = 5
SAME_PHRASE = {"appos", "conj"}
DISTANCES = (1, 2, 3, 5, 8, 12, 20, 35)


class Candidate(NamedTuple):
    """An entity's nearest reference to a trigger, and whether the rules made it an argument."""

    word: Word
    chain: Chain
    is_argument: bool


class Participants:
    """Finds and scores candidate participants for the events of one document."""

    def __init__(self, analysis: Analysis) -> None:
        self._references = references = analysis.references
        self._party_odds = analysis.party_odds
        self._mentions = references.mentions
        self._indexes = [word.index for word in self._mentions]

    def candidates(self, trigger: Word, arguments: Sequence[Argument]) -> list[Candidate]:
        """Returns entities in the trigger's sentence and, for a noun, the previous sentence."""
        chains_of = self._references.chains_of
        first = bisect_left(self._indexes, trigger.index - WORDS_BEFORE)
        last = bisect_left(self._indexes, trigger.index + WORDS_AFTER)
        reach = 0 if trigger.is_verb else 1
        near = [
            word
            for word in self._mentions[first:last]
            if 0 <= trigger.sentence.index - word.sentence.index <= reach and word is not trigger
        ]
        near.sort(
            key=lambda word: (
                word.sentence is not trigger.sentence,
                abs(word.index - trigger.index),
            )
        )
        found = {c: Candidate(w, c, True) for _, w in arguments for c in chains_of(w)}
        for word in near:
            for chain in chains_of(word):
                if chain not in found:
                    found[chain] = Candidate(word, chain, False)
        return list(found.values())

    def features(
        self, trigger: Word, candidate: Candidate, arguments: Sequence[Argument]
    ) -> list[str]:
        kind, uses = candidate.chain.kind, len(candidate.chain.spans)
        rule = "rule" if candidate.is_argument else "other"
        form = "verb" if trigger.is_verb else "noun"
        named = any(self._references.chains_of(word) for _, word in arguments)
        return [
            *relation_features(trigger, candidate.word, arguments, candidate.is_argument),
            *steps(f"{rule} actor", self._party_odds(trigger, "actor").get(candidate.chain)),
            *steps(f"{rule} target", self._party_odds(trigger, "target").get(candidate.chain)),
            f"{rule} {form} kind {kind}",
            f"{rule} {form} uses {min(uses, 8) // 2}",
            f"{rule} {form} named {named}",
            f"{rule} {form} kind {kind} named {named}",
            f"{rule} {form} kind {kind} {_field(trigger)}",
        ]

    def added(
        self, trigger: Word, arguments: Sequence[Argument], weights: Weights
    ) -> Iterator[Argument]:
        has_agent = any(role == "agent" for role, _ in arguments)
        for candidate in self.candidates(trigger, arguments):
            if candidate.is_argument or candidate.chain.kind == "place":
                continue
            if total(self.features(trigger, candidate, arguments), weights) > _log_odds(LIKELY):
                acts = candidate.chain.kind != "product" and candidate.word.index < trigger.index
                yield "agent" if acts and not has_agent else "patient", candidate.word


def relation_features(
    trigger: Word, word: Word, arguments: Sequence[Argument], is_argument: bool
) -> list[str]:
    """Returns features of how `word` relates to the trigger, whichever entity it refers to."""
    form = "verb" if trigger.is_verb else "noun"
    if is_argument:
        return [f"rule {form}", f"rule {form} {word.dep}"]
    roles = "".join(sorted({role[0] for role, _ in arguments}))
    frame = f"{form} {roles} {'passive' if trigger.is_verb and is_passive(trigger) else ''}"
    features = [f"other {form}", f"frame {frame}", f"trigger {form} {trigger.dep} {roles}"]
    if not trigger.is_verb:
        determiner = trigger.child("det", "poss")
        features += [
            f"determiner {determiner.lower if determiner else ''} {trigger.tag} {roles}",
            f"noun {trigger.lemma}",
            f"field {_field(trigger)}",
        ]
    if word.sentence is not trigger.sentence:
        return [*features, "earlier sentence", f"earlier sentence {word.dep}"]
    side = "before" if word.index < trigger.index else "after"
    distance = bisect_left(DISTANCES, abs(word.index - trigger.index))
    path = _path(trigger, word)
    features += [
        f"{side} {distance} {form}",
        f"{side} {distance} {frame}",
        f"word {word.dep} {side} {frame}",
        f"length {min(len(path), MAX_PATH + 2)} {frame}",
        f"tense {tense_of(trigger)} {roles} {side}",
        f"last {path[-2:]} {form} {roles}",
    ]
    if len(path) <= MAX_PATH:
        whole = f"path {path}"
        features += [f"{whole} {form}", f"{whole} {frame}", f"{whole} {trigger.lemma}"]
        features.append(f"shape {[step[0] for step in path]} {form}")
    return features


def _path(trigger: Word, word: Word) -> list[str]:
    """Returns the dependency path from the trigger to the word, with prepositions spelled out."""
    up = [trigger, *trigger.ancestors()]
    down = []
    while word not in up and word.head is not None:
        down.append(word)
        word = word.head
    steps = [("<", w) for w in up[: up.index(word)]] if word in up else [("?", trigger)]
    steps += [(">", w) for w in reversed(down)]
    return [
        arrow + (w.lower if w.dep == "prep" else w.dep)
        for arrow, w in steps
        if w.dep != "pobj" and not (w.dep in SAME_PHRASE and w.is_noun)
    ]


def _field(trigger: Word) -> str:
    entry = (trigger.lexicon.verbs if trigger.is_verb else trigger.lexicon.nouns).get(trigger.lemma)
    return entry.field if entry else ""


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))

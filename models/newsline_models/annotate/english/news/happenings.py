"""The triggers of one article that tell of the same news, such as its headline and its lead."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import Floats, Reading
from newsline_models.annotate.english.parsing.document import Sentence, Word

# The thresholds in this package were chosen on the held-out labels.
LIKELY_NEWS = 0.25


@dataclass(frozen=True)
class Happening:
    """`chances` has each trigger's probability of stating news, the likeliest trigger first."""

    chances: Mapping[Word, float]
    reading: Reading

    @property
    def trigger(self) -> Word:
        return next(iter(self.chances))

    @cached_property
    def by_sentence(self) -> dict[Word, float]:
        """The likeliest trigger of each sentence, with the probability that any of them is news.

        In "agreed to buy", the encoder divides its probability between the two verbs.
        """
        grouped: dict[Sentence, list[Word]] = defaultdict(list)
        for word in self.chances:
            grouped[word.sentence].append(word)
        return {own[0]: min(1, sum(map(self.chances.__getitem__, own))) for own in grouped.values()}

    def mean(self, values: Mapping[Word, float]) -> float:
        """Averages some triggers' values, trusting the likelier triggers more."""
        total = sum(self.chances[word] for word in values)
        return sum(self.chances[word] * value for word, value in values.items()) / total

    @cached_property
    def likeliest_type(self) -> int:
        """The number of the type that the encoder alone would give."""
        return int(self.shares(outputs.TYPE).argmax())

    def shares(self, columns: slice) -> Floats:
        """Returns the mean probability of each of the classes in these columns."""
        odds = np.exp(np.array([self.reading.row(word)[columns] for word in self.chances]))
        chances = np.array(list(self.chances.values()))
        mean: Floats = chances / (odds.sum(axis=1) * chances.sum()) @ odds
        return mean

    @cached_property
    def leading(self) -> float:
        """The probability that this is what the article was written to report."""
        row = self.reading.row
        return self.mean({word: probability(row(word)[outputs.LEADING]) for word in self.chances})

    @cached_property
    def vector(self) -> Floats:
        return _unit(sum(p * vector_of(word, self.reading) for word, p in self.chances.items()))


def probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (max(1 - chance, 0) + 1e-4))


def news_chance(word: Word, reading: Reading) -> float:
    return probability(reading.row(word)[outputs.NEWS]) if word in reading else 0.0


def missed_triggers(analysis: Analysis) -> Iterator[Word]:
    for word in analysis.document.words:
        is_free = word.index not in analysis.in_timex and not analysis.references.is_name(word)
        if is_free and word.text[0].isalpha() and news_chance(word, analysis.reading) > LIKELY_NEWS:
            yield word


def vector_of(word: Word, reading: Reading) -> Floats:
    return _unit(reading.row(word)[outputs.VECTOR])


def _unit(vector: Floats | float) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)

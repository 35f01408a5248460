"""The triggers of one article that tell of the same news, such as its headline and its lead."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add

import numpy as np

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import Floats, Reading
from newsline_models.annotate.english.parsing.document import Sentence, Word

# The thresholds in this package were chosen on the held-out labels.
LIKELY_NEWS = 0.25
# Multiplying a row by this gives each column the sum of its group of classes.
CLASSES = np.eye(outputs.WHEN.stop, dtype=np.float32)
for _group in (outputs.TYPE, outputs.STATUS, outputs.WHEN):
    CLASSES[_group, _group] = 1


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
        total = weighted = 0.0
        for word, value in values.items():
            total += self.chances[word]
            weighted += self.chances[word] * value
        return weighted / total

    @cached_property
    def likeliest_type(self) -> int:
        """The number of the type that the encoder alone would give."""
        shares = self.shares(outputs.TYPE)
        return shares.index(max(shares))

    def shares(self, columns: slice) -> list[float]:
        """Returns the mean probability of each of the classes in these columns."""
        return self._means[columns]

    @cached_property
    def _means(self) -> list[float]:
        """The mean of the triggers' rows, once each group of classes is made to sum to 1."""
        odds = np.exp(self._rows[:, : CLASSES.shape[0]])
        chances = np.array(list(self.chances.values()))
        means: list[float] = (
            chances.dot(odds / odds.dot(CLASSES)) / sum(self.chances.values())
        ).tolist()
        return means

    @cached_property
    def _rows(self) -> Floats:
        return np.array([self.reading.row(word) for word in self.chances])

    @cached_property
    def leading(self) -> float:
        """The probability that this is what the article was written to report."""
        odds = self._rows[:, outputs.LEADING].tolist()
        return self.mean(dict(zip(self.chances, map(probability, odds), strict=True)))

    @cached_property
    def vector(self) -> Floats:
        return _unit(reduce(add, [p * vector_of(w, self.reading) for w, p in self.chances.items()]))


def probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / ((1 - chance if chance < 1 else 0) + 1e-4))


def news_chance(word: Word, reading: Reading) -> float:
    odds = reading.log_odds(word, outputs.NEWS)
    return 0.0 if odds is None else probability(odds)


def vector_of(word: Word, reading: Reading) -> Floats:
    return _unit(reading.row(word)[outputs.VECTOR])


def _unit(vector: Floats) -> Floats:
    return vector / math.sqrt(vector.dot(vector))

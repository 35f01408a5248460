"""Which entities a reader has in mind at a point in the text."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable

from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.parsing.document import Word

ROLE_WEIGHTS = {"nsubj": 3.0, "nsubjpass": 2.5, "dobj": 1.6, "attr": 1.2, "poss": 1.4, "pobj": 1.0}
OTHER_WEIGHT = 0.6
MAIN_CLAUSE_BONUS = 1.3
FADING = 0.5  # per sentence
REPETITION = 0.3  # what mentions other than the strongest count for
TOPIC_WEIGHT = 0.06  # per earlier mention, up to TOPIC_MENTIONS
TOPIC_MENTIONS = 8
REMEMBERED = 80
GUESSED = 0.5  # what a mention counts for if it is not sure


class Prominence:
    """Recent mentions, weighted by grammatical role and faded by distance."""

    def __init__(self) -> None:
        self._recent: deque[tuple[Chain, Word, float]] = deque(maxlen=REMEMBERED)

    def note(self, chain: Chain, word: Word, *, is_sure: bool) -> None:
        self._recent.append((chain, word, weight_of(word) * (1 if is_sure else GUESSED)))

    def latest(self, anaphor: Word, reach: int) -> list[Word]:
        """The mentions within `reach` sentences before the anaphor, latest first."""
        words = (word for _, word, _ in reversed(self._recent))
        return [
            word for word in words if 0 <= anaphor.sentence.index - word.sentence.index <= reach
        ]

    def ranked(
        self, anaphor: Word, fits: Callable[[Chain], float], reach: int
    ) -> list[tuple[float, Chain]]:
        """The chains mentioned within `reach` sentences, best first. `fits` scales each score."""
        weights: dict[Chain, list[float]] = defaultdict(list)
        counts: dict[Chain, int] = defaultdict(int)
        for chain, word, weight in self._recent:
            counts[chain] += 1
            distance = abs(anaphor.sentence.index - word.sentence.index)
            if distance <= reach:
                weights[chain].append(weight * FADING**distance)
        scores = {c: max(w) + REPETITION * (sum(w) - max(w)) for c, w in weights.items()}
        fitted = [
            ((score + TOPIC_WEIGHT * min(counts[chain], TOPIC_MENTIONS)) * fits(chain), chain)
            for chain, score in scores.items()
        ]
        return sorted((pair for pair in fitted if pair[0] > 0), key=lambda pair: -pair[0])


def weight_of(word: Word) -> float:
    while word.dep in {"conj", "appos"} and word.head is not None:
        word = word.head
    in_main_clause = word.head is not None and word.head.head is None
    return ROLE_WEIGHTS.get(word.dep, OTHER_WEIGHT) * (MAIN_CLAUSE_BONUS if in_main_clause else 1)

"""Measures how close two triggers are in meaning, ignoring their sentences."""

from __future__ import annotations

import math
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsline_models.lexicon.synonyms import SIDES
from newsline_models.lexicon.vectors import LENGTH, WordVectors
from newsline_models.lexicon.wordnet import Lexicon

# A trigger's lemma (with its particle, if any) and the verb it derives from: ("closure", "close").
Action = tuple[str, str]

MIN_COSINE = 55  # per cent; words further apart are compared only if they are synonyms


class Closeness(NamedTuple):
    """Measures from 0 to 100. `listed` means the same root or synonyms in `synonyms.py`."""

    same_lemma: int
    same_root: int
    listed: int
    synonymy: int
    cosine: int
    least_rarity: int
    most_rarity: int


class _Meaning(NamedTuple):
    ranks: dict[int, int]
    sides: frozenset[int]
    vector: NDArray[np.int64]
    rarity: int
    number: int  # its row in the word vectors
    # Lemma, root, senses and synonym lists. Two triggers that share none of these can be close only
    # through their vectors.
    lexical_keys: frozenset[int | str]


class Meanings:
    """Looks triggers up in WordNet and the word vectors, and caches the results."""

    def __init__(self, lexicon: Lexicon, vectors: WordVectors) -> None:
        self._lexicon = lexicon
        self.vectors = vectors
        self.of = lru_cache(maxsize=5_000)(self._meaning)
        self.closeness = lru_cache(maxsize=20_000)(self._closeness)

    def _closeness(self, one: Action, other: Action) -> Closeness | None:
        """Returns None for opposites, and for words too far apart to describe the same event."""
        a, b = self.of(one), self.of(other)
        same_root = one[1] == other[1] or one[0] == other[0]
        shares_side = not a.sides.isdisjoint(b.sides)
        if not shares_side and any(side ^ 1 in b.sides for side in a.sides):
            return None
        shared = [300 // (3 + rank + b.ranks[s]) for s, rank in a.ranks.items() if s in b.ranks]
        synonymy = 100 if shares_side or same_root else max(shared, default=0)
        cosine = 100 if same_root else max(0, int(a.vector @ b.vector) * 100 // LENGTH**2)
        if not synonymy and cosine < MIN_COSINE:
            return None
        rarities = sorted((a.rarity, b.rarity))
        return Closeness(
            100 * (one[0] == other[0]),
            100 * same_root,
            100 * (shares_side or same_root),
            synonymy,
            cosine,
            *rarities,
        )

    def _meaning(self, action: Action) -> _Meaning:
        lemma, root = action
        verb = self._lexicon.verbs.get(lemma) or self._lexicon.verbs.get(root)
        noun = self._lexicon.nouns.get(lemma)
        ranks = {s: rank for entry in (verb, noun) if entry for rank, s in enumerate(entry.senses)}
        spelled = {lemma} if "_" in lemma else {lemma, root}
        sides = frozenset(side for side, words in enumerate(SIDES) if not words.isdisjoint(spelled))
        numbers = self.vectors.numbers
        number = numbers.get(lemma) or numbers.get(root, 0)
        rarity = min(100, math.isqrt(number)) if number else 100
        lexical_keys = frozenset[int | str](
            [lemma, root, *ranks, *(f"side {side}" for side in sides)]
        )
        vector = self.vectors.rows[number].astype(np.int64)
        return _Meaning(ranks, sides, vector, rarity, number, lexical_keys)


class Actions:
    """One bucket's triggers. A busy day has many, so distant pairs are ruled out in bulk."""

    def __init__(self, actions: Collection[Action], known: Meanings) -> None:
        self._known = known
        self._actions = list(actions)
        meanings = [known.of(action) for action in actions]
        self._lexical_keys = [meaning.lexical_keys for meaning in meanings]
        # Products of these small whole numbers stay below 2**24, so float32 is exact.
        self._vectors = known.vectors.rows[[m.number for m in meanings]].astype(np.float32)

    def close_to(self, action: Action) -> list[tuple[Action, Closeness]]:
        meaning = self._known.of(action)
        products = self._vectors @ meaning.vector.astype(np.float32)
        is_near = (products >= MIN_COSINE * LENGTH**2 // 100).tolist()
        return [
            (other, close)
            for other, near, lexical_keys in zip(
                self._actions, is_near, self._lexical_keys, strict=True
            )
            if (near or not lexical_keys.isdisjoint(meaning.lexical_keys))
            and (close := self._known.closeness(action, other))
        ]

"""Porter stems, which both papers use."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # slow to import, and most methods never stem

    stemmer: Callable[[str], str] = PorterStemmer().stem
    return stemmer


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Returns the Porter stem, without a phrasal verb's particle."""
    return _porter()(word.partition("_")[0])

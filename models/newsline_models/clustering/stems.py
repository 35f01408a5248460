"""Links by stem, except within one article's speech (Cornegruta and Vlachos, 4.3)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from newsline_models.coverage import Claim
from newsline_models.events.verbs import REPORTING
from newsline_models.wordlists import wordset

COMMUNICATION = REPORTING | wordset("announcement ask speak speech statement talk")


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # slow to import, and most methods never stem

    stemmer: Callable[[str], str] = PorterStemmer().stem
    return stemmer


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """The Porter stem, without a phrasal verb's particle."""
    return _porter()(word.partition("_")[0])


def is_communication(lemma: str) -> bool:
    return lemma.partition("_")[0] in COMMUNICATION


def stem_links(claims: Sequence[tuple[str, Claim]]) -> Iterator[tuple[int, int]]:
    """Links (article id, claim) pairs of one date.

    Two sayings of one article would still meet through a third in another article, so each
    article's nth saying joins only the nth of the others.
    """
    in_text_order = sorted(enumerate(claims), key=lambda item: (item[1][1].field, item[1][1].start))
    sayings: Counter[tuple[str, str]] = Counter()
    first: dict[tuple[str, int], int] = {}
    for number, (article, claim) in in_text_order:
        root, turn = stem(claim.signature.lemma), 0
        if is_communication(claim.signature.lemma):
            turn = sayings[article, root]
            sayings[article, root] += 1
        yield first.setdefault((root, turn), number), number

"""The organisation that a person speaks for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.nouns import CHIEFS

REACH = 10  # words


def note_employers(chains: Sequence[Chain], named: Mapping[Word, Chain]) -> None:
    """From "X chairman Ida Marsh" and "Ida Marsh, chairman of X".

    A chief executive of no stated firm runs the one that the story opens with.
    """
    first = next((chain for chain in chains if chain.kind == "organisation"), None)
    for chain in chains:
        if chain.kind == "person":
            near = (named[w] for span in chain.spans for w in _around(span.head) if w in named)
            stated = next((other for other in near if other.kind == "organisation"), None)
            chain.is_employer_stated = stated is not None
            chain.employer = stated or (first if chain.nouns & (CHIEFS - {"officer"}) else None)


def _around(head: Word) -> list[Word]:
    """The nearby words of the name's own phrase."""
    top = head.head if head.dep == "appos" and head.head is not None else head
    near = (head.neighbour(distance) for distance in range(1 - REACH, REACH))
    return [word for word in near if word is not None and (word is top or top in word.ancestors())]

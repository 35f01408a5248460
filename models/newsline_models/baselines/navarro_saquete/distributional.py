"""Links mentions by the topics of their arguments (Navarro-Colorado and Saquete, 3.1.5)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from newsline_models.annotate.english.analysis import Argument
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.baselines.navarro_saquete.lexical import synonym_links
from newsline_models.baselines.navarro_saquete.topic_space import TopicSpace
from newsline_models.baselines.stemming import stem
from newsline_models.components import components
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.records import Signature

THRESHOLD = 0.9
CONTENT_TAGS = ("NN", "JJ", "VB")
MAX_WORDS = 60
BLOCK = 256  # rows compared at a time, so that memory is linear in the number of mentions


def argument_stems(trigger: Word, arguments: Sequence[Argument]) -> tuple[str, ...]:
    """Returns the stems of the content words in A0 and A1, or a noun trigger's own stem."""
    if not trigger.is_verb:
        return (stem(trigger.lower),)
    own_clause = set(trigger.subtree())
    words: set[Word] = set()
    # The A1 of "said" or "agreed" is a clause. It is not among the participants, so add it here.
    for head in [head for _, head in arguments] + trigger.children_by("ccomp", "xcomp"):
        phrase = set(head.subtree())
        words |= phrase - own_clause if trigger in phrase else phrase
    content = sorted(filter(_is_content, words), key=lambda word: word.index)
    return tuple(sorted(stem(word.lower) for word in content[:MAX_WORDS]))


def _is_content(word: Word) -> bool:
    is_auxiliary = word.dep in {"aux", "auxpass"}
    return word.tag.startswith(CONTENT_TAGS) and not is_auxiliary and word.text[0].isalpha()


def topic_links(signatures: Sequence[Signature], space: TopicSpace) -> Iterator[tuple[int, int]]:
    """Links mentions whose summed vectors have a cosine of at least 0.9.

    Mentions with identical words are always linked, even if this topic space lacks those words,
    because their cosine would be 1 in any space that had them.
    """
    first: dict[tuple[str, ...], int] = {}
    for number, signature in enumerate(signatures):
        if signature.words:
            yield first.setdefault(signature.words, number), number
    numbers = list(first.values())
    # Sums of integer products below 2**53 are exact in float64, in whatever order BLAS adds them.
    vectors = np.array([space.vector(words) for words in first], np.float64, ndmin=2)
    squares = (vectors * vectors).sum(axis=1)
    for start in range(0, len(numbers), BLOCK):
        dots = vectors[start : start + BLOCK] @ vectors.T
        bounds = THRESHOLD * np.sqrt(np.outer(squares[start : start + BLOCK], squares))
        for row, column in np.argwhere((dots >= bounds) & (dots > 0)).tolist():
            if start + row < column:
                yield numbers[start + row], numbers[column]


def synonym_and_topic_links(
    signatures: Sequence[Signature], lexicon: Lexicon, space: TopicSpace
) -> Iterator[tuple[int, int]]:
    """Splits each lexical cluster by topic, as in the paper's example 12."""
    for group in components(len(signatures), synonym_links(signatures, lexicon)):
        for a, b in topic_links([signatures[number] for number in group], space):
            yield group[a], group[b]

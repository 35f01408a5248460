"""Builds the event detector's input features for a word."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.vectors import LENGTH
from newsline_models.lexicon.wordnet import Lexicon

CANDIDATE_TAGS = frozenset({"JJ", "NN", "NNS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
FUNCTION_WORD_DEPS = frozenset({"aux", "auxpass", "det", "mark", "neg", "prep", "prt"})
# Scales a word vector's components to the same magnitude as those of the parser's vectors.
WORD_SCALE = 5 / LENGTH
CONTEXT_SCALE = 0.3
CONTEXT_WIDTH = 96


def candidates(document: Document) -> list[Word]:
    """Returns possible triggers: verbs, common nouns and predicative adjectives ("is idle")."""
    return [
        word
        for word in document.words
        if word.tag in CANDIDATE_TAGS
        and word.dep not in {"aux", "auxpass"}
        and (word.tag != "JJ" or word.dep != "amod")
        and word.text[0].isalpha()
    ]


def named_features(word: Word) -> list[str]:
    lemma, tag, head = word.lemma, word.tag, word.head
    part = tag[0]
    names = [*_of_lemma(lemma, part, word.lexicon), f"word {word.lower}", f"place {tag} {word.dep}"]
    if head is not None:
        names.append(f"head {part} {word.dep} {head.lemma}")
        names.append(f"under {tag} {head.tag} {head.dep}")
    for child in word.children:
        if child.dep in FUNCTION_WORD_DEPS:
            names.append(f"child {part} {child.lower}")
        elif child.dep != "punct":
            names.append(f"has {part} {child.dep} {child.label}")
    return names


def dense_features(words: Sequence[Word], document: Document) -> NDArray[np.float32]:
    """Returns a row for each word: the parser's context vector, then the lemma's word vector."""
    vectors = document.models.vectors
    own = vectors.rows[[vectors.numbers.get(word.lemma, 0) for word in words]]
    if document.context.size:
        context = document.context[[word.index for word in words]]
    else:  # the text was not parsed by the pinned pipeline
        context = np.zeros((len(words), CONTEXT_WIDTH), np.float32)
    return np.hstack([context * CONTEXT_SCALE, own.astype(np.float32) * WORD_SCALE])


@lru_cache(maxsize=20_000)
def _of_lemma(lemma: str, part: str, lexicon: Lexicon) -> tuple[str, ...]:
    names = [f"lemma {part} {lemma}", f"ending {part} {lemma[-3:]}"]
    if part == "V" and (verb := lexicon.verbs.get(lemma)):
        names.append(f"verb {verb.field}")
    elif part == "N" and (noun := lexicon.nouns.get(lemma)):
        names.append(f"noun {noun.field}")
        names.append(f"eventive {noun.eventive // 2} {bool(noun.verb)}")
    return tuple(names)

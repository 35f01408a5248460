"""Two ways to tag and parse paragraphs: with spaCy's own steps, or faster with the same weights."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from spacy import attrs
from spacy.language import Language

from newsline_models.annotate.english.parsing.context import FEATURES, ContextEncoder, Floats
from newsline_models.annotate.english.parsing.named_entities import Name, NameFinder
from newsline_models.annotate.english.parsing.trees import TreeFinder, sentence_starts

# spaCy works out a dozen more attributes for each new word, which nothing here reads.
USED_ATTRIBUTES = (attrs.IS_SPACE, attrs.LOWER, attrs.NORM, attrs.PREFIX, attrs.SHAPE, attrs.SUFFIX)
COLUMNS = [attrs.IDS[name] for name in (*FEATURES, "IDX")]
SPELLING_AND_OFFSET = [COLUMNS.index(attrs.ORTH), COLUMNS.index(attrs.IDX)]

Token = tuple[str, int, str, str, bool]  # text, offset, tag, label, whether it opens a sentence


@dataclass(frozen=True)
class Parse:
    """A batch of paragraphs. `heads` and `names` count tokens across all of them."""

    lengths: list[int]
    tokens: list[Token]
    heads: list[int]
    names: list[Name]
    context: Floats


class OrdinaryPipeline:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def parse(self, paragraphs: Sequence[str]) -> Parse:
        docs = list(self._nlp.pipe(paragraphs))
        lengths = [len(doc) for doc in docs]
        placed = list(zip(docs, accumulate(lengths, initial=0), strict=False))
        return Parse(
            lengths,
            [(t.text, t.idx, t.tag_, t.dep_, bool(t.is_sent_start)) for doc in docs for t in doc],
            [first + token.head.i for doc, first in placed for token in doc],
            [(at + one.start, at + one.end, one.label_) for doc, at in placed for one in doc.ents],
            np.concatenate([np.asarray(doc.tensor) for doc in docs]),
        )


class QuickPipeline:
    """Only for the pinned pipeline, and for paragraphs that have no whitespace tokens."""

    def __init__(self, nlp: Language) -> None:
        steps: dict[str, Any] = dict(nlp.pipeline)
        vocab: Any = nlp.vocab
        vocab.lex_attr_getters = {one: vocab.lex_attr_getters[one] for one in USED_ATTRIBUTES}
        self._nlp, self._text_of = nlp, cache(vocab.strings.__getitem__)
        self._encoder = ContextEncoder(nlp, [steps["tok2vec"].model, steps["ner"].model])
        self._tags = [sys.intern(tag) for tag in steps["tagger"].labels]  # quicker to compare
        self._tagger = steps["tagger"].model.get_ref("softmax")
        self._trees, self._names = TreeFinder(steps["parser"]), NameFinder(steps["ner"])

    def parse(self, paragraphs: Sequence[str]) -> Parse:
        docs = [self._nlp.tokenizer(paragraph) for paragraph in paragraphs]
        lengths = [len(doc) for doc in docs]
        features: Any = np.concatenate([doc.to_array(COLUMNS) for doc in docs])
        context, for_names = self._encoder.vectors(features, lengths)
        scores = context @ self._tagger.get_param("W").T + self._tagger.get_param("b")
        tags = [self._tags[number] for number in scores.argmax(axis=1).tolist()]
        heads, labels = self._trees.trees(context, lengths)
        starts = sentence_starts(heads)
        spellings, offsets = features[:, SPELLING_AND_OFFSET].T.tolist()
        texts = map(self._text_of, spellings)
        tokens = list(zip(texts, offsets, tags, labels, starts, strict=True))
        return Parse(lengths, tokens, heads, self._names.names(for_names, starts), context)

"""Runs spaCy on an article."""

from __future__ import annotations

import gc
import re
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numpy as np
import spacy
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from newsline_models.parsing.blocks import DESIGNATION, Block, blocks_of
from newsline_models.parsing.document import Document, Sentence, Word
from newsline_models.parsing.headlines import restore_verb, sentence_case
from newsline_models.parsing.lemmas import lemma_finder
from newsline_models.parsing.repairs import repair
from newsline_models.records import Field

ATTRIBUTES: list[int | str] = [
    "ORTH",
    "TAG",
    "DEP",
    "ENT_TYPE",
    "ENT_IOB",
    "SENT_START",
    "HEAD",
    "IDX",
]
BEGINS_ENTITY = 3
# spaCy never forgets a word, so after this many new ones the pipeline is loaded afresh.
NEW_STRINGS = 100_000
# Split at its hyphen, "Co-founder" gives its verb a subject named Co.
UNSPLIT = re.compile(rf"{DESIGNATION.pattern}|(?i:(?:co|ex|vice)-[a-z]+(?:er|or|ent|man|ief|ive))")


class Parser:
    """A loaded spaCy pipeline."""

    def __init__(self, pipeline: Path) -> None:
        self._pipeline = pipeline
        self._load()

    def _load(self) -> None:
        # BLIS picks a slow generic kernel on many processors; numpy gives the same parse.
        set_current_ops(NumpyOps(use_blis=False))
        self.nlp = spacy.load(self._pipeline, exclude=["senter"])
        cast(Tokenizer, self.nlp.tokenizer).token_match = UNSPLIT.fullmatch
        self._lemma = lemma_finder(self.nlp)
        self._most_strings = len(self.nlp.vocab.strings) + NEW_STRINGS

    def parse(self, title: str, text: str) -> Document:
        """A batch holds one article only, so its parse cannot depend on its neighbours."""
        if len(self.nlp.vocab.strings) > self._most_strings:
            del self.nlp, self._lemma
            gc.collect()  # or two pipelines would be in memory at once
            self._load()
        blocks: list[tuple[Field, Block]] = [
            *(("title", b) for b in blocks_of(sentence_case(title, text), may_have_dateline=False)),
            *(("text", b) for b in blocks_of(text, may_have_dateline=True)),
        ]
        docs = list(self.nlp.pipe((block.text for _, block in blocks), batch_size=64))
        tensors = [np.asarray(doc.tensor) for doc in docs] or [np.zeros((0, 0), np.float32)]
        document = Document(title, text, [], [], np.concatenate(tensors))
        for paragraph, ((field, block), doc) in enumerate(zip(blocks, docs, strict=True)):
            _append(document, doc, field, paragraph, block, self._lemma)
        for sentence in document.sentences:
            if sentence.field == "title":
                restore_verb(sentence)
            repair(sentence)
        return document


def _append(
    document: Document,
    doc: Doc,
    field: Field,
    paragraph: int,
    block: Block,
    lemma_of: Callable[[str, str, str], str],
) -> None:
    strings = doc.vocab.strings
    array = doc.to_array(ATTRIBUTES)
    first = len(document.words)
    for orth, tag, dep, label, iob, opens_sentence, _, position in array.tolist():
        if opens_sentence == 1 or len(document.words) == first:
            number = len(document.sentences)
            document.sentences.append(Sentence(number, field, paragraph, [], block.is_dateline))
        text, tag, dep, sentence = strings[orth], strings[tag], strings[dep], document.sentences[-1]
        start, end = block.offsets[position], block.offsets[position + len(text) - 1] + 1
        word = Word(
            len(document.words), text, text.lower(), lemma_of(text, tag, dep), tag, dep,
            strings[label], iob == BEGINS_ENTITY, start, end, sentence,
        )  # fmt: skip
        sentence.words.append(word)
        document.words.append(word)
    distances = array[:, ATTRIBUTES.index("HEAD")].astype(np.int64).tolist()
    for word, distance in zip(document.words[first:], distances, strict=True):
        if distance:
            word.head = document.words[word.index + distance]
            word.head.children.append(word)

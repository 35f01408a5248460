"""Runs spaCy on an article."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from newsline_models.parsing.document import Document, Sentence, Word
from newsline_models.records import Field

PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")
# Bounds the parser's memory and the depth of trees where a text has no paragraph breaks.
MAX_BLOCK_CHARACTERS = 3000
ATTRIBUTES = ["ORTH", "LEMMA", "TAG", "DEP", "ENT_TYPE", "ENT_IOB", "SENT_START", "HEAD", "IDX"]
BEGINS_ENTITY = 3


class Parser:
    """A loaded spaCy pipeline."""

    def __init__(self, pipeline: Path) -> None:
        # BLIS picks a slow generic kernel on many processors; numpy gives the same parse.
        set_current_ops(NumpyOps(use_blis=False))
        self.nlp = spacy.load(pipeline, exclude=["senter"])

    def parse(self, title: str, text: str) -> Document:
        """A batch holds one article only, so its parse cannot depend on its neighbours."""
        fields: tuple[tuple[Field, str], ...] = (("title", title), ("text", text))
        blocks = [(name, *block) for name, source in fields for block in _blocks(source)]
        docs = list(self.nlp.pipe((block for _, block, _ in blocks), batch_size=64))
        tensors = [np.asarray(doc.tensor) for doc in docs] or [np.zeros((0, 0), np.float32)]
        document = Document(title, text, [], [], np.concatenate(tensors))
        for paragraph, ((name, _, offsets), doc) in enumerate(zip(blocks, docs, strict=True)):
            _append(document, doc, name, paragraph, offsets)
        return document


def _blocks(source: str) -> Iterator[tuple[str, list[int]]]:
    """Paragraphs with single spaces, and the offset in `source` of each of their characters."""
    for paragraph in PARAGRAPH.finditer(source):
        pieces: list[str] = []
        offsets: list[int] = []
        for piece in re.finditer(r"\S{1,200}", paragraph.group()):
            start = paragraph.start() + piece.start()
            pieces.append(piece.group())
            offsets.extend(range(start, start + len(piece.group()) + 1))
            ends_sentence = piece.group().endswith(".") and piece.group()[:-1].islower()
            if len(offsets) > MAX_BLOCK_CHARACTERS * (0.5 if ends_sentence else 1):
                yield " ".join(pieces), offsets
                pieces, offsets = [], []
        if pieces:
            yield " ".join(pieces), offsets


def _append(document: Document, doc: Doc, field: Field, paragraph: int, offsets: list[int]) -> None:
    strings = doc.vocab.strings
    array = doc.to_array(ATTRIBUTES)
    first = len(document.words)
    for orth, lemma, tag, dep, label, iob, opens_sentence, _, position in array.tolist():
        if opens_sentence == 1 or len(document.words) == first:
            document.sentences.append(Sentence(len(document.sentences), field, paragraph, []))
        text, start, sentence = strings[orth], offsets[position], document.sentences[-1]
        word = Word(
            len(document.words), text, text.lower(), strings[lemma].lower(), strings[tag],
            strings[dep], strings[label], iob == BEGINS_ENTITY, start, start + len(text), sentence,
        )  # fmt: skip
        sentence.words.append(word)
        document.words.append(word)
    distances = array[:, ATTRIBUTES.index("HEAD")].astype(np.int64).tolist()
    for word, distance in zip(document.words[first:], distances, strict=True):
        if distance:
            word.head = document.words[word.index + distance]
            word.head.children.append(word)

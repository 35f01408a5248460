"""Runs spaCy on an article."""

from __future__ import annotations

import gc
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from msgspec import msgpack
from spacy.language import Language
from thinc.api import NumpyOps, set_current_ops

from newsline_models.annotate import PINNED_PIPELINE
from newsline_models.annotate.english.parsing.blocks import DESIGNATION, blocks_of, title_blocks
from newsline_models.annotate.english.parsing.document import Document, Sentence, Word
from newsline_models.annotate.english.parsing.headlines import restore_verb, sentence_case
from newsline_models.annotate.english.parsing.lemmas import lemma_finder
from newsline_models.annotate.english.parsing.masking import MaskedBlock, mask
from newsline_models.annotate.english.parsing.non_story import headline_end
from newsline_models.annotate.english.parsing.pipeline import (
    OrdinaryPipeline,
    Parse,
    QuickPipeline,
    Token,
)
from newsline_models.annotate.english.parsing.repairs import repair
from newsline_models.models import Models
from newsline_models.records import Field

# The parser takes about 15 KB for each token of a batch, and every character can be a token.
PARAGRAPHS_AT_ONCE, CHARACTERS_AT_ONCE = 64, 20_000
# Recent parses are cached because the same text often arrives again soon: from another outlet, or
# with only its link or time corrected.
RECENT_TEXTS = 32
RECENT_CHARACTERS = 20_000
# spaCy's string store only grows, so the pipeline is reloaded after this many new strings.
NEW_STRINGS = 200_000
# The tokenizer's cache never evicts, and 200 articles fill its default size of 10,000.
TOKENIZER_CACHE_SIZE = 100_000
# Words to keep as one token. If "Co-founder" were split, "Co" would be parsed as the subject.
# Mere letters have no affixes, so saying that here only spares the tokenizer its slow search. Its
# special cases, such as "cannot", still apply.
UNSPLIT = re.compile(
    rf"[A-Za-z]+|{DESIGNATION.pattern}|(?i:(?:co|ex|vice)-[a-z]+(?:er|or|ent|man|ief|ive))"
)


def pipeline_name(nlp: Language) -> str:
    """Returns the pipeline's name and version, such as `en_core_web_md-3.8.0`."""
    return f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}"


class Parser:
    """A loaded spaCy pipeline.

    The pinned pipeline runs as a QuickPipeline, which gives the same results as spaCy. That depends
    on spaCy's internals, so spaCy's own steps run any other pipeline, or if `shortcut` is false.
    """

    def __init__(self, pipeline: Path, models: Models, *, shortcut: bool = True) -> None:
        self.models = models
        self._pipeline = pipeline
        self._shortcut = shortcut
        self._load()

    def _load(self) -> None:
        # BLIS picks a slow generic kernel on many processors; numpy gives the same parse.
        set_current_ops(NumpyOps(use_blis=False))
        # The pipeline's 700,000 stored strings take 135 MB, and spaCy recreates any that it needs.
        self.nlp = spacy.load(self._pipeline, exclude=["senter", "strings", "tokenizer"])
        _load_tokenizer(self.nlp.tokenizer, self._pipeline / "tokenizer")
        self._lemma = lemma_finder(self.nlp)
        is_pinned = pipeline_name(self.nlp) == PINNED_PIPELINE
        self.steps = (QuickPipeline if self._shortcut and is_pinned else OrdinaryPipeline)(self.nlp)
        self._read_cached = lru_cache(RECENT_TEXTS)(self._read)
        self._max_strings = len(self.nlp.vocab.strings) + NEW_STRINGS

    def parse(self, title: str, text: str) -> Document:
        """Parses one article. Articles never share a batch, so one cannot affect another."""
        if len(self.nlp.vocab.strings) > self._max_strings:
            del self.nlp, self._lemma, self.steps, self._read_cached
            gc.unfreeze()  # the program may have told the collector to ignore the models
            gc.collect()  # otherwise two pipelines would be in memory at once
            self._load()
        headline = sentence_case(title[: headline_end(title)], text, self.models.lexicon)
        of_title = list(title_blocks(title, headline))
        blocks = mask([*of_title, *blocks_of(text, may_have_dateline=True)], self.models)
        read = self._read_cached if len(title) + len(text) <= RECENT_CHARACTERS else self._read
        parses = read(tuple(masked.block.text for masked in blocks))
        context = np.concatenate([one.context for one in parses] or [np.zeros((0, 0), np.float32)])
        document = Document(title, text, [], [], context, self.models)
        numbered = enumerate(blocks)
        for parse in parses:
            first, tokens = len(document.words), iter(parse.tokens)
            for length, (paragraph, masked) in zip(parse.lengths, numbered, strict=False):
                field: Field = "title" if paragraph < len(of_title) else "text"
                _append(document, islice(tokens, length), field, paragraph, masked, self._lemma)
            _connect(document.words[first:], parse)
        for sentence in document.sentences:
            if sentence.field == "title":
                restore_verb(sentence)
            repair(sentence)
        return document

    def _read(self, paragraphs: tuple[str, ...]) -> list[Parse]:
        return [self.steps.parse(batch) for batch in batches_of(paragraphs)]


def _load_tokenizer(tokenizer: Any, file: Path) -> None:
    """Sets the special cases last, as spaCy works them all out again after any other change."""
    saved = file.read_bytes()
    tokenizer.from_bytes(saved, exclude=["vocab", "exceptions"])
    tokenizer.token_match, tokenizer.max_cache_size = UNSPLIT.fullmatch, TOKENIZER_CACHE_SIZE
    tokenizer.rules = msgpack.decode(saved)["exceptions"]


def batches_of(paragraphs: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for paragraph in paragraphs:
        size = sum(map(len, batch)) + len(paragraph)
        if len(batch) == PARAGRAPHS_AT_ONCE or (batch and size > CHARACTERS_AT_ONCE):
            yield batch
            batch = []
        batch.append(paragraph)
    if batch:
        yield batch


@lru_cache(maxsize=TOKENIZER_CACHE_SIZE)
def _lower(text: str) -> str:
    """A string that is used again need not be hashed again."""
    return text.lower()


def _append(
    document: Document,
    tokens: Iterable[Token],
    field: Field,
    paragraph: int,
    masked: MaskedBlock,
    lemma_of: Callable[[str, str, str], str],
) -> None:
    offsets, words, lexicon = masked.block.offsets, document.words, document.models.lexicon
    sentence, is_masked = None, bool(masked.replaced or masked.tickers)
    for text, position, tag, dep, opens_sentence in tokens:
        if opens_sentence or sentence is None:
            number = len(document.sentences)
            sentence = Sentence(number, field, paragraph, [], masked.block.is_dateline)
            document.sentences.append(sentence)
        start, end = offsets[position], offsets[position + len(text) - 1] + 1
        index, lower, lemma = len(words), _lower(text), lemma_of(text, tag, dep)
        word = Word(index, text, lower, lemma, tag, dep, "", False, start, end, sentence, lexicon)
        if is_masked:
            _unmask(word, masked)
        sentence.words.append(word)
        words.append(word)


def _connect(words: list[Word], parse: Parse) -> None:
    for word, number in zip(words, parse.heads, strict=True):
        if (head := words[number]) is not word:
            word.head = head
            head.children.append(word)
    for start, end, label in parse.names:
        words[start].opens_name = True
        for word in words[start:end]:
            word.label = label


def _unmask(word: Word, masked: MaskedBlock) -> None:
    word.tickers = masked.tickers.get(word.end, ())
    if word.start in masked.replaced:
        word.text, word.mask = masked.replaced[word.start]
        if word.mask == "name":
            word.lower = word.lemma = word.text.lower()
            word.retag("NNP")

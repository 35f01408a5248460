"""Cuts an article into the windows of word pieces that the encoder reads."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from tokenizers import Tokenizer

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import tense_of

WINDOW_PIECES = 168
CONTEXT_PIECES = 28
WORD_PIECES = 8  # a longer word, such as an address, is cut short
CACHED_WORDS = 50_000
CLS, SEP, UNKNOWN = 101, 102, 100
# Spare ids of the vocabulary say whether a window is the first, second, third or a later one.
POSITION_MARKS = (1, 2, 3, 4)
# The encoder is too small to parse well, so it is told what spaCy has found. The labels are hashed,
# because a user's pipeline may have others. Number 0 stands for none.
SYNTAX_NUMBERS = 2048
NO_SYNTAX = (0, 0, 0, 0)

Pieces = list[tuple[Word, list[int]]]
Syntax = tuple[int, ...]


@dataclass(frozen=True)
class Window:
    """Whole sentences, after the headline or, if there is none, the start of the text.

    `positions` has each word's first piece, the context's included. `words` are those for which
    this window's output counts. The first `context` pieces form the first segment. `syntax` has an
    entry for each of the `ids`.
    """

    ids: list[int]
    syntax: list[Syntax]
    context: int
    positions: dict[Word, int]
    words: list[Word]


def windows_of(document: Document, tokenizer: Tokenizer) -> list[Window]:
    story = [sentence for sentence in document.sentences if not sentence.is_dateline]
    pieces = {w: _pieces(document.quote(w, w), tokenizer) for s in story for w in s.words}
    title = [(w, pieces[w]) for s in story if s.field == "title" for w in s.words]
    text = [[(w, pieces[w]) for w in s.words] for s in story if s.field == "text"]
    heading, *overflow = list(_parts(title, 2 * CONTEXT_PIECES)) or [[]]
    opening = heading or (text[0] if text else [])
    context = next(_parts(opening, CONTEXT_PIECES), [])
    bodies = list(_packed([*overflow, *text], WINDOW_PIECES - CONTEXT_PIECES))
    if heading and not bodies:
        bodies = [[]]
    return [
        _window(number, context if number else heading, body) for number, body in enumerate(bodies)
    ]


@lru_cache(maxsize=CACHED_WORDS)
def _pieces(text: str, tokenizer: Tokenizer) -> list[int]:
    ids: list[int] = tokenizer.encode(text, add_special_tokens=False).ids
    return ids[:WORD_PIECES] or [UNKNOWN]


def _parts(sentence: Pieces, room: int) -> Iterator[Pieces]:
    return _joined(([word] for word in sentence), room)


def _packed(sentences: Sequence[Pieces], room: int) -> Iterator[Pieces]:
    return _joined((part for sentence in sentences for part in _parts(sentence, room)), room)


def _joined(runs: Iterator[Pieces], room: int) -> Iterator[Pieces]:
    """Joins consecutive runs of words for as long as they fit in `room` pieces."""
    joined: Pieces = []
    filled = 0
    for run in runs:
        size = sum(len(ids) for _, ids in run)
        if joined and filled + size > room:
            yield joined
            joined, filled = [], 0
        joined += run
        filled += size
    if joined:
        yield joined


def _window(number: int, context: Pieces, body: Pieces) -> Window:
    ids, positions = [CLS, POSITION_MARKS[min(number, len(POSITION_MARKS) - 1)]], {}
    syntax: list[Syntax] = [NO_SYNTAX] * len(ids)
    ends = []
    for segment in (context, body):
        for word, own in segment:
            positions[word] = len(ids)
            ids += own
            syntax += [_syntax(word)] + [NO_SYNTAX] * (len(own) - 1)
        ids.append(SEP)
        syntax.append(NO_SYNTAX)
        ends.append(len(ids))
    words = [word for word, _ in (body if number else context + body)]
    return Window(ids, syntax, ends[0], positions, words)


def _syntax(word: Word) -> Syntax:
    kind = word.label or (tense_of(word) if word.is_verb else "")
    above = word.head.dep if word.head else ""
    return _numbers(word.tag, word.dep, kind, above)


@cache
def _numbers(*labels: str) -> Syntax:
    hashes = (zlib.crc32(f"{number} {label}".encode()) for number, label in enumerate(labels))
    return tuple(1 + one % (SYNTAX_NUMBERS - 1) for one in hashes)

"""Cuts an article into the windows of word pieces that the encoder reads."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import chain

from tokenizers import Tokenizer

from newsline_models.annotate.english.parsing.document import Document, Sentence, Word
from newsline_models.annotate.english.parsing.tense import tense_of

WINDOW_PIECES = 168
CONTEXT_PIECES = 28
WORD_PIECES = 8  # a longer word, such as an address, is cut short
CACHED_WORDS = 50_000
CLS, SEP, UNKNOWN = 101, 102, 100
# Spare ids of the vocabulary say whether a window is the first, second, third or a later one.
POSITION_MARKS, MARK_POSITION = (1, 2, 3, 4), 1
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


def windows_of(document: Document, tokenizer: Tokenizer) -> Iterator[Window]:
    """Cuts as it goes, because the end of a long article is not read."""
    pieces_of = _cached_pieces(tokenizer)

    def pieces(sentence: Sentence) -> Pieces:
        source = document.source(sentence.field)
        return [(w, pieces_of(source[w.start : w.end])) for w in sentence.words]

    story = [sentence for sentence in document.sentences if not sentence.is_dateline]
    title = [one for sentence in story if sentence.field == "title" for one in pieces(sentence)]
    text = [sentence for sentence in story if sentence.field == "text"]
    heading, *overflow = list(_parts(title, 2 * CONTEXT_PIECES)) or [[]]
    opening = heading or (pieces(text[0]) if text else [])
    context = next(_parts(opening, CONTEXT_PIECES), [])
    bodies = _packed(chain(overflow, map(pieces, text)), WINDOW_PIECES - CONTEXT_PIECES)
    if (first := next(bodies, [])) or heading:
        yield _window(0, heading, first)
    for number, body in enumerate(bodies, 1):
        yield _window(number, context, body)


@lru_cache(maxsize=2)
def _cached_pieces(tokenizer: Tokenizer) -> Callable[[str], list[int]]:
    """A cache is much faster if its key is only a string."""
    return lru_cache(maxsize=CACHED_WORDS)(partial(_pieces, tokenizer))


def _pieces(tokenizer: Tokenizer, text: str) -> list[int]:
    if text.isascii() and text.isalpha() and (whole := tokenizer.token_to_id(text.lower())):
        return [whole]
    ids: list[int] = tokenizer.encode(text, add_special_tokens=False).ids
    return ids[:WORD_PIECES] or [UNKNOWN]


def _parts(sentence: Pieces, room: int) -> Iterator[Pieces]:
    fits = sentence and _size(sentence) <= room
    return iter([sentence]) if fits else _joined(([word] for word in sentence), room)


def _size(run: Pieces) -> int:
    return sum([len(ids) for _, ids in run])


def _packed(sentences: Iterable[Pieces], room: int) -> Iterator[Pieces]:
    return _joined((part for sentence in sentences for part in _parts(sentence, room)), room)


def _joined(runs: Iterator[Pieces], room: int) -> Iterator[Pieces]:
    """Joins consecutive runs of words for as long as they fit in `room` pieces."""
    joined: Pieces = []
    filled = 0
    for run in runs:
        size = _size(run)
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
            syntax.append(_syntax(word))
            if len(own) > 1:
                syntax += [NO_SYNTAX] * (len(own) - 1)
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

"""Runs spaCy's dependency parser, with its own weights, on the paragraphs of an article.

spaCy takes the GIL several times for each move (transition), which costs more than the arithmetic.
Here, all paragraphs advance together, by one move of the arc-eager system in each round.
"""

from __future__ import annotations

import sys
from collections.abc import Generator, Sequence
from itertools import accumulate, compress, pairwise
from struct import Struct
from typing import Any

import numpy as np

from newsline_models.annotate.english.parsing.context import Floats

# Each kind of move is one bit, so that a number can say which kinds are allowed.
KINDS = {"S": 1, "D": 2, "L": 4, "R": 8, "B": 16}
SHIFT, REDUCE, LEFT, RIGHT, BREAK = KINDS.values()
INPUTS = 8  # the tokens that the network looks at
NOBODY = -1
LIFTED = "||"  # "prep||dobj" is a "prep" that was moved up from a "dobj", to avoid crossing arcs

# The kinds of move that are allowed, then the row for each of the network's inputs.
STATE, FINISHED = Struct(f"{1 + INPUTS}n"), b""

Moves = Generator[bytes, int, None]  # yields each state, and is sent the best move


class TreeFinder:
    def __init__(self, step: Any) -> None:
        encoder, hidden, output = step.model.layers
        self._narrowing = encoder.layers[-1]
        # The two pieces of each hidden unit are put in separate halves, which is faster to compare.
        self._hidden = hidden.get_param("W").transpose(3, 0, 2, 1).reshape(hidden.get_dim("nI"), -1)
        self._padding = hidden.get_param("pad").transpose(0, 1, 3, 2).ravel()
        self._bias = hidden.get_param("b").T.ravel()
        self._weights = output.get_param("W").T.copy()
        names = [step.moves.get_class_name(number) for number in range(step.moves.n_moves)]
        self._moves = [(KINDS[name[0]], sys.intern(name[2:])) for name in names]
        is_allowed = np.arange(2 * BREAK)[:, None] & [kind for kind, _ in self._moves]
        self._offsets = np.where(is_allowed, output.get_param("b"), -np.inf)

    def trees(self, context: Floats, lengths: Sequence[int]) -> tuple[list[int], list[str]]:
        """Returns each token's head and label. A root is its own head."""
        heads, labels = list(range(len(context))), ["ROOT"] * len(context)
        bounds = list(pairwise(accumulate(lengths, initial=0)))
        self._run([self._parse(start, end, heads, labels) for start, end in bounds], context)
        for start, end in bounds:
            for token in range(start, end):
                if LIFTED in labels[token]:
                    labels[token], wanted = labels[token].split(LIFTED)
                    heads[token] = _lowered(token, wanted, heads, labels, range(start, end))
        return heads, labels

    def _run(self, parses: list[Moves], context: Floats) -> None:
        inputs = np.empty((len(context) + 1, len(self._padding)), np.float32)
        np.matmul(self._narrowing.predict(context), self._hidden, out=inputs[:NOBODY])
        inputs[NOBODY] = self._padding
        inputs[:, : len(self._bias)] += self._bias
        inputs = inputs.reshape(-1, len(self._bias))
        half, weights, offsets = len(self._bias) // 2, self._weights, self._offsets
        states = [next(parse) for parse in parses]
        while states:
            numbers = np.frombuffer(b"".join(states), np.intp).reshape(len(states), -1).T
            sums = np.add.reduce(inputs.take(numbers[1:], 0))
            scores = np.maximum(sums[:, :half], sums[:, half:]).dot(weights)
            scores += offsets.take(numbers[0], 0)
            moves = scores.argmax(1).tolist()
            states = [parse.send(move) for parse, move in zip(parses, moves, strict=True)]
            if FINISHED in states:
                parses, states = list(compress(parses, states)), list(filter(None, states))

    def _parse(self, start: int, end: int, heads: list[int], labels: list[str]) -> Moves:
        """Fills in `heads` and `labels` for one paragraph, and then yields FINISHED."""
        stack, buffer = [NOBODY] * 3, [NOBODY, NOBODY, *range(end - 1, start - 1, -1)]
        lefts: dict[int, int] = {}
        rights: dict[int, list[int]] = {token: [NOBODY] for token in (NOBODY, *range(start, end))}
        put_back: set[int] = set()
        openers = {NOBODY}
        while True:
            top, first, second = stack[-1], buffer[-1], buffer[-2]
            if first == NOBODY != top and heads[top] != top:
                stack.pop()  # no other move is allowed
                continue
            if top == first:
                break
            allowed = SHIFT if top == NOBODY else REDUCE
            if top != NOBODY and first not in openers:
                allowed |= LEFT | RIGHT | (0 if second == NOBODY or first in put_back else SHIFT)
            if second == first + 1 and second not in openers:
                allowed |= BREAK
            move = yield STATE.pack(
                allowed,
                first * INPUTS,
                second * INPUTS + 1,
                top * INPUTS + 2,
                stack[-2] * INPUTS + 3,
                stack[-3] * INPUTS + 4,
                lefts.get(first, NOBODY) * INPUTS + 5,
                lefts.get(top, NOBODY) * INPUTS + 6,
                rights[top][-1] * INPUTS + 7,
            )
            kind, label = self._moves[move]
            if kind == SHIFT:
                stack.append(buffer.pop())
            elif kind == REDUCE:
                stack.pop()
                if heads[top] == top and stack[-1] != NOBODY:
                    put_back.add(top)
                    buffer.append(top)
            elif kind == LEFT:
                if heads[top] != top:
                    rights[heads[top]].pop()
                heads[top], labels[top], lefts[first] = first, label, stack.pop()
                put_back.discard(first)
            elif kind == RIGHT:
                heads[first], labels[first] = top, label
                rights[top].append(first)
                stack.append(buffer.pop())
            else:
                openers.add(second)
        yield FINISHED


def sentence_starts(heads: Sequence[int]) -> list[bool]:
    """Whether each token is the first of its tree."""
    roots = np.array(heads)
    while ((above := roots[roots]) != roots).any():
        roots = above
    return [True, *(roots[1:] != roots[:-1]).tolist()]


def _lowered(token: int, wanted: str, heads: list[int], labels: list[str], tokens: range) -> int:
    """Returns the highest other descendant of the token's head that has the wanted label."""
    queue = [heads[token]]
    for above in queue:
        for child in tokens:
            if heads[child] == above and child not in (token, above):
                if labels[child] == wanted:
                    return child
                queue.append(child)
    return heads[token]

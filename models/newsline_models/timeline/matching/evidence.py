"""Computes the evidence on whether two mentions are one event, as integers from 0 to 100.

Every column is symmetric in the pair, and none depends on the rest of the batch. A measure that is
taken for each mention separately becomes two columns: "least X" is the smaller value and "most X"
the larger. For a flag, "least" therefore means both mentions and "most" means either.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from newsline_models.lexicon.vectors import WordVectors
from newsline_models.records import Signature, features
from newsline_models.records.features import AGENT, CLAUSE, FIGURES, PATIENT, PLACES, REST, STORY
from newsline_models.timeline.matching.actions import Action, Actions, Closeness, Meanings

Numbers = NDArray[np.int64]
Rows = NDArray[np.uint16]
Evidence = dict[str, Numbers]

PAIRS_AT_ONCE = 2048
FEW_MENTIONS = 24  # up to here, plain loops find the pairs faster than arrays do
PARTS = {
    "agent": AGENT,
    "patient": PATIENT,
    "places": PLACES,
    "figures": FIGURES,
    "clause": CLAUSE,
    "content": slice(PATIENT.start, CLAUSE.stop),
    "sentence": slice(AGENT.start, REST.stop),
    "story": STORY,
}
SHORT_PARTS = {"agent", "patient", "places", "figures"}
WITH_VECTORS = {name: PARTS[name] for name in ("patient", "content", "sentence", "story")} | {
    "patient head": slice(PATIENT.start, PATIENT.start + 1)
}


def compare_pairs(
    signatures: Sequence[Signature],
    meanings: Meanings,
    start: int = 0,
    *,
    buckets: Sequence[int] = (),
) -> Iterator[tuple[Numbers, Numbers, Evidence]]:
    """Yields batches of the pairs whose triggers are close, as (indexes, indexes, evidence).

    A pair is skipped if both of its mentions come before `start`, or if their `buckets` differ.
    """
    by_bucket: dict[int, dict[Action, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, signature in enumerate(signatures):
        by_action = by_bucket[buckets[number] if buckets else 0]
        by_action[signature.lemma, signature.words[0]].append(number)
    rows = np.frombuffer(b"".join(s.vector for s in signatures), "<u2").reshape(-1, features.WIDTH)
    tables = (table for own in by_bucket.values() for table in _close_pairs(own, meanings, start))
    for batch in _batches(tables):
        one, two, *close = batch
        evidence = dict(zip(Closeness._fields, close, strict=True))
        yield (
            one,
            two,
            evidence
            | _of_words(rows[one], rows[two])
            | _of_vectors(rows, one, two, meanings.vectors),
        )


def _close_pairs(
    by_action: Mapping[Action, list[int]], meanings: Meanings, start: int
) -> Iterator[Numbers]:
    """Yields tables that pair each mention from `start` on with each close earlier mention.

    A column holds the two mentions' indexes, followed by the fields of their Closeness.
    """
    size = sum(map(len, by_action.values()))
    if size > 1:
        find = _pairs_of_few if size <= FEW_MENTIONS else _pairs_of_many
        yield from find(by_action, meanings, start)


def _pairs_of_few(
    by_action: Mapping[Action, list[int]], meanings: Meanings, start: int
) -> Iterator[Numbers]:
    actions = Actions(by_action, meanings)
    pairs = [
        (earlier, number, *close)
        for action, numbers in by_action.items()
        if numbers[-1] >= start
        for other, close in actions.close_to(action)
        for number in numbers
        for earlier in by_action[other]
        if earlier < number and number >= start
    ]
    if pairs:
        yield np.array(pairs).T


def _pairs_of_many(
    by_action: Mapping[Action, list[int]], meanings: Meanings, start: int
) -> Iterator[Numbers]:
    actions = Actions(by_action, meanings)
    for action, numbers in by_action.items():
        if numbers[-1] < start:
            continue
        partners = [
            (by_action[other], close)
            for other, close in actions.close_to(action)
            if by_action[other][0] < numbers[-1]
        ]
        if partners:
            earlier = np.array([number for others, _ in partners for number in others])
            sizes = [len(others) for others, _ in partners]
            values = np.repeat([close for _, close in partners], sizes, axis=0)
            table = np.vstack([earlier, earlier, values.T])
            for number in numbers:
                if number >= start and (own := table[:, earlier < number]).size:
                    own[1] = number
                    yield own


def _batches(blocks: Iterable[Numbers]) -> Iterator[Numbers]:
    waiting, size = [], 0
    for block in blocks:
        waiting.append(block)
        size += block.shape[1]
        if size >= PAIRS_AT_ONCE:
            yield np.hstack(waiting)
            waiting, size = [], 0
    if waiting:
        yield np.hstack(waiting)


def _of_words(one: Rows, two: Rows) -> Evidence:
    # With pairs along the last axis, each step runs over long contiguous arrays.
    a, b = np.ascontiguousarray(one.T), np.ascontiguousarray(two.T)
    equal = a[:, None] == b[None, :]
    forth, back = _one_way_evidence(a, equal), _one_way_evidence(b, equal.swapaxes(0, 1))
    evidence = {}
    for name in forth:
        evidence[f"least {name}"] = np.minimum(forth[name], back[name])
        evidence[f"most {name}"] = np.maximum(forth[name], back[name])
    same_sentence = (a[features.TEXT_HASH] == b[features.TEXT_HASH]).all(axis=0)
    return evidence | {
        "same story": 100 * (a[STORY] == b[STORY]).all(axis=0),
        "same sentence": 100 * same_sentence,
        "same position": 100 * (same_sentence & (a[features.POSITION] == b[features.POSITION])),
    }


def _one_way_evidence(own: Rows, equal: NDArray[Any]) -> Evidence:
    """Returns one mention's own flags, and how much of each of its parts the other shares.

    "Alike" counts words in the same part of the other mention, and "found" counts words anywhere in
    it. "Stranger" means that the part has names, but none is in the other's sentence.
    """
    weights, is_word, is_name = _weights()[own], own > 0, own >= features.FIRST_NAME
    in_roles = is_word & equal[:, AGENT.start : PATIENT.stop].any(axis=1)
    in_sentence = is_word & equal[:, PARTS["sentence"]].any(axis=1)
    anywhere = in_sentence | (is_word & equal[:, STORY].any(axis=1))
    flags = own[features.FLAGS].astype(np.int64)
    holds = {name: flags >> bit & 1 for bit, name in enumerate(features.FLAG_NAMES)}
    # A sentence that contains both triggers reports two events.
    holds["trigger beside"] = in_sentence[features.TRIGGER]
    names = is_name[AGENT.start :]
    found = (names & anywhere[AGENT.start :]).sum(axis=0)
    shares = {"names found": 100 * found // np.maximum(names.sum(axis=0), 1)}
    for name, part in PARTS.items():
        total = np.maximum(weights[part].sum(axis=0), 1)
        alike = (weights[part] * equal[part, part].any(axis=1)).sum(axis=0)
        shares[f"{name} alike"] = 100 * alike // total
        if name in SHORT_PARTS:
            holds[f"{name} given"] = is_word[part.start]
            holds[f"{name} absent"] = is_word[part.start] & ~anywhere[part].any(axis=0)
        else:
            shares[f"{name} shared"] = np.minimum(100, 2 * alike)
            shares[f"{name} found"] = 100 * (weights[part] * anywhere[part]).sum(axis=0) // total
    for name, part in (("agent", AGENT), ("patient", PATIENT)):
        holds[f"{name} taking part"] = in_roles[part].any(axis=0)
        holds[f"{name} plain"] = is_word[part.start] & (own[part.start] < features.FIRST_HASHED)
        holds[f"{name} head found"] = in_sentence[part.start]
    for name in ("agent", "patient", "content"):
        named = is_name[PARTS[name]]
        is_known = (named & in_sentence[PARTS[name]]).any(axis=0)
        holds[f"{name} stranger"] = named.any(axis=0) & ~is_known
    return shares | {name: 100 * value for name, value in holds.items()}


def _of_vectors(rows: Rows, one: Numbers, two: Numbers, known: WordVectors) -> Evidence:
    used, positions = np.unique(np.concatenate([one, two]), return_inverse=True)
    table, words = known.rows, rows[used]
    # Sums and products stay below 2**53, so float64 holds them exactly in any order.
    vectors = table[np.where(words < len(table), words, 0)]
    evidence = {}
    for name, part in WITH_VECTORS.items():
        sums = vectors[:, part].sum(axis=1, dtype=np.int16).astype(np.float64)
        squares = np.einsum("ij,ij->i", sums, sums)
        a, b = positions[: len(one)], positions[len(one) :]
        lengths = np.sqrt(np.maximum(squares[a] * squares[b], 1))
        cosines = 100 * np.einsum("ij,ij->i", sums[a], sums[b]) / lengths
        evidence[f"{name} cosine"] = np.maximum(cosines, 0).astype(np.int64)
    return evidence


@cache
def _weights() -> NDArray[np.int8]:
    """Returns a weight for each word number. Sharing a rarer word is stronger evidence."""
    limits = [1, 100, 300, 1000, 3000, features.FIRST_HASHED]
    return np.array([0, 1, 2, 3, 4, 5, 5], np.int8)[np.digitize(np.arange(0x10000), limits)]

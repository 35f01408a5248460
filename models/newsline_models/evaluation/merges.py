"""Scores how a timeline merges mentions into events, against the gold timeline's rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from itertools import combinations
from pathlib import Path

from newsline_models.corpora.semeval import Row, file_name, read_timeline
from newsline_models.evaluation.counts import Counts


def score_merges(gold: Sequence[Row], predicted: Sequence[Row]) -> Counts:
    """Counts pairs of mentions that share a row, among the mentions that both timelines have.

    Two mentions that were given different dates count as a missed pair.
    """
    common = _mentions(gold) & _mentions(predicted)
    expected, found = _pairs(gold, common), _pairs(predicted, common)
    return Counts(len(expected & found), len(found), len(expected))


def score_corpus_merges(gold: Path, timelines: Mapping[str, Sequence[Row]]) -> Counts:
    """Micro-averaged over the gold folder's timelines."""
    by_file = {file_name(entity): rows for entity, rows in timelines.items()}
    paths = sorted(gold.glob("*.txt"))
    return sum((score_merges(read_timeline(p), by_file.get(p.name, [])) for p in paths), Counts())


def _mentions(rows: Sequence[Row]) -> set[str]:
    return {mention for row in rows for mention in row.mentions}


def _pairs(rows: Sequence[Row], among: Set[str]) -> set[tuple[str, str]]:
    return {pair for row in rows for pair in combinations(sorted(among & set(row.mentions)), 2)}

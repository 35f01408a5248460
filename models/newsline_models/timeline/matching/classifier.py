"""Decides whether two mentions are one event, with a small integer network and some rules.

A pair is linked if the network or one of AGREEMENTS accepts it, and none of CONTRADICTIONS rejects
it. The same trigger at the same position in an identical sentence is always linked.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsline_models.timeline.matching.evidence import Evidence

FILE = "coreference.npz"
COPIED, SAME_STATEMENT, SIMILAR_OBJECTS = 80, 70, 55  # per cent

Rule = Callable[[Evidence], NDArray[np.bool_]]


@dataclass(frozen=True, eq=False)
class PairClassifier:
    """The weights are whole numbers, so a score is the same in any batch and on any machine."""

    dense: NDArray[np.float64]
    bias: NDArray[np.float64]
    output: NDArray[np.float64]
    threshold: NDArray[np.float64]

    def is_one_event(self, evidence: Evidence) -> NDArray[np.bool_]:
        scores = np.maximum(columns(evidence) @ self.dense + self.bias, 0) @ self.output
        is_likely = (scores > self.threshold) | _any_of(AGREEMENTS, evidence)
        is_identical = (evidence["same_lemma"] > 0) & (evidence["same position"] > 0)
        return is_identical | (is_likely & ~_any_of(CONTRADICTIONS, evidence))

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / FILE, **asdict(self))


def decode_classifier(content: bytes) -> PairClassifier:
    with np.load(BytesIO(content)) as stored:
        return PairClassifier(**stored)


def columns(evidence: Evidence) -> NDArray[np.float64]:
    return np.array(list(evidence.values()), dtype=np.float64).T


def _any_of(rules: Sequence[Rule], evidence: Evidence) -> NDArray[np.bool_]:
    return np.asarray(np.any([rule(evidence) for rule in rules], axis=0))


def _is_copied(evidence: Evidence) -> NDArray[np.bool_]:
    """The same trigger in the same sentence, apart from a copy editor's changes."""
    return np.asarray(
        (evidence["same_lemma"] > 0)
        & (evidence["least sentence alike"] >= COPIED)
        & (evidence["least content alike"] >= COPIED)
    )


def _same_statement(evidence: Evidence) -> NDArray[np.bool_]:
    """Near-identical statements by one speaker, which the training corpora seldom link."""
    return np.asarray(
        (evidence["least speech"] > 0)
        & (evidence["most agent alike"] > 0)
        & (evidence["least content alike"] >= SAME_STATEMENT)
    )


def _same_intransitive(evidence: Evidence) -> NDArray[np.bool_]:
    """Synonyms with the same subject and no object: "the index fell", "the index dropped"."""
    return np.asarray(
        (evidence["listed"] > 0)
        & (evidence["least past"] > 0)
        & (evidence["least main"] > 0)
        & (evidence["most speech"] == 0)
        & (evidence["most patient given"] == 0)
        & (evidence["most agent alike"] == 100)
        & (evidence["least agent head found"] > 0)
    )


def _nominalised(evidence: Evidence) -> NDArray[np.bool_]:
    """A verb and its noun, as in "X died" and "the death of X", where X changes role."""
    return np.asarray(
        (evidence["same_root"] > 0)
        & (evidence["least verb"] < evidence["most verb"])
        & (evidence["most agent taking part"] > 0)
        & (evidence["most patient taking part"] > 0)
        & (evidence["least agent given"] + evidence["least patient given"] == 0)
    )


def _one_sentence(evidence: Evidence) -> NDArray[np.bool_]:
    """Both triggers are in one sentence, which seldom reports the same event twice."""
    return evidence["same sentence"] > 0


def _different_names(evidence: Evidence) -> NDArray[np.bool_]:
    """Each mention names a participant or a place that the other's sentence lacks."""
    names = ("agent stranger", "patient stranger", "content stranger", "places absent")
    return np.asarray(np.any([evidence[f"least {name}"] for name in names], axis=0))


def _different_objects(evidence: Evidence) -> NDArray[np.bool_]:
    """The verbs have unrelated objects, as in "opened a branch" and "opened an inquiry"."""
    return np.asarray(
        (evidence["least verb"] > 0)
        & (evidence["least patient plain"] > 0)
        & (evidence["most patient head found"] == 0)
        & (evidence["most figures alike"] == 0)
        & (evidence["patient head cosine"] < SIMILAR_OBJECTS)
    )


def _different_statements(evidence: Evidence) -> NDArray[np.bool_]:
    """Two statements are one event only if most of one's content is also in the other."""
    return (evidence["most speech"] > 0) & (evidence["most content alike"] < SAME_STATEMENT)


def _swapped_roles(evidence: Evidence) -> NDArray[np.bool_]:
    return np.asarray(
        (evidence["same_lemma"] > 0)
        & (evidence["least verb"] > 0)
        & (evidence["most mutual"] == 0)
        & (evidence["least agent taking part"] > 0)
        & (evidence["most agent alike"] == 0)
    )


AGREEMENTS = (_is_copied, _same_statement, _same_intransitive, _nominalised)
# The corpora seldom show one firm doing two similar things in a day, so the network cannot learn
# these.
CONTRADICTIONS = (
    _one_sentence,
    _different_names,
    _different_objects,
    _different_statements,
    _swapped_roles,
)

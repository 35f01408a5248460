"""Trains a pruned copy of the encoder, the student, to give the whole encoder's outputs.

This needs no labels. Most of the text is new to the teacher, so the student copies its doubts too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import UNWANTED, WANTED, Inputs
from newsline_models.training.encoder.examples import Example
from newsline_models.training.encoder.fitting import OnStep, optimise
from newsline_models.training.encoder.network import (
    CLASSES,
    Network,
    rows_of,
    weights_of,
    with_layers,
)
from newsline_models.training.encoder.pruning import Size, pruned
from newsline_models.training.encoder.unlabelled import sample_of

# Half and a quarter of the teacher's. Few pieces run through the last layer, so it can be wider.
SIZES = ((16, 384), (16, 384), (16, 384), (16, 768))
RATE = 5e-4
EPOCHS, BATCH_WINDOWS = 3, 12
TEMPERATURE = 2.0  # softens the teacher's choices, so that its second ones count too
UNLIKELY = -5.0  # below these log odds of news, a word that is not wanted teaches nothing else


@dataclass(frozen=True)
class Taught:
    """A window with the teacher's outputs: `news` for each piece, `rows` for those `is_read`."""

    window: Inputs
    news: Any
    is_read: Any
    rows: Any


def distilled(
    teacher: Network, windows: Sequence[Inputs], on_step: OnStep, sizes: Sequence[Size] = SIZES
) -> Network:
    student = with_layers(teacher, pruned(weights_of(teacher), sizes, sample_of(windows)))
    distil(student, list(taught_by(teacher, windows)), on_step)
    return student


def taught_by(teacher: Network, windows: Sequence[Inputs]) -> Iterator[Taught]:
    teacher.eval()
    for start in range(0, len(windows), BATCH_WINDOWS):
        batch = windows[start : start + BATCH_WINDOWS]
        with torch.no_grad():
            found = _rows(teacher, batch).split([len(window["ids"]) for window in batch])
        for window, rows in zip(batch, found, strict=True):
            news = rows[:, outputs.NEWS].clone()
            is_read = torch.from_numpy(window["interest"] == WANTED) | (news > UNLIKELY)
            yield Taught(window, news, is_read, rows[is_read].half())


def distil(student: Network, taught: Sequence[Taught], on_step: OnStep) -> None:
    random = Random(0)
    order = [one for _ in range(EPOCHS) for one in random.sample(taught, len(taught))]
    batches = [order[at : at + BATCH_WINDOWS] for at in range(0, len(order), BATCH_WINDOWS)]
    student.eval()  # no dropout: there is too much text to learn by heart
    groups = [{"params": [one for one in student.parameters() if one.requires_grad], "lr": RATE}]
    optimise(student, groups, batches, lambda batch: loss_of(student, batch), on_step)


def _rows(network: Network, windows: Sequence[Inputs]) -> Any:
    examples = [
        Example(one["ids"].tolist(), one["syntax"].tolist(), int((one["segments"] == 0).sum()))
        for one in windows
    ]
    return rows_of(network, examples)[: sum(len(one.ids) for one in examples)]


def loss_of(student: Network, batch: Sequence[Taught]) -> Any:
    """What describes an event counts more the likelier the word is to be news."""
    rows = _rows(student, [one.window for one in batch])
    is_judged = np.concatenate([one.window["interest"] != UNWANTED for one in batch])
    news = torch.cat([one.news for one in batch])
    loss = 2 * _yes_or_no(rows[:, outputs.NEWS], news)[is_judged].sum()
    own = rows[torch.cat([one.is_read for one in batch])]
    right = torch.cat([one.rows for one in batch]).float()
    of_event = _yes_or_no(own[:, outputs.LEADING], right[:, outputs.LEADING])
    for columns, share in CLASSES:
        of_event += share * _choice(own[:, columns], right[:, columns])
    of_event += 4 * (
        1 - functional.cosine_similarity(own[:, outputs.VECTOR], right[:, outputs.VECTOR])
    )
    of_event += _distance(own[:, outputs.QUERIES], right[:, outputs.QUERIES])
    of_word = _yes_or_no(own[:, outputs.RECENT], right[:, outputs.RECENT])
    of_word += 4 * _distance(own[:, outputs.KEYS], right[:, outputs.KEYS])
    return loss + (right[:, outputs.NEWS].sigmoid().sqrt() * of_event + 0.1 * of_word).sum()


def _yes_or_no(odds: Any, right: Any) -> Any:
    return _choice(*(functional.pad(one[:, None], (0, 1)) for one in (odds, right)))


def _choice(odds: Any, right: Any) -> Any:
    own, wanted = ((one / TEMPERATURE).log_softmax(1) for one in (odds, right))
    return TEMPERATURE**2 * (wanted.exp() * (wanted - own)).sum(1)


def _distance(values: Any, right: Any) -> Any:
    """The squared error, relative to the usual size of the right values."""
    return 3 * (values - right).square().mean(1) / right.square().mean()

"""Puts the encoder's examples into batches, and runs the optimiser over them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

import torch
from tokenizers import Tokenizer
from transformers import AutoTokenizer, get_linear_schedule_with_warmup

from newsline_models.training.encoder.examples import Example
from newsline_models.training.encoder.network import Network, loss_of

THREADS = 2  # fixed, because the number of threads changes how sums are rounded
BASE_RATE, HEAD_RATE = 1.5e-4, 1e-3
NEWS_WINDOWS = 9  # a batch takes articles until it has this many windows
KEPT_EMPTY, KEPT_TIMED = 0.4, 0.45  # the shares of such windows that an epoch reads

T = TypeVar("T")
Text = list[Example]
Batch = list[Example]
OnStep = Callable[[int, int], object]


def load_tokenizer(base: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def pretrained(base: str) -> Network:
    torch.manual_seed(0)
    return Network(base)


def fit(
    network: Network,
    epochs: Sequence[Sequence[Text]],
    timed: Sequence[Example],
    on_step: OnStep,
    pace: float = 1.0,
) -> None:
    """`epochs` has the articles of each pass. `pace` scales the learning rates."""
    torch.manual_seed(0)
    random = Random(0)
    network.train()
    batches = [batch for texts in epochs for batch in _epoch(texts, timed, random)]
    tuned = [one for one in network.base.parameters() if one.requires_grad]
    added = [*network.heads.parameters(), *network.marks.parameters(), *network.syntax.parameters()]
    groups = [{"params": tuned, "lr": pace * BASE_RATE}, {"params": added, "lr": pace * HEAD_RATE}]

    def loss(batch: Batch) -> Any:
        return loss_of(network, batch, [1 if one.mentions else KEPT_EMPTY**-0.5 for one in batch])

    optimise(network, groups, batches, loss, on_step)


def optimise(
    network: Network,
    groups: list[dict[str, Any]],
    batches: Sequence[T],
    loss: Callable[[T], Any],
    on_step: OnStep,
) -> None:
    """`groups` are the parameters to train, with their highest learning rates."""
    torch.set_num_threads(THREADS)
    torch.set_flush_denormal(True)
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 20, len(batches))
    for step, batch in enumerate(batches, start=1):
        loss(batch).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        on_step(step, len(batches))


def _epoch(news: Sequence[Text], timed: Sequence[Example], random: Random) -> list[Batch]:
    batches: list[Batch] = [[]]
    for text in _related_together(news, random):
        if len(batches[-1]) >= NEWS_WINDOWS:
            batches.append([])
        batches[-1] += [one for one in text if one.mentions or random.random() < KEPT_EMPTY]
    for number, example in enumerate(random.sample(timed, int(len(timed) * KEPT_TIMED))):
        batches[number % len(batches)].append(example)
    random.shuffle(batches)
    return [batch for batch in batches if batch]


def _related_together(news: Sequence[Text], random: Random) -> Iterator[Text]:
    """Follows each article with one that shares a happening, or else a subject.

    The vectors learn only from the pairs of mentions that meet in a batch.
    """
    telling = defaultdict(list)
    for number, text in enumerate(news):
        for id_ in dict.fromkeys(id_ for example in text for id_ in example.happenings):
            telling[id_].append(number)
    left = set(range(len(news)))
    for number in random.sample(range(len(news)), len(news)):
        if number in left:
            left.remove(number)
            yield news[number]
            ids = (id_ for example in news[number] for id_ in example.happenings)
            sharing = [other for id_ in ids for other in telling[id_] if other in left]
            near = [other for other in range(number - 4, number + 5) if other in left]
            if sharing or near:
                left.remove(partner := random.choice(sharing or near))
                yield news[partner]

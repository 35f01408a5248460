"""The encoder as a PyTorch module, and its loss."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import accumulate
from typing import Any

import torch
from torch.nn import functional
from transformers import AutoModel

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.windows import (
    NO_SYNTAX,
    POSITION_MARKS,
    SYNTAX_NUMBERS,
)
from newsline_models.training.encoder.examples import Example
from newsline_models.training.encoder.weights import (
    Attention,
    Dense,
    FeedForward,
    Layer,
    Norm,
    Weights,
)

HIDDEN = 384
LAYERS = 4  # the lowest of the pretrained model's six, for speed
DROPOUT, NOISE = 0.1, 8_000_000
MASK, MASKED_SHARE = 103, 0.06
SIZE_STEP = 64
NEWS_WEIGHT = 2.0
CLASSES = ((outputs.TYPE, 1.0), (outputs.STATUS, 0.7), (outputs.WHEN, 0.7))  # with their weights
# The log odds that two mentions are one happening are SHARPNESS * (cosine - 0.5).
SHARPNESS = 12.0


class Network(torch.nn.Module):  # type: ignore[misc]
    """Runs the pretrained layers on windows that are laid end to end, so that none is padded."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.base = AutoModel.from_pretrained(base, add_pooling_layer=False)
        self.base.encoder.layer = self.base.encoder.layer[:LAYERS]
        # Words that training never sees keep their place among those that it does.
        self.base.embeddings.word_embeddings.weight.requires_grad = False
        self.marks = torch.nn.Embedding(len(POSITION_MARKS) + 1, HIDDEN)
        self.syntax = torch.nn.Embedding(SYNTAX_NUMBERS, HIDDEN, padding_idx=0)
        self.marks.weight.data *= 0.02
        self.syntax.weight.data *= 0  # a label that training never sees has no effect
        self.heads = torch.nn.Linear(HIDDEN, outputs.WIDTH)
        self.heads.bias.data[outputs.NEWS] = -4
        self._noise = functional.dropout(torch.ones(NOISE), DROPOUT)

    def forward(
        self, ids: Any, segments: Any, syntax: Any, lengths: list[int] | None = None
    ) -> Any:
        """Without `lengths`, the pieces are those of one window."""
        embeddings = self.base.embeddings
        windows = ids.split(lengths) if lengths else [ids]
        if self.training:  # hiding some words keeps it from learning the texts by heart
            ids = ids.masked_fill(torch.rand(ids.shape) < MASKED_SHARE, MASK)
        hidden = embeddings.LayerNorm(
            embeddings.word_embeddings(ids)
            + embeddings.position_embeddings(
                torch.cat([torch.ones_like(one).cumsum(0) - 1 for one in windows])
            )
            + embeddings.token_type_embeddings(segments)
            + self.marks(torch.cat([one[1:2].expand_as(one) for one in windows]))
            + self.syntax(syntax).sum(1)
        )
        hidden = self._dropout(hidden)
        for layer in self.base.encoder.layer:
            attended = layer.attention.output.dense(_attend(layer.attention.self, hidden, lengths))
            hidden = layer.attention.output.LayerNorm(hidden + self._dropout(attended))
            widened = functional.gelu(layer.intermediate.dense(hidden))
            hidden = layer.output.LayerNorm(hidden + self._dropout(layer.output.dense(widened)))
        return self.heads(hidden)

    def _dropout(self, values: Any) -> Any:
        """Drawing a new random number for each value would take a fifth of the training time."""
        if not self.training:
            return values
        start = int(torch.randint(NOISE - values.numel(), ()))
        return values * self._noise[start : start + values.numel()].view_as(values)


def _attend(attention: Any, hidden: Any, lengths: list[int] | None) -> Any:
    """On a CPU, this is faster to train than PyTorch's fused attention."""
    heads, width = attention.num_attention_heads, attention.attention_head_size
    projected = (
        attention.query(hidden) * width**-0.5,
        attention.key(hidden),
        attention.value(hidden),
    )
    by_head = (one.view(-1, heads, width).transpose(0, 1) for one in projected)
    windows = zip(*(one.split(lengths, 1) if lengths else [one] for one in by_head), strict=True)
    mixed = [
        (queries @ keys.transpose(1, 2)).softmax(-1) @ values for queries, keys, values in windows
    ]
    return torch.cat([one.transpose(0, 1) for one in mixed]).flatten(1)


def loss_of(network: Network, batch: Sequence[Example], weights: Sequence[float]) -> Any:
    """`weights` make up for the windows without news that were left out of the epoch."""
    rows = rows_of(network, batch)
    starts = torch.tensor([0, *accumulate(len(one.ids) for one in batch)])

    def gathered(name: str) -> Any:
        """Returns the labels by column, after a column with the first row of their window."""
        own = [
            (starts[n], *one) for n, example in enumerate(batch) for one in getattr(example, name)
        ]
        return torch.tensor(own, dtype=torch.long).T if own else None

    is_news, weight = torch.zeros(len(rows)), torch.zeros(len(rows))
    for start, example, own_weight in zip(starts, batch, weights, strict=False):
        weight[start:][example.judged] = own_weight * NEWS_WEIGHT
        is_news[start:][[mention[0] for mention in example.mentions]] = 1
    loss = _binary(rows[:, outputs.NEWS], is_news, weight)
    if (mentions := gathered("mentions")) is not None:
        first, positions, leading, *classes = mentions
        own = rows[first + positions]
        loss += 0.5 * _binary(own[:, outputs.LEADING], leading)
        for (columns, share), right in zip(CLASSES, classes, strict=True):
            loss += share * functional.cross_entropy(own[:, columns], right, reduction="sum")
        loss += _same_happening_loss(own, [id_ for one in batch for id_ in one.happenings])
    if (pairs := gathered("pairs")) is not None:
        first, relations, triggers, others, holds = pairs
        shape, each = (len(holds), -1, outputs.RELATION_WIDTH), torch.arange(len(holds))
        queries = rows[first + triggers, outputs.QUERIES].reshape(shape)[each, relations]
        keys = rows[first + others, outputs.KEYS].reshape(shape)[each, relations]
        loss += 0.4 * _binary((queries * keys).sum(1), holds)
    if (recent := gathered("recent")) is not None:
        first, positions, is_recent = recent
        loss += 0.4 * _binary(rows[first + positions, outputs.RECENT], is_recent)
    return loss


def rows_of(network: Network, batch: Sequence[Example]) -> Any:
    # PyTorch compiles and keeps code for each size of input, so a filler makes the sizes recur.
    spare = 2 + -(2 + sum(len(one.ids) for one in batch)) % SIZE_STEP
    batch = [*batch, Example([0] * spare, [NO_SYNTAX] * spare, 0)]
    ids = torch.tensor([id_ for one in batch for id_ in one.ids])
    segments = torch.cat([torch.arange(len(one.ids)) >= one.context for one in batch])
    syntax = torch.tensor([labels for one in batch for labels in one.syntax])
    # Processors without bfloat16 instructions would emulate them, far more slowly.
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(ids, segments.long(), syntax, [len(one.ids) for one in batch]).float()


def _same_happening_loss(rows: Any, ids: Sequence[str]) -> Any:
    vectors = functional.normalize(rows[:, outputs.VECTOR], dim=1)
    is_same = torch.tensor([[one == other for other in ids] for one in ids])
    weight = torch.ones(is_same.shape).triu(1) * (1 + is_same) * 4 / max(len(ids), 8)
    return _binary(SHARPNESS * (vectors @ vectors.T - 0.5), is_same, weight)


def _binary(odds: Any, right: Any, weight: Any = None) -> Any:
    return functional.binary_cross_entropy_with_logits(odds, right.float(), weight, reduction="sum")


def weights_of(network: Network) -> Weights:
    embeddings = network.base.embeddings
    return Weights(
        words=_array(embeddings.word_embeddings.weight),
        positions=_array(embeddings.position_embeddings.weight),
        segments=_array(embeddings.token_type_embeddings.weight),
        marks=_array(network.marks.weight),
        syntax=_array(network.syntax.weight),
        norm=_norm(embeddings),
        layers=[_layer(layer) for layer in network.base.encoder.layer],
        heads=_dense(network.heads),
    )


def with_layers(network: Network, layers: Iterable[Layer]) -> Network:
    """Returns a copy that has these layers' dense maps, which may be smaller than its own."""
    copy = deepcopy(network)
    for own, layer in zip(copy.base.encoder.layer, layers, strict=True):
        attention, forward = layer.attention, layer.feed_forward
        own.attention.self.attention_head_size = attention.head_width
        own.attention.self.query = _linear(attention.query)
        own.attention.self.key = _linear(attention.key)
        own.attention.self.value = _linear(attention.value)
        own.attention.output.dense = _linear(attention.output)
        own.intermediate.dense = _linear(forward.widening)
        own.output.dense = _linear(forward.narrowing)
    return copy


def _linear(dense: Dense) -> Any:
    linear = torch.nn.Linear(*dense.weights.shape)
    linear.load_state_dict(
        {"weight": torch.tensor(dense.weights.T), "bias": torch.tensor(dense.bias)}
    )
    return linear


def _layer(layer: Any) -> Layer:
    own, output = layer.attention.self, layer.attention.output
    query, key, value = map(_dense, (own.query, own.key, own.value))
    return Layer(
        Attention(own.num_attention_heads, query, key, value, _dense(output.dense), _norm(output)),
        FeedForward(_dense(layer.intermediate.dense), _dense(layer.output.dense)),
        _norm(layer.output),
    )


def _dense(linear: Any) -> Dense:
    return Dense(_array(linear.weight).T, _array(linear.bias))


def _norm(module: Any) -> Norm:
    return Norm(_array(module.LayerNorm.weight), _array(module.LayerNorm.bias))


def _array(parameter: Any) -> Any:
    return parameter.detach().numpy()

"""The encoder as a PyTorch module, its loss, and its export for ONNX Runtime."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch.nn import functional
from transformers import AutoModel

from newsline_models.annotate.english.encoder import outputs
from newsline_models.training.encoder.examples import Example

HIDDEN = 384
NEWS_WEIGHT = 2.0
# The log odds that two mentions are one happening are SHARPNESS * (cosine - 0.5).
SHARPNESS = 12.0


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, base: str) -> None:
        super().__init__()
        self.base = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attn_implementation="eager",  # on a CPU, its backward pass is the fastest
            attention_probs_dropout_prob=0.0,  # it would take a fifth of the time
        )
        # Words that training never sees keep their place among those that it does.
        self.base.embeddings.word_embeddings.weight.requires_grad = False
        self.marks = torch.nn.Embedding(5, HIDDEN, padding_idx=0)
        self.marks.weight.data *= 0.02
        self.heads = torch.nn.Linear(HIDDEN, outputs.WIDTH)
        self.heads.bias.data[outputs.NEWS] = -4

    def forward(self, ids: Any, segments: Any, mask: Any = None) -> Any:
        """Runs the layers directly, so that the exported graph holds no mask."""
        embeddings = self.base.embeddings
        hidden = (
            embeddings.word_embeddings(ids)
            + embeddings.position_embeddings(torch.ones_like(ids).cumsum(1) - 1)
            + embeddings.token_type_embeddings(segments)
            + self.marks(ids[:, 1:2])
        )
        hidden = embeddings.dropout(embeddings.LayerNorm(hidden))
        for layer in self.base.encoder.layer:
            hidden = layer(hidden, mask)
        return self.heads(hidden)


def loss_of(network: Network, batch: Sequence[Example], weights: Sequence[float]) -> Any:
    """`weights` make up for the windows without news that were left out of the epoch."""
    rows = _rows(network, batch)

    def gathered(name: str) -> Any:
        found = [(n, *one) for n, example in enumerate(batch) for one in getattr(example, name)]
        return torch.tensor(found, dtype=torch.long).T if found else None

    is_news, weight = torch.zeros(rows.shape[:2]), torch.zeros(rows.shape[:2])
    for number, example in enumerate(batch):
        weight[number, example.judged] = weights[number] * NEWS_WEIGHT
        is_news[number, [mention[0] for mention in example.mentions]] = 1
    loss = _binary(rows[..., outputs.NEWS], is_news, weight)
    if (mentions := gathered("mentions")) is not None:
        windows, positions, leading, *classes = mentions
        own = rows[windows, positions]
        loss += 0.5 * _binary(own[:, outputs.LEADING], leading)
        for columns, right in zip(
            (outputs.TYPE, outputs.STATUS, outputs.WHEN), classes, strict=True
        ):
            loss += 0.7 * functional.cross_entropy(own[:, columns], right, reduction="sum")
        loss += _same_happening_loss(own, [id_ for one in batch for id_ in one.happenings])
    if (pairs := gathered("pairs")) is not None:
        windows, relations, triggers, others, holds = pairs
        shape, each = (len(holds), -1, outputs.RELATION_WIDTH), torch.arange(len(holds))
        queries = rows[windows, triggers][:, outputs.QUERIES].reshape(shape)[each, relations]
        keys = rows[windows, others][:, outputs.KEYS].reshape(shape)[each, relations]
        loss += 0.4 * _binary((queries * keys).sum(1), holds)
    if (recent := gathered("recent")) is not None:
        windows, positions, is_recent = recent
        loss += 0.4 * _binary(rows[windows, positions, outputs.RECENT], is_recent)
    return loss


def _rows(network: Network, batch: Sequence[Example]) -> Any:
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(one.ids) for one in batch], True)
    positions = torch.arange(ids.shape[1])
    segments = positions >= torch.tensor([one.context for one in batch])[:, None]
    padding = torch.where(ids == 0, -1e4, 0.0)[:, None, None, :]
    # Processors without bfloat16 instructions would emulate them, far more slowly.
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(ids, segments.long(), padding).float()


def _same_happening_loss(rows: Any, ids: Sequence[str]) -> Any:
    vectors = functional.normalize(rows[:, outputs.VECTOR], dim=1)
    is_same = torch.tensor([[one == other for other in ids] for one in ids])
    weight = torch.ones(is_same.shape).triu(1) * (1 + is_same) * 4 / max(len(ids), 8)
    return _binary(SHARPNESS * (vectors @ vectors.T - 0.5), is_same, weight)


def _binary(odds: Any, right: Any, weight: Any = None) -> Any:
    return functional.binary_cross_entropy_with_logits(odds, right.float(), weight, reduction="sum")


def export(network: Network, path: Path) -> None:
    """Writes the network with 8-bit weights. It then takes one window at a time."""
    ids = torch.ones((1, 16), dtype=torch.long)
    network.eval()
    with TemporaryDirectory() as scratch:
        whole = Path(scratch) / "whole.onnx"
        torch.onnx.export(
            network,
            (ids, ids.clone()),
            whole,
            input_names=["ids", "segments"],
            output_names=["rows"],
            dynamic_axes={name: {1: "pieces"} for name in ("ids", "segments", "rows")},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits, because processors without VNNI would overflow with eight and so disagree.
        quantize_dynamic(
            whole, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
        )

"""Writes the encoder for ONNX Runtime, with 8-bit weights. It then takes one window at a time.

Only the pieces that are wanted, or that the preview finds promising, run through the last layer.
The others just give it keys and values.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnx  # type: ignore[import-not-found, unused-ignore]

from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import UNWANTED, WANTED, Floats
from newsline_models.annotate.english.encoder.windows import NO_SYNTAX
from newsline_models.training.encoder.weights import (
    EPSILON,
    Attention,
    Dense,
    FeedForward,
    Norm,
    Weights,
)

PROMISING = -5.0  # the preview's log odds of news; 97% of the likely news is above this
NO_NEWS = -20.0  # the log odds for a piece that has not been judged
# Seven bits, because processors without VNNI would overflow with eight and so disagree.
LARGEST_WEIGHT = 64
OPERATOR_SETS, FILE_FORMAT = {"": 17, "com.microsoft": 1}, 8
RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "Gelu"}
INPUTS = {"ids": [], "segments": [], "syntax": [len(NO_SYNTAX)], "interest": []}


class _Graph:
    """Each method adds operators, and returns the name of their result."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a name or a constant."""
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        result = f"{operator}{len(self.nodes)}"
        domain = "com.microsoft" if operator in RUNTIME_OPERATORS else ""
        node = onnx.helper.make_node(operator, names, [result], domain=domain, **attributes)
        self.nodes.append(node)
        return result

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(np.asarray(value), name))
        return name

    def lookup(self, table: Floats, ids: str) -> str:
        step = np.float32(np.ptp(np.append(table, 0)) / 255 or 1)
        zero = np.rint(-min(table.min(), 0) / step)
        stored = np.clip(np.rint(table / step) + zero, 0, 255).astype(np.uint8)
        return self.add("DequantizeLinear", self.add("Gather", stored, ids), step, np.uint8(zero))

    def dense(self, dense: Dense, inputs: str, factor: float = 1) -> str:
        steps = np.maximum(np.abs(dense.weights).max(axis=0), EPSILON) / LARGEST_WEIGHT
        stored, bias = np.rint(dense.weights / steps).astype(np.int8), dense.bias * factor
        return self.add("DynamicQuantizeMatMul", inputs, stored, steps * factor, "", bias)

    def normalised(self, norm: Norm, one: str, other: str) -> str:
        total = self.add("Add", one, other)
        return self.add("LayerNormalization", total, norm.gain, norm.bias, epsilon=EPSILON)

    def embedded(self, weights: Weights) -> str:
        first_ids = self.add(
            "Slice", np.arange(len(weights.positions)), [0], self.add("Shape", "ids")
        )
        shared = self.lookup(weights.marks, self.add("Slice", "ids", [1], [2]))
        total = self.add("Add", self.lookup(weights.words, "ids"), shared)
        total = self.add("Add", total, self.lookup(weights.positions, first_ids))
        total = self.add("Add", total, self.lookup(weights.segments, "segments"))
        syntax = self.add("ReduceSum", self.lookup(weights.syntax, "syntax"), [1], keepdims=0)
        return self.normalised(weights.norm, total, syntax)

    def attended(self, attention: Attention, asking: str, hidden: str) -> str:
        def by_head(dense: Dense, inputs: str, order: list[int], factor: float = 1) -> str:
            shape = [-1, attention.heads, attention.head_width]
            split = self.add("Reshape", self.dense(dense, inputs, factor), shape)
            return self.add("Transpose", split, perm=order)

        queries = by_head(attention.query, asking, [1, 0, 2], attention.head_width**-0.5)
        odds = self.add("MatMul", queries, by_head(attention.key, hidden, [1, 2, 0]))
        values = by_head(attention.value, hidden, [1, 0, 2])
        mixed = self.add("MatMul", self.add("Softmax", odds), values)
        joined = self.add("Flatten", self.add("Transpose", mixed, perm=[1, 0, 2]))
        return self.normalised(attention.norm, asking, self.dense(attention.output, joined))

    def fed_forward(self, network: FeedForward, norm: Norm, hidden: str) -> str:
        units = self.add("Gelu", self.dense(network.widening, hidden))
        return self.normalised(norm, hidden, self.dense(network.narrowing, units))

    def chosen(self, hidden: str, is_chosen: str) -> str:
        return self.add("Gather", hidden, self.add("Squeeze", self.add("NonZero", is_chosen), [0]))

    def spread(self, chosen: str, blank: Floats, is_chosen: str) -> str:
        """Returns a row for every piece: its own if it was chosen, and otherwise the blank one."""
        counts = self.add("Cast", is_chosen, to=onnx.TensorProto.INT64)
        rows = self.add("Mul", self.add("CumSum", counts, 0), counts)
        return self.add("Gather", self.add("Concat", blank, chosen, axis=0), rows)

    def promising(self, preview: Dense, hidden: str) -> str:
        odds = self.add("Gemm", preview.weights.T, hidden, preview.bias, transB=1)
        is_likely = self.add("Greater", self.add("Squeeze", odds, [0]), np.float32(PROMISING))
        return self.add("And", is_likely, self.add("Greater", "interest", UNWANTED))

    def rows(self, weights: Weights, preview: Dense) -> str:
        *lower, last = weights.layers
        hidden = self.embedded(weights)
        for layer in lower:
            hidden = self.attended(layer.attention, hidden, hidden)
            hidden = self.fed_forward(layer.feed_forward, layer.norm, hidden)
        is_wanted = self.add("Equal", "interest", WANTED)
        is_read = self.add("Or", is_wanted, self.promising(preview, hidden))
        read = self.attended(last.attention, self.chosen(hidden, is_read), hidden)
        rows = self.dense(weights.heads, self.fed_forward(last.feed_forward, last.norm, read))
        blank = np.zeros((1, outputs.WIDTH), np.float32)
        blank[:, outputs.NEWS] = NO_NEWS
        return self.spread(rows, blank, is_read)


def write_graph(weights: Weights, preview: Dense, path: Path) -> None:
    graph, make, types = _Graph(), onnx.helper, onnx.TensorProto
    rows = graph.rows(weights, preview)
    inputs = [
        make.make_tensor_value_info(name, types.INT64, ["pieces", *shape])
        for name, shape in INPUTS.items()
    ]
    output = make.make_tensor_value_info(rows, types.FLOAT, ["pieces", outputs.WIDTH])
    model = make.make_model(
        make.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants),
        opset_imports=[make.make_opsetid(*one) for one in OPERATOR_SETS.items()],
        ir_version=FILE_FORMAT,
    )
    path.write_bytes(model.SerializeToString())

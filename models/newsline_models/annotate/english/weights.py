"""Stores and applies the default method's log-linear models: one weight per named feature."""

from __future__ import annotations

import gzip
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")
Weights = Mapping[str, float]
STEPS = (-7, -5, -3, -2, -1, 0, 1, 2)


def decode_weights(content: bytes) -> Weights:
    return msgspec.json.decode(gzip.decompress(content), type=dict[str, float])


def save_weights(weights: Weights, path: Path) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(weights, order="sorted"), mtime=0))


def best_option(options: Mapping[T, Iterable[str]], weights: Weights) -> T:
    return max(options, key=lambda option: total(options[option], weights))


def steps(name: str, log_odds: float | None) -> list[str]:
    """Turns one of the encoder's outputs into features: one for each step that it lies above."""
    if log_odds is None:
        return []
    return [f"{name} {'above' if log_odds > step else 'below'} {step}" for step in STEPS]


def total(features: Iterable[str], weights: Weights) -> float:
    return sum(weights.get(feature, 0.0) for feature in features)

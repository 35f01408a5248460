"""Stores and applies the default method's log-linear models: one weight per named feature."""

from __future__ import annotations

import gzip
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import repeat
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
    if len(options) == 1:
        return next(iter(options))
    return max(options, key=lambda option: total(options[option], weights))


def steps(name: str, log_odds: float | None) -> tuple[str, ...]:
    """Turns one of the encoder's outputs into features: one for each step that it lies above."""
    return () if log_odds is None else _steps(name, bisect_left(STEPS, log_odds))


@cache
def _steps(name: str, passed: int) -> tuple[str, ...]:
    sides = ["above"] * passed + ["below"] * (len(STEPS) - passed)
    return tuple(f"{name} {side} {step}" for side, step in zip(sides, STEPS, strict=True))


def prefixed(prefix: str, features: Iterable[str]) -> Iterator[str]:
    return map(_prefixer(prefix), features)


@cache
def _prefixer(prefix: str) -> Callable[[str], str]:
    """A string that is used again need not be built or hashed again."""
    return lru_cache(maxsize=20_000)(lambda feature: f"{prefix} {feature}")


def total(features: Iterable[str], weights: Weights) -> float:
    return sum(map(weights.get, features, repeat(0.0)))

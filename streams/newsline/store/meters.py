"""The stages' counters, summed in Redis so that any web server can report all workers."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import inf

from newsline.store.connection import Store

LATENCY_BOUNDS = (0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 300.0, 1800.0, inf)  # seconds


@dataclass(frozen=True, kw_only=True)
class Reading:
    """One stage's totals. `within[i]` counts the records with latency <= `LATENCY_BOUNDS[i]`."""

    records: int
    retries: int
    busy_seconds: float
    latency_seconds: float
    within: list[int]


def batch_counts(stage: str, busy_seconds: float, latencies: Iterable[float]) -> Counter[str]:
    counts = Counter({f"{stage}:busy_ms": round(busy_seconds * 1000)})
    for latency in latencies:
        counts[f"{stage}:latency_ms"] += round(latency * 1000)
        counts[f"{stage}:le:{LATENCY_BOUNDS[bisect_left(LATENCY_BOUNDS, latency)]}"] += 1
    return counts


def retry_counts(stage: str) -> Counter[str]:
    return Counter({f"{stage}:retries": 1})


def add(store: Store, counts: Mapping[str, int]) -> None:
    store.transact(("HINCRBY", store.keys.meters, name, count) for name, count in counts.items())


def read(store: Store, stages: Iterable[str]) -> dict[str, Reading]:
    stored = store.call("HGETALL", store.keys.meters)
    counts = Counter({name.decode(): int(count) for name, count in stored.items()})
    return {stage: _reading(counts, stage) for stage in stages}


def _reading(counts: Counter[str], stage: str) -> Reading:
    within = list(accumulate(counts[f"{stage}:le:{bound}"] for bound in LATENCY_BOUNDS))
    return Reading(
        records=within[-1],
        retries=counts[f"{stage}:retries"],
        busy_seconds=counts[f"{stage}:busy_ms"] / 1000,
        latency_seconds=counts[f"{stage}:latency_ms"] / 1000,
        within=within,
    )

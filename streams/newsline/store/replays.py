"""Stores a replay's request, the plan fixed at its start, and its progress."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from newsline.formats.packing import pack, unpack
from newsline.store.connection import Store
from newsline.store.watchlist import WatchlistVersion

Clock = Literal["entry", "published"]
Leg = Literal["articles", "annotations"]  # the target's topics that a replay fills
PLAN = "replay"


class Identity(Struct, frozen=True, kw_only=True):
    """Everything that affects the result. A command with the same identity resumes the replay."""

    source: str
    fingerprint: str
    from_annotations: bool = False
    until: int | None = None
    clock: Clock = "entry"
    watchlist: WatchlistVersion | None = None  # if one was given


class Plan(Struct, frozen=True, kw_only=True):
    """`ranges` has each partition's start and end offset. A file is one partition of lines."""

    identity: Identity
    label: str
    watchlist: WatchlistVersion
    ranges: dict[Leg, dict[int, tuple[int, int]]]


class ReplayProgress(Struct, kw_only=True):
    """Kafka has every record before `offsets` and, in a paced replay, before `moment`."""

    offsets: dict[int, int] = {}
    moment: int | None = None
    done: bool = False


def read_plan(store: Store) -> Plan | None:
    packed = store.call("HGET", store.keys.meta, PLAN)
    return unpack(packed, Plan) if packed else None


def settle_plan(store: Store, plan: Plan) -> Plan:
    """Stores the plan unless there is one already, and returns the stored plan."""
    meta = store.keys.meta
    _, packed = store.transact([("HSETNX", meta, PLAN, pack(plan)), ("HGET", meta, PLAN)])
    return unpack(packed, Plan)


def read_progress(store: Store, leg: Leg) -> ReplayProgress:
    packed = store.call("HGET", store.keys.meta, f"{PLAN}:{leg}")
    return unpack(packed, ReplayProgress) if packed else ReplayProgress()


def save_progress(store: Store, leg: Leg, progress: ReplayProgress) -> None:
    store.call("HSET", store.keys.meta, f"{PLAN}:{leg}", pack(progress))

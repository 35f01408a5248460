"""How far an upgrade has come, and which articles still have another annotator's annotation."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from newsline.store.connection import Argument, Store

LEASE_SECONDS = 10

Step = Literal["link", "annotate", "finish", "done"]


@dataclass(frozen=True, kw_only=True)
class UpgradeState:
    """The dicts are by partition.

    The step `link` goes through `annotations` from `linked` up to `until`. Link notes the outdated
    articles that it meets. Each round of the step `annotate` then reads `articles` backwards from
    `unread`, and annotates the `total` that were noted before the round began.
    """

    generation: int
    previous: str | None
    step: Step
    until: dict[int, int]
    linked: dict[int, int]
    round: int
    unread: dict[int, int]
    total: int
    in_round: int  # of `total`, those still to annotate
    noted: int  # outdated, and waiting for the next round
    kept: int  # outdated, but a round could not annotate them

    @property
    def is_open(self) -> bool:
        return self.step != "done" or self.noted > 0


def read_upgrade(store: Store) -> UpgradeState:
    keys, round_ = store.keys, 0
    while True:
        stored, in_round, noted, outdated = store.transact(
            [
                ("HGETALL", keys.upgrade),
                ("ZCOUNT", keys.outdated, round_ - 1, round_ - 1),
                ("ZCOUNT", keys.outdated, round_, round_),
                ("ZCARD", keys.outdated),
            ]
        )
        fields = {name.decode(): value.decode() for name, value in stored.items()}
        if round_ == (round_ := int(fields.get("round", 0))):
            break
    step = fields.get("step", "done")
    in_round = in_round if step == "annotate" else 0
    return UpgradeState(
        generation=int(fields.get("generation", 0)),
        previous=fields.get("previous") or None,
        step=step,
        until=_by_partition(fields, "until:"),
        linked=_by_partition(fields, "linked:"),
        round=round_,
        unread=_by_partition(fields, "unread:"),
        total=int(fields.get("total", 0)),
        in_round=in_round,
        noted=noted,
        kept=outdated - noted - in_round,
    )


def save_step(store: Store, state: UpgradeState, step: Step) -> None:
    _write(store, state, "set", "step", step)


def save_offsets(
    store: Store, state: UpgradeState, name: Literal["linked", "unread"], offsets: Mapping[int, int]
) -> None:
    pairs = ((f"{name}:{partition}", offset) for partition, offset in offsets.items())
    _write(store, state, "set", *(part for pair in pairs for part in pair))


def start_round(store: Store, state: UpgradeState) -> None:
    _write(store, state, "start_round")


def in_round(store: Store, state: UpgradeState, articles: Sequence[str]) -> set[str]:
    """Those of the articles that this round has yet to annotate."""
    scores = store.call("ZMSCORE", store.keys.outdated, *articles) if articles else []
    return {a for a, score in zip(articles, scores, strict=True) if score == state.round - 1}


def mark_annotated(store: Store, state: UpgradeState, articles: Sequence[str]) -> None:
    _write(store, state, "annotated", *articles)


@contextmanager
def leased(store: Store, task: str) -> Iterator[bool]:
    """Whether this worker has the task. A lease only saves work: doing a task twice is harmless."""
    key, token = store.keys.upgrade_lease(task), secrets.token_hex(8)
    is_held = bool(store.call("SET", key, token, "NX", "EX", LEASE_SECONDS))
    try:
        yield is_held
    finally:
        if is_held and store.call("GET", key) == token.encode():
            store.call("DEL", key)


def renew_lease(store: Store, task: str) -> None:
    store.call("EXPIRE", store.keys.upgrade_lease(task), LEASE_SECONDS)


def _write(store: Store, state: UpgradeState, *arguments: Argument) -> None:
    keys = [store.keys.upgrade, store.keys.outdated]
    store.run_script("upgrade.lua", [(keys, [state.generation, state.round, *arguments])])


def _by_partition(fields: Mapping[str, str], prefix: str) -> dict[int, int]:
    own = (name for name in fields if name.startswith(prefix))
    return {int(name.removeprefix(prefix)): int(fields[name]) for name in own}

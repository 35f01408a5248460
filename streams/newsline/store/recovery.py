"""The records that were needed after Kafka had deleted them, and how far they are made again."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from newsline.store.connection import Store


@dataclass(frozen=True)
class RecoveryState:
    """Each loss starts a new `round`, which reads `articles` backwards from `unread`.

    `beyond_repair` counts the records that Kafka had deleted from `articles` too.
    """

    missing: int
    round: str
    unread: dict[int, int]
    beyond_repair: int | None  # None until the round has ended

    @property
    def is_open(self) -> bool:
        return self.missing > 0 and self.beyond_repair is None


def note_missing(
    store: Store, stage: str, starts: Mapping[int, int], *, again: bool = False
) -> None:
    """Records that the stage needed its input from before these first stored offsets.

    Unless `again`, no new round starts for a deletion that was noted before, or that Newsline made.
    """
    trimmed = {} if again else read_trimmed(store)
    fields = {f"{stage}:{partition}": start for partition, start in starts.items()}
    fields = {name: start for name, start in fields.items() if start > trimmed.get(name, 0)}
    noted = store.call("HMGET", store.keys.missing, *fields) if fields else []
    if fields and (again or [int(one or 0) for one in noted] != list(fields.values())):
        store.transact(
            [
                *(("HSET", store.keys.missing, *field) for field in fields.items()),
                ("DEL", store.keys.recovery),
                ("HSET", store.keys.recovery, "round", secrets.token_hex(4)),
            ]
        )


def read_trimmed(store: Store) -> dict[str, int]:
    """The offsets, by STAGE:PARTITION, below which Newsline has deleted what had expired."""
    return {
        name.decode(): int(at) for name, at in store.call("HGETALL", store.keys.trimmed).items()
    }


def raise_trimmed(store: Store, offsets: Mapping[str, int]) -> None:
    stored = read_trimmed(store)
    higher = (item for item in offsets.items() if item[1] > stored.get(item[0], 0))
    store.transact(("HSET", store.keys.trimmed, *item) for item in higher)


def is_only_expired_missing(store: Store) -> bool:
    trimmed, missing = read_trimmed(store), store.call("HGETALL", store.keys.missing)
    return all(int(start) <= trimmed.get(name.decode(), 0) for name, start in missing.items())


def read_recovery(store: Store) -> RecoveryState:
    counts, stored = store.transact(
        [("HVALS", store.keys.missing), ("HGETALL", store.keys.recovery)]
    )
    round_ = stored.get(b"round", b"").decode()
    # Fields are named after their round, so a write that comes late is ignored.
    fields = ((name.decode().partition(":"), value) for name, value in stored.items())
    own = {name: int(value) for (prefix, _, name), value in fields if name and prefix == round_}
    ended = own.pop("ended", None)
    return RecoveryState(
        sum(map(int, counts)), round_, {int(p): at for p, at in own.items()}, ended
    )


def save_unread(store: Store, state: RecoveryState, partition: int, offset: int) -> None:
    store.call("HSET", store.keys.recovery, f"{state.round}:{partition}", offset)


def end_round(store: Store, state: RecoveryState, beyond_repair: int) -> None:
    store.call("HSET", store.keys.recovery, f"{state.round}:ended", beyond_repair)


def hold_deliveries(store: Store) -> None:
    """Pauses feeds, webhooks and digests, which would take a half-built store for the truth."""
    store.call("SET", store.keys.rebuilding, secrets.token_hex(4))


def read_hold(store: Store) -> bytes | None:
    hold: bytes | None = store.call("GET", store.keys.rebuilding)
    return hold


def end_hold(store: Store, hold: bytes) -> None:
    if read_hold(store) == hold:
        store.call("DEL", store.keys.rebuilding)

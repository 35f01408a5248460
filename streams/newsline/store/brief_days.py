"""Which entities have entries in the brief's index on which days.

Each shard has a sorted set of days, each after its series' letter, and a set of entities for each
day. They are written before the entries, and may list too many. Storage formats 3 and 4 have the
entity in the sorted set, after the day and a space.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from newsline.store.connection import Command, Store
from newsline.store.keys import Shard

DAY = len("r2025-03-07")


def note_days(store: Store, entries: Mapping[str, Iterable[bytes]]) -> None:
    """Lists the days of these entries, which are given by entity."""
    days: dict[tuple[Shard, str], set[str]] = defaultdict(set)
    for entity, own in entries.items():
        for entry in own:
            days[store.keys.shard(entity), _day(entry)].add(entity)
    commands: list[Command] = []
    for (shard, day), entities in days.items():
        commands += [
            ("SADD", shard.brief_day(day), *entities),
            ("ZADD", shard.brief_days, 0, f"{day} "),
            ("ZREM", shard.brief_days, *(f"{day} {entity}" for entity in entities)),
        ]
    store.transact(commands)


def listed(store: Store, start: bytes, end: bytes) -> Iterator[tuple[Shard, str, set[str]]]:
    """Yields the days between these bounds of ZRANGEBYLEX, with each shard's entities."""
    shards = store.keys.shards
    replies = store.transact(("ZRANGEBYLEX", one.brief_days, start, end) for one in shards)
    for shard, members in zip(shards, replies, strict=True):
        days = defaultdict(set)
        for member in members:
            days[_day(member)].add(member.partition(b" ")[2])
        sets = store.transact(("SMEMBERS", shard.brief_day(day)) for day in days)
        for (day, earlier), own in zip(days.items(), sets, strict=True):
            yield shard, day, {entity.decode() for entity in (*earlier, *own) if entity}


def last_day_between(store: Store, start: bytes, end: bytes) -> str | None:
    replies = store.transact(
        ("ZREVRANGEBYLEX", shard.brief_days, end, start, "LIMIT", 0, 1)
        for shard in store.keys.shards
    )
    return max((_day(own[0]) for own in replies if own), default=None)


def unlist(store: Store, shard: Shard, day: str, entities: Collection[str]) -> None:
    call = [shard.brief_days, shard.brief_day(day)], [f"{day} ", *entities]
    store.run_script("unlist_day.lua", [call])


def _day(entry: bytes) -> str:
    return entry.partition(b" ")[0][:DAY].decode()

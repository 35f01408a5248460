"""Writes invented timelines and entities straight into Redis, which is far quicker than news."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice, product
from random import Random

import msgspec

from newsline.store.connection import Argument, Store
from newsline.store.entities import KnownEntity, Listing
from newsline.store.order_index import order_entries
from newsline.store.outbox import Pending, mark_published
from newsline.store.timelines import Commit, Head, commit, read_entity_states
from newsline_models.records import MAIN_SALIENCE, ArticleMentions, Entity, Event, Kind, Mention
from newsline_models.timeline import Bucket, EventCluster
from speed.filling import LAST_DAY

EVENTS_A_DAY = 10
BATCH = 5000
SYLLABLES = ["".join(one) for one in product("bcdfghklmnprstvw", "aeiou", ("", "l", "n", "r", "s"))]
TRADES = ("Steel", "Energy", "Bank", "Air", "International Holdings", "Capital Partners")
GIVEN_NAMES = ("Anna", "John", "Maria", "José", "Peter", "Elena", "Wei", "Sarah")


def put_timeline(store: Store, entity: Entity, length: int, sentences: Sequence[str]) -> None:
    """The events have one source each, and go back from LAST_DAY."""
    random = Random(0)
    for start in range(0, length, BATCH):
        end = min(start + BATCH, length)
        days: dict[str, Bucket] = defaultdict(Bucket)
        entries: set[bytes] = set()
        for number in range(start, end):
            day = str(LAST_DAY - timedelta(number // EVENTS_A_DAY))
            event = _event(random, day, sentences[number % len(sentences)])
            days[day].clusters.append(EventCluster(event, ()))
            entries.update(order_entries(event, day))
        for day, bucket in days.items():  # a bucket without an article is not stored
            bucket.reports.append(_report(entity, day))
        basis = read_entity_states(store, {entity.id: ()})[entity.id]
        head = Head(commit=end, events=end, names={entity.name: end}, indexed=True)
        buckets = {day: (Bucket(), bucket) for day, bucket in days.items()}
        order: tuple[set[bytes], set[bytes]] = set(), entries
        commit(store, [Commit(entity.id, basis, head, {}, buckets, {}, [], set(), set(), order)])
        mark_published(store, [Pending(entity.id, head, [])])


def _event(random: Random, day: str, sentence: str) -> Event:
    id_, salience, trigger = random.randbytes(8).hex(), round(random.random(), 4), sentence[:8]
    mention = Mention(
        article=id_,
        url=f"https://news.example/{id_}",
        title=sentence[:60],
        source="Example Wire",
        published=f"{day}T{random.randrange(24):02}:00:00Z",
        trigger=trigger,
        sentence=sentence,
        field="text",
        start=0,
        offset=0,
    )
    return Event(
        id=id_,
        date=day,
        date_basis="stated",
        status="happened",
        trigger=trigger,
        summary=sentence[:80],
        reports=1,
        mention_count=1,
        salience=salience,
        mentions=(mention,),
        main=salience >= MAIN_SALIENCE,
    )


def _report(entity: Entity, day: str) -> ArticleMentions:
    return ArticleMentions(
        entity=entity,
        article=day,
        title="",
        url=None,
        source=None,
        published=day,
        sketch=b"",
        mentions=(),
    )


def put_entities(store: Store, count: int) -> None:
    """Lists firms and people, without timelines. Most have few events, and a third an alias."""
    entities = islice(_entities(), count)
    while batch := list(islice(entities, BATCH)):
        fields: list[Argument] = []
        for one in batch:
            described = one.name, one.kind, one.aliases, one.tickers
            fields += one.id, msgspec.msgpack.encode(Listing(1, "0-0", one.events, 1, *described))
        (shard,) = store.keys.shards
        store.call("HSET", shard.entities, *fields)


def _entities() -> Iterator[KnownEntity]:
    random, taken = Random(0), set()
    while True:
        word = "".join(random.choices(SYLLABLES, k=2 + (random.random() < 0.5))).title()
        kind: Kind = "organisation" if random.random() < 0.6 else "person"
        name = f"{word} {random.choice(TRADES)}"
        if kind == "person":
            name = f"{random.choice(GIVEN_NAMES)} {word}"
        if (id_ := name.lower().replace(" ", "-").replace("é", "e")) not in taken:
            taken.add(id_)
            aliases = (word,) if random.random() < 0.33 else ()
            tickers = (word[:4].upper(),) if random.random() < 0.02 else ()
            events = min(int(random.paretovariate(1)), 900)
            yield KnownEntity(id_, name, events, 1, kind, aliases, tickers)

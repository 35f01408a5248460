"""Writes invented timelines and entities straight into Redis, which is far quicker than news."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice, product
from random import Random

import msgspec

from newsline.store.commits import Commit, commit
from newsline.store.connection import Argument, Store
from newsline.store.entities import KnownEntity, Listing
from newsline.store.entity_state import Head
from newsline.store.order_index import order_entries
from newsline.store.outbox import Pending, mark_published
from newsline.store.timelines import read_entity_states
from newsline_models.records import ArticleMentions, Entity, EventMention, Kind, Signature
from newsline_models.timeline import Bucket
from newsline_models.timeline.clustering import cluster_of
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
        for number in range(start, end):
            day = str(LAST_DAY - timedelta(number // EVENTS_A_DAY))
            report = _report(random, entity, day, sentences[number % len(sentences)])
            days[day].reports.append(report)
            days[day].clusters.append(cluster_of(day, report.sourced()))
        events = ((one.event, day) for day, bucket in days.items() for one in bucket.clusters)
        entries = {entry for event, day in events for entry in order_entries(event, day)}
        basis = read_entity_states(store, {entity.id: ()})[entity.id]
        head = Head(commit=end, events=end, names={entity.name: end}, indexed=True)
        buckets = {day: (Bucket(), bucket) for day, bucket in days.items()}
        order: tuple[set[bytes], set[bytes]] = set(), entries
        commit(store, [Commit(entity.id, basis, head, {}, buckets, {}, [], set(), set(), order)])
        mark_published(store, [Pending(entity.id, head, [])])


def _report(random: Random, entity: Entity, day: str, sentence: str) -> ArticleMentions:
    id_, trigger = random.randbytes(8).hex(), sentence[:8]
    mention = EventMention(
        key=f"{trigger}#1",
        field="text",
        start=0,
        trigger=trigger,
        sentence=sentence,
        offset=0,
        date=day,
        date_basis="stated",
        date_text=None,
        status="happened",
        category="occurrence",
        role="agent",
        summary=sentence[:80],
        salience=round(random.random(), 4),
        signature=Signature(lemma=trigger),
    )
    return ArticleMentions(
        entity=entity,
        article=id_,
        title=sentence[:60],
        url=f"https://news.example/{id_}",
        source="Example Wire",
        published=f"{day}T{random.randrange(24):02}:00:00Z",
        sketch=b"",
        mentions=(mention,),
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

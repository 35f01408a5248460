"""Redis is wiped, or goes back to an earlier state, at any moment, and Kafka makes up for it."""

from collections import defaultdict
from functools import partial
from random import Random

import pytest

from newsline.broker.topics import STAGES, Record
from newsline.offline import batch
from newsline.processors.link import LinkStage
from newsline.processors.rewinding import Rewinding
from newsline.store import absorbed
from newsline.store.entities import known_entities
from newsline.store.watchlist import read_watchlist
from newsline_models.link.watchlist import Watchlist
from streams.conveyor import stored_timelines
from streams.snapshots import restore_snapshot, take_snapshot
from streams.stories import closure, random_history, survivors


class Log:
    """Gives the conveyor's stages ordered topics with committed offsets, as Kafka has."""

    def __init__(self, conveyor):
        self.topics, self.store = conveyor.topics, conveyor.store
        self.records, self.committed = defaultdict(list), dict.fromkeys(STAGES, 0)
        self.handlers = dict(conveyor.handlers)
        self.handlers["link"] = LinkStage(
            self.topics, self.store, partial(self.history, "link"), conveyor.method, conveyor.guard
        )
        for stage in STAGES[1:]:
            history = partial(self.history, stage)
            self.handlers[stage] = Rewinding(
                stage, self.handlers[stage], self.topics, self.store, history
            )

    def history(self, stage, partition, start, end):
        return self.records[self.topics.input_of(stage)][start:end]

    def put(self, topic, key, value, timestamp=1):
        place = {"topic": topic, "partition": 0, "offset": len(self.records[topic])}
        self.records[topic].append(Record(**place, timestamp=timestamp, key=key, value=value))

    def step(self, stage, count, while_sending=lambda: None):
        def send(outgoing):
            while_sending()
            for record in outgoing:
                self.put(record.topic, record.key, record.value)

        start = self.committed[stage]
        if records := self.history(stage, 0, start, start + count):
            self.handlers[stage](records, send)
            self.committed[stage] += len(records)

    def settle(self):
        for stage in STAGES:
            if stage != "annotate" and absorbed.lost(self.store, stage, {0: self.committed[stage]}):
                self.put(self.topics.input_of(stage), None, None)
            self.step(stage, 10_000)


@pytest.mark.parametrize("seed", range(30))
def test_any_loss_of_redis_ends_equal_to_build(conveyor, store, seed):
    random, log = Random(seed), Log(conveyor)
    conveyor.put = log.put
    entries = random_history(random, length=16)
    for entry in entries:
        conveyor.submit(entry.id, entry.article, entry.timestamp)
    backups = [()]

    def maybe_lose():
        if random.random() < 0.06:
            del backups[random.randint(1, len(backups)) :]
            restore_snapshot(store, backups[-1])

    conveyor.watch(lambda draft: draft.add("Big Tech", ["Microsoft"]), end=0)
    for _ in range(40):
        log.step(random.choice(STAGES), random.randint(1, 4), maybe_lose)
        maybe_lose()
        if random.random() < 0.15:
            backups.append(take_snapshot(store))
    log.settle()

    watches = read_watchlist(store).watches
    assert [watch.name for watch in watches] == ["Big Tech"]
    newest = (history[0] for history in batch.histories(survivors(entries)))
    expected = conveyor.method.timelines(map(conveyor.annotate, newest), Watchlist(watches))
    assert stored_timelines(store) == expected
    assert not log.records[log.topics.dead_letters]


def test_a_commit_that_redis_loses_before_it_is_published_is_not_listed(conveyor, store):
    conveyor.submit("a1", closure())
    conveyor.run("annotate")
    conveyor.run("link")
    conveyor.run("attach", send=lambda updates: restore_snapshot(store))
    assert known_entities(store) == []

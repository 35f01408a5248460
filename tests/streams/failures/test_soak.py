"""Hundreds of faults, often at once, while a user works and the method is upgraded.

SOAK_SEED and SOAK_FAULTS choose another run. The seed fixes the faults and the user's choices, but
not how their timing falls together.
"""

import os
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from aiokafka.errors import KafkaError
from msgspec.structs import replace

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.broker.topics import STAGES
from newsline.edits.making import UnknownEvent, edits_for, send_edits
from newsline.errors import ServerError
from newsline.local import supervisor
from newsline.store.connection import Store
from newsline.store.edits import all_edits
from newsline.store.mirror import read_mirror
from newsline.store.timelines import snapshot
from newsline.store.watchlist import read_watchlist
from newsline.watching.changes import edit_watchlist
from newsline.watching.edits import Draft
from streams.commands import eventually
from streams.conveyor import Conveyor, stored_timelines
from streams.faults import Faults
from streams.producers import produce
from streams.rig import FOLLOWED, IDS, NAMESPACE, POISON, running_rig
from streams.stories import Entry, closure, random_history, survivors

SEED, FAULTS = int(os.environ.get("SOAK_SEED", 0)), int(os.environ.get("SOAK_FAULTS", 300))
JOINS = {"Boeing": "Microsoft", "Varnholt Steel": "Quillon Energy"}
EDITS = {"starred": "yes", "hidden": "yes", "summary": "Reworded", "date": "2025-02"}


def until_done(act, *arguments):
    """As a user repeats a command that has failed."""

    def has_worked():
        with suppress(ServerError, KafkaError):
            act(*arguments)
            return True

    eventually(has_worked)


class User:
    def __init__(self, rig, random):
        self.rig, self.random = rig, random
        self.edits, self.joined, self.done = [], set(), Counter()

    def work(self, stop):
        acts = [
            self.ingest,
            self.ingest,
            self.produce,
            self.abort,
            self.poison,
            self.edit,
            self.join,
        ]
        while not stop.wait(0.5):
            act = self.random.choice(acts)
            act()
            self.done[act.__name__] += 1

    def ingest(self):
        self.rig.send(self.random, 4, partial(until_done, self.rig.put))

    def produce(self):
        """Compressed, all in one millisecond, and perhaps in a transaction."""
        codec = self.random.choice(["lz4", "snappy", "zstd"])
        transaction = self.random.choice([None, "commit"])
        self.rig.send(
            self.random, 4, partial(until_done, partial(self._produce, codec, transaction))
        )

    def abort(self):
        until_done(self._produce, None, "abort", *random_history(self.random, 4, IDS))

    def _produce(self, codec, transaction, *entries):
        now = time.time_ns() // 1_000_000
        options = {"compression_type": codec, "transaction_timeout_ms": 5000}
        stamped = [Entry(entry.id, now, entry.article) for entry in entries]
        produce(self.rig.broker, stamped, transaction=transaction, **options)

    def poison(self):
        until_done(self.rig.put, Entry(POISON, 0, closure(POISON)))

    def edit(self):
        field, share = self.random.choice(list(EDITS)), self.random.random()
        with suppress(ServerError, UnknownEvent):
            if (timeline := snapshot(self.rig.store, FOLLOWED)) and timeline.events:
                event = timeline.events[int(share * len(timeline.events))]
                edits = edits_for(self.rig.store, FOLLOWED, event.id, {field: EDITS[field]})
                self.edits += edits
                until_done(self.send_edits, edits)

    def is_copied(self):
        copy, version = read_mirror(self.rig.store), read_watchlist(self.rig.store).version
        return (copy.edits, copy.watchlist) == (len(set(self.edits)), version)

    def send_edits(self, edits):
        with Sender(self.rig.broker) as sender:
            send_edits(sender, self.rig.broker.topics, edits)

    def join(self):
        name = self.random.choice(list(JOINS))
        self.joined ^= {name}

        def change(draft):
            if name in self.joined:
                draft.add(name, [JOINS[name]])
            elif draft.find(name):
                draft.remove(name)

        until_done(edit_watchlist, self.rig.store, self.rig.broker, change)

    def join_all(self, draft):
        for name in self.joined:
            draft.add(name, [JOINS[name]])


def inject_faults(rig, user, working):
    random, injected = Random(SEED), Counter()
    with Broker(rig.kafka.address, NAMESPACE) as broker:
        faults = Faults(rig, broker, random)
        while injected.total() < FAULTS and not working.done():
            if injected.total() >= FAULTS // 3 and rig.env["NEWSLINE_METHOD"] != "default":
                rig.env["NEWSLINE_METHOD"] = "default"
                for stage in STAGES:
                    with suppress(ProcessLookupError):
                        rig.signal(stage, signal.SIGKILL)
            faults.note_past(user.is_copied)
            time.sleep(random.uniform(0, 3))
            injected.update(filter(None, [faults.inject()]))
        faults.wait_until_over()
    return injected


@pytest.mark.long
def test_the_store_and_a_subscriber_end_equal_to_build(tmp_path, annotate, monkeypatch, capsys):
    monkeypatch.setattr(supervisor, "EARLY_SECONDS", 0)  # an early death is no failed start here
    with running_rig(tmp_path, annotate, method="tc+lcv1") as rig, ThreadPoolExecutor(1) as thread:
        user, stop = User(rig, Random(SEED)), threading.Event()
        working = thread.submit(user.work, stop)
        try:
            injected = inject_faults(rig, user, working)
        finally:
            stop.set()
        working.result()
        with capsys.disabled():
            print(f"\n{injected.total()} faults: {dict(injected)}\nThe user: {dict(user.done)}")
            print(f"{len(rig.entries)} articles and retractions, {len(user.edits)} edited mentions")
        rig.wait_for_workers(1)
        rig.settle()
        user.join_all(draft := Draft())
        assert read_watchlist(rig.store).watches == draft.watches
        assert set(all_edits(rig.store)) == set(user.edits)

        # `build` knows no edits. So compare with a run without faults, and then undo them.
        with Store(rig.redis.address, "undisturbed") as store:
            undisturbed = Conveyor(store, annotate)
            undisturbed.watch(user.join_all)
            send_edits(undisturbed, undisturbed.topics, user.edits)
            undisturbed.feed(*survivors(rig.entries))
            assert stored_timelines(rig.store) == stored_timelines(store)
        now = time.time_ns() // 1000
        user.send_edits(
            [replace(one, edit=replace(one.edit, value=None, time=now)) for one in user.edits]
        )
        rig.assert_converges(draft.watches)
        status = rig.status()
        assert (status.fingerprint.split(":")[0], status.not_upgraded) == ("default", 0)

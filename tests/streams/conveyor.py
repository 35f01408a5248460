"""Carries records between the real stages, on real Redis, in an order that a test chooses."""

from collections import defaultdict
from itertools import count

import msgspec
from msgspec.structs import replace

from newsline import Update
from newsline.broker.dead_letters import read_dead_letter
from newsline.broker.topics import STAGES, Record, Topics
from newsline.edits.making import checked_values, edits_for, send_edits
from newsline.methods import load_method
from newsline.offline import batch
from newsline.processors.annotate import AnnotateStage
from newsline.processors.attach import AttachStage
from newsline.processors.link import LinkStage
from newsline.processors.method_guard import MethodGuard
from newsline.store.entities import known_entities
from newsline.store.history import Stretch, last_cursor, read_updates, trim_updates
from newsline.store.timelines import snapshot
from newsline.store.watchlist import read_watchlist, swap_watchlist
from newsline.watching.changes import relink_requests, store_edit


class Crash(Exception):
    """The worker died while sending."""


def stored_timelines(store):
    """In the form that `build` gives."""
    ids = sorted(entity.id for entity in known_entities(store))
    return [replace(snapshot(store, id_), cursor=None) for id_ in ids]


def stored_updates(store, entity):
    return read_updates(store, {entity: [Stretch()]})[entity]


def state_fields(store, entity):
    key = store.keys.state(entity)
    return store.call("HKEYS", key) if store.call("TYPE", key) == b"hash" else []


def keep_only_last_update(store, entity):
    trim_updates(store, {entity: last_cursor(store, entity)})


def guard_of(store, method=None):
    version = (method or load_method()).version
    return MethodGuard(store, version, {"link": range(1), "attach": range(1)})


class Conveyor:
    def __init__(self, store, annotate):
        self.store = store
        self.topics = Topics(store.keys.namespace)
        self.use(load_method(), annotate)
        self.queues = defaultdict(list)
        self._offsets = count(1)
        self._annotations = []

    def use(self, method, annotate):
        """As a worker that starts with this method."""
        self.method, self.annotate = method, annotate
        self.guard = guard_of(self.store, method)
        self.handlers = {
            "annotate": AnnotateStage(self.topics, annotate),
            "link": LinkStage(self.topics, self.store, self._history, method, self.guard),
            "attach": AttachStage(self.topics, self.store, method.matcher, self.guard),
        }

    def _history(self, partition, start, end):
        return [record for record in self._annotations if start <= record.offset < end]

    def watch(self, edit, announced=True, end=None):
        """Edits the watchlist. If not `announced`, the command dies before it tells the workers."""
        store_edit(self.store, edit)
        edition = read_watchlist(self.store)
        if announced and edition.pending:
            end = next(self._offsets) if end is None else end
            for _, value in relink_requests(edition, {0: 0}, {0: end}):
                self.put(self.topics.annotations, None, value)
            swap_watchlist(self.store, edition, replace(edition, pending=None))

    def put(self, topic, key, value, timestamp=None):
        offset = next(self._offsets)
        place = {"topic": topic, "partition": 0, "offset": offset}
        record = Record(**place, timestamp=timestamp or offset, key=key, value=value)
        self.queues[topic].append(record)
        if topic == self.topics.annotations:
            self._annotations.append(record)

    def submit(self, id_, article, timestamp=None):
        value = article and msgspec.json.encode(article)
        self.put(self.topics.articles, id_.encode(), value, timestamp)

    def feed(self, *articles):
        for article in articles:
            self.submit(article.id, article)
        self.drain()

    def retract(self, id_):
        self.submit(id_, None)
        self.drain()

    def edit(self, entity, event, *, drain=True, **wanted):
        edits = edits_for(self.store, entity, event, checked_values(wanted))
        send_edits(self, self.topics, edits)
        if drain:
            self.drain()
        return edits

    def copy(self, topic, record):
        """As a Sender does."""
        self.put(topic, record.key, record.value)

    def waiting(self, stage):
        return self.queues[self.topics.input_of(stage)]

    def send(self, records):
        for record in records:
            if record.topic == self.topics.dead_letters:
                self.queues[record.topic].append(record)
            else:
                self.put(record.topic, record.key, record.value)

    def run(self, stage, send=None):
        """Records stay queued if the stage raises, as Kafka would deliver them again."""
        self.handlers[stage](list(self.waiting(stage)), send or self.send)
        self.waiting(stage).clear()

    def drain(self):
        for stage in STAGES:
            self.run(stage)

    def stumble(self, random):
        """Runs a random batch of a random stage, which may crash or be delivered again."""
        stage = random.choice([stage for stage in STAGES if self.waiting(stage)])
        queue = self.waiting(stage)
        records = random.sample(queue, min(len(queue), random.randint(1, 5)))

        def crash(outgoing):
            self.send(outgoing[: random.randint(0, len(outgoing))])
            raise Crash

        try:
            self.handlers[stage](records, crash if random.random() < 0.2 else self.send)
        except Crash:
            return
        if random.random() < 0.8:
            for record in records:
                queue.remove(record)

    @property
    def updates(self):
        records = self.queues[self.topics.updates]
        return [msgspec.json.decode(record.value, type=Update) for record in records]

    @property
    def dead_letters(self):
        return [read_dead_letter(sent.headers) for sent in self.queues[self.topics.dead_letters]]

    def built(self, *articles):
        """What `build` gives, without loading the models once more."""
        newest = (history[0] for history in batch.histories(articles))
        return batch.timelines(map(self.annotate, newest), (), self.method)

"""A namespace on real servers whose stages run in this process, sparing a worker's start."""

from functools import partial

import msgspec

from newsline.broker.administration import skip_to_end
from newsline.broker.connection import Broker
from newsline.broker.partitions import read_range
from newsline.broker.reader import Reader
from newsline.broker.sender import Sender
from newsline.broker.topics import STAGES, Record
from newsline.methods import load_method
from newsline.processors.annotate import AnnotateStage
from newsline.processors.attach import AttachStage
from newsline.processors.link import LinkStage
from newsline.processors.preparation import prepare_namespace
from newsline.settings import Addresses
from newsline.store.connection import Store
from streams.conveyor import stored_timelines


def record(key, value, timestamp, headers=()):
    if not isinstance(value, bytes | None):
        value = msgspec.json.encode(value)
    place = {"topic": "", "partition": 0, "offset": 0}
    return Record(**place, timestamp=timestamp, key=key, value=value, headers=headers)


class HandRun:
    def __init__(self, resources, kafka, redis, name, annotate):
        self.name = name
        self.addresses = Addresses(kafka=kafka, redis=redis)
        self.broker = resources.enter_context(Broker(kafka, name))
        self.store = resources.enter_context(Store(redis, name))
        self.topics = self.broker.topics
        self.annotate = annotate

    def prepare(self):
        prepare_namespace(self.broker, self.store, load_method())
        return self

    def put(self, *records, topic=None):
        with Sender(self.broker) as sender:
            for one in records:
                sender.copy(topic or self.topics.articles, one)

    def records(self, topic, starts=None):
        with Reader(self.broker, topic) as reader:
            held = reader.ranges().items()
            left = {p: range((starts or {}).get(p, r.start), r.stop) for p, r in held}
            return list(reader.read(left))

    def articles(self):
        found = self.records(self.topics.articles)
        return sorted((one.timestamp, one.key, one.value) for one in found)

    def run(self, *stages):
        history = partial(read_range, self.broker, self.topics.annotations)
        guard = prepare_namespace(self.broker, self.store, load_method())
        handlers = {
            "annotate": AnnotateStage(self.topics, self.annotate),
            "link": LinkStage(self.topics, self.store, history, load_method(), guard),
            "attach": AttachStage(self.topics, self.store, load_method().matcher, guard),
        }
        for stage in stages or STAGES:
            made = []
            waiting = self.records(self.topics.input_of(stage), self.broker.committed(stage))
            handlers[stage](waiting, made.extend)
            with Sender(self.broker) as sender:
                for one in made:
                    sender.copy(one.topic, record(one.key, one.value, 1, one.headers))
            skip_to_end(self.broker, stage)

    def timelines(self):
        return stored_timelines(self.store)

    def state(self):
        """All that it has on both servers."""
        keys = self.store.call("KEYS", "{" + self.name + "[}:]*")
        topics = [*map(self.topics.input_of, STAGES), self.topics.updates, self.topics.dead_letters]
        return {k: self.store.call("DUMP", k) for k in keys}, list(map(self.broker.ends, topics))

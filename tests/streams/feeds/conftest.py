import asyncio
import uuid
from contextlib import closing

import msgspec
import pytest
from kafka import KafkaConsumer, TopicPartition

from newsline import Article
from newsline.broker.connection import Broker
from newsline.feeds.backend import Backend
from newsline.feeds.catalog import add_feed
from newsline.feeds.options import Polling
from newsline.feeds.poller import Poller
from newsline.outbound.client import Client
from newsline.settings import Addresses
from newsline.store import feeds
from newsline.store.connection import Store
from streams.sites import Site, resolve


async def _one_round(poller):
    await poller._start_due()
    await asyncio.gather(*(poll.task for poll in poller._polls))


class Desk:
    """Polls on demand, each time as a poller that has just started."""

    def __init__(self, addresses, store, consumer):
        self.addresses, self.store, self._consumer = addresses, store, consumer

    def add(self, address, trusted=True):
        return add_feed(self.store, address, trusted=trusted, check=False).id

    def poll(self, **options):
        """Returns the articles that reached Kafka."""
        feeds.hasten(self.store, [feed.id for feed in feeds.health(self.store)], 0)
        self.run(_one_round, **options)
        return self.arrived()

    def run(self, work, kafka=None, lease=30, **options):
        async def run():
            addresses = Addresses(kafka=kafka or self.addresses.kafka, redis=self.addresses.redis)
            with Backend(addresses, self.store.keys.namespace) as backend:
                async with Client(resolve) as client, asyncio.timeout(120):
                    return await work(Poller(backend, client, Polling(**options), lease))

        return asyncio.run(run())

    def arrived(self):
        found, consumer = [], self._consumer
        ends = consumer.end_offsets(list(consumer.assignment()))
        while any(consumer.position(place) < end for place, end in ends.items()):
            found += [record for batch in consumer.poll(50).values() for record in batch]
        return [msgspec.json.decode(record.value, type=Article) for record in found]

    @property
    def health(self):
        (only,) = feeds.health(self.store)
        return only


@pytest.fixture(scope="session")
def _topic(kafka_address):
    """One for all tests, since making a namespace's topics takes longer than most of them."""
    namespace = f"feeds-{uuid.uuid4().hex[:8]}"
    with Broker(kafka_address, namespace) as broker:
        broker.create_topics()
        places = [
            TopicPartition(broker.topics.articles, p) for p in broker.ends(broker.topics.articles)
        ]
    options = {"fetch_max_wait_ms": 20, "auto_offset_reset": "earliest"}
    with closing(KafkaConsumer(bootstrap_servers=kafka_address, **options)) as consumer:
        consumer.assign(places)
        yield namespace, consumer


@pytest.fixture
def desk(_topic, kafka_address, redis_address):
    namespace, consumer = _topic
    with Store(redis_address, namespace) as store:
        desk = Desk(Addresses(kafka=kafka_address, redis=redis_address), store, consumer)
        yield desk
        desk.arrived()
        for key in store.call("KEYS", f"{{{namespace}*"):
            store.call("DEL", key)


@pytest.fixture
def site():
    with Site() as served:
        yield served

"""Other people's Kafka producers."""

import asyncio
import uuid
from contextlib import AsyncExitStack

import msgspec
from aiokafka import AIOKafkaProducer


def produce(broker, entries, *, transaction=None, partition=None, keyed=True, **options):
    """Sends with the entries' own timestamps. `transaction` is "commit" or "abort"."""

    async def run():
        if transaction:
            options["transactional_id"] = uuid.uuid4().hex
        producer = AIOKafkaProducer(bootstrap_servers=broker.address, **options)
        async with AsyncExitStack() as stack:
            stack.push_async_callback(producer.stop)  # even if it fails to start
            await producer.start()
            if transaction:
                await producer.begin_transaction()
            for entry in entries:
                value = entry.article and msgspec.json.encode(entry.article)
                key = entry.id.encode() if keyed else None
                topic = broker.topics.articles
                await producer.send_and_wait(topic, value, key, partition, entry.timestamp)
            if transaction:
                await getattr(producer, f"{transaction}_transaction")()

    asyncio.run(run())

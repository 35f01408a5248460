"""Times updates from their commit in Redis to each of many SSE subscribers of a real `up`.

python benchmarks/subscribers.py [--subscribers 500] [--updates 100] [--rate 5]
"""

from __future__ import annotations

import argparse
import asyncio
import statistics
import tempfile
import threading
import time
from pathlib import Path

import msgspec

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.local.ports import usable_port
from newsline.service.up import running_service
from newsline.settings import DEFAULT_NAMESPACE, LOOPBACK, Addresses, Listening, Settings
from newsline.store.connection import Store
from newsline.store.subscription import Position, Subscription
from newsline_models.records import Article, Update

ENTITY = "varnholt-steel"
SETTLE_SECONDS = 5

Arrivals = dict[str, float]  # by cursor


async def subscribe(port: int, arrivals: Arrivals, connected: asyncio.Semaphore) -> None:
    reader, writer = await asyncio.open_connection(LOOPBACK, port, limit=2**20)
    # HTTP/1.0 spares this client the chunked encoding.
    writer.write(f"GET /v1/entities/{ENTITY}/updates HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
    await reader.readuntil(b"\r\n\r\n")
    connected.release()
    async for line in reader:
        if line.startswith(b"data: "):
            arrivals[msgspec.json.decode(line[6:], type=Update).cursor] = time.monotonic()


def note_commits(addresses: Addresses, commits: Arrivals, done: threading.Event) -> None:
    """The entity's own stream shows an update at its commit, before Kafka or the server has it."""
    with Store(addresses.redis, DEFAULT_NAMESPACE) as store:
        subscription = Subscription(store, [ENTITY], Position())
        while not done.is_set():
            for update in subscription.read(wait_seconds=0.2):
                commits[update.cursor] = time.monotonic()


def send(addresses: Addresses, count: int, rate: float) -> None:
    with Broker(addresses.kafka, DEFAULT_NAMESPACE) as broker, Sender(broker) as sender:
        for number in range(count):
            text = f"Varnholt Steel closed a mill on March 3, {1900 + number % 120}."
            sender.send(Article(id=str(number), text=text, published="2025-03-10"))
            time.sleep(1 / rate)


async def measure(options: argparse.Namespace, addresses: Addresses, port: int) -> None:
    everyone: list[Arrivals] = [{} for _ in range(options.subscribers)]
    connected, done = asyncio.Semaphore(0), threading.Event()
    tasks = [asyncio.create_task(subscribe(port, own, connected)) for own in everyone]
    for _ in tasks:
        await connected.acquire()
    commits: Arrivals = {}
    noting = asyncio.create_task(asyncio.to_thread(note_commits, addresses, commits, done))
    await asyncio.to_thread(send, addresses, options.updates, options.rate)
    await asyncio.sleep(SETTLE_SECONDS)
    done.set()
    await noting
    whole = sum(list(own) == list(commits) for own in everyone)
    delays = [own[at] - commits[at] for own in everyone for at in own.keys() & commits.keys()]
    cuts = statistics.quantiles(delays, n=100)
    print(f"{whole} of {len(everyone)} subscribers got all {len(commits)} updates, in order")
    print(f"After the commit: p50 {cuts[49]:.3f} s, p99 {cuts[98]:.3f} s, max {max(delays):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--subscribers", type=int, default=500)
    parser.add_argument("--updates", type=int, default=100)
    parser.add_argument("--rate", type=float, default=5, help="articles a second")
    options = parser.parse_args()
    listening = Listening(host=LOOPBACK, port=usable_port(LOOPBACK, [0]))
    with (
        tempfile.TemporaryDirectory() as home,
        running_service(Settings(home=Path(home)), "default", 1, listening=listening) as service,
    ):
        asyncio.run(measure(options, service.addresses, listening.port))


if __name__ == "__main__":
    main()

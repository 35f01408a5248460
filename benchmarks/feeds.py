"""Times the first poll of many feeds on loopback, from the pollers' start to the last success.

python benchmarks/feeds.py [--feeds 500] [--hosts 50] [--pollers 1] [--latency 0.1] [--hanging 0]
"""

from __future__ import annotations

import argparse
import asyncio
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from newsline.broker.connection import Broker
from newsline.feeds.catalog import import_feeds, list_feeds
from newsline.local.servers import local_kafka, local_redis
from newsline.local.supervisor import Child, Supervisor
from newsline.store.connection import Store

ITEMS = 20
TEXT = "The firm said that it had closed the coastal mill after years of losses. " * 30


async def answer(
    latency: float, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
    if path.startswith("/hanging"):
        await reader.read()
    else:
        await asyncio.sleep(latency)
        items = "".join(
            f"<item><guid>{number}</guid><title>Story {number}</title>"
            f"<pubDate>Mon, 10 Mar 2025 09:00:00 GMT</pubDate>"
            f"<description>{TEXT}</description></item>"
            for number in range(ITEMS)
        )
        feed = f"<rss version='2.0'><channel><title>{path}</title>{items}</channel></rss>"
        writer.write(f"HTTP/1.1 200 OK\r\nContent-Length: {len(feed)}\r\n\r\n{feed}".encode())
    writer.close()


async def measure(options: argparse.Namespace, store: Store, pollers: list[Child]) -> None:
    """The first host serves only the hanging feeds. Each "host" is a different port."""
    handler = partial(answer, options.latency)
    sites = [await asyncio.start_server(handler, "127.0.0.1") for _ in range(options.hosts + 1)]
    slow, *hosts = (f"http://127.0.0.1:{site.sockets[0].getsockname()[1]}" for site in sites)
    urls = [f"{slow}/hanging/{number}" for number in range(options.hanging)]
    urls += [f"{hosts[number % len(hosts)]}/{number}" for number in range(options.feeds)]
    opml = "<opml>" + "".join(f"<outline xmlUrl='{url}'/>" for url in urls) + "</opml>"
    started = time.monotonic()
    import_feeds(store, opml.encode(), trusted=True)
    print(f"Imported {len(urls)} feeds in {time.monotonic() - started:.2f} s")
    with Supervisor() as supervisor:
        started = time.monotonic()
        for poller in pollers:
            supervisor.start(poller)
        while sum(bool(feed.last_success) for feed in list_feeds(store)) < options.feeds:
            supervisor.poll()
            await asyncio.sleep(0.5)
        seconds, sent = time.monotonic() - started, sum(feed.sent for feed in list_feeds(store))
        print(f"Polled {options.feeds} feeds and sent {sent} articles in {seconds:.1f} s")
    await asyncio.sleep(0.5)  # let the hanging handlers notice that the pollers are gone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"feeds": 500, "hosts": 50, "pollers": 1, "hanging": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--latency", type=float, default=0.1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Supervisor() as supervisor:
        kafka, redis = local_kafka(Path(home)), local_redis(Path(home))
        for server in (kafka, redis):
            supervisor.start(server.child)
            server.wait_ready()
        with Broker(kafka.address, "benchmark") as broker:
            broker.create_topics()
        command = [sys.executable, "-P", "-m", "newsline", "poll", "--namespace", "benchmark"]
        env = {"NEWSLINE_KAFKA": kafka.address, "NEWSLINE_REDIS": redis.address}
        pollers = [Child(f"poller {number}", command, env) for number in range(options.pollers)]
        with Store(redis.address, "benchmark") as store:
            asyncio.run(measure(options, store, pollers))


if __name__ == "__main__":
    main()

"""The HTTP server in a thread of the test, on real Kafka and Redis. It can look up no name."""

import json
import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn

from newsline.broker.connection import Broker
from newsline.broker.reader import Reader
from newsline.web.app import create_app
from newsline.web.backend import Backend
from streams.commands import PATIENCE, eventually


async def no_such_host(host):
    raise OSError("the tests look nothing up")


@contextmanager
def serving(store, kafka_address, *, token=None, port=0):
    """Gives an httpx client with the server's address as its base."""
    with (
        Broker(kafka_address, store.keys.namespace) as broker,
        socket.create_server(("127.0.0.1", port)) as listener,
    ):
        backend = Backend(store, broker, no_such_host)
        config = uvicorn.Config(
            create_app(backend, token), log_config=None, timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: server.started)
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
                client.backend = backend
                yield client
        finally:
            server.should_exit = True
            thread.join()


def sent_events(response):
    """The (event, id, data) of a stream, with None for what a block lacks."""
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        else:
            yield fields.get("event"), fields.get("id"), json.loads(fields.get("data", "null"))
            fields = {}


@contextmanager
def applying_edits(api, conveyor):
    """Carries what the server sends to Kafka's `annotations` through the conveyor's stages."""
    stop, topic = threading.Event(), conveyor.topics.annotations
    with api.backend.broker() as shared:
        shared.create_topics()
        address, starts = shared.address, shared.ends(topic)

    def carry():
        with Broker(address, conveyor.topics.namespace) as broker, Reader(broker, topic) as reader:
            for batch in reader.follow(starts):
                if stop.is_set():
                    return
                for record in batch:
                    conveyor.put(topic, record.key, record.value)
                    conveyor.drain()

    thread = threading.Thread(target=carry)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()

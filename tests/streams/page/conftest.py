"""Chromium on the real server. It can reach no other, and any error in the page fails the test."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from newsline.broker.administration import delete_before
from newsline.broker.connection import Broker
from newsline.store.connection import Store
from newsline.web import caching
from streams.commands import eventually
from streams.serving import serving

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
PATIENCE_MS = 30_000


# Not for the whole run: Playwright keeps an event loop running, which would break asyncio.run.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("There is no `chromium` on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="session")
def namespace(kafka_address):
    """One for all, as topics are slow to make. `api` empties Redis after each test."""
    with Broker(kafka_address, "test-page") as broker:
        broker.create_topics()
    return "test-page"


@pytest.fixture(scope="module")
def server(redis_address, kafka_address, namespace):
    with Store(redis_address, namespace) as store, serving(store, kafka_address) as client:
        yield client


@pytest.fixture
def api(server, store, namespace, monkeypatch):
    """The tests carry records between the stages themselves, and so stand in for a worker."""
    monkeypatch.setattr(caching, "FRESH_SECONDS", 0)
    monkeypatch.setattr(server.backend._broker, "workers", lambda *_: ["conveyor"])
    yield server
    eventually(lambda: server.backend.relay.subscribers == 0)
    with server.backend.broker() as broker:  # or the next test would get this one's feeds back
        if (topic := broker.topics.configuration) in broker.topic_names():
            delete_before(broker, topic, broker.ends(topic))
    if keys := store.call("KEYS", f"{{{namespace}[:}}]*"):
        store.call("DEL", *keys)


@pytest.fixture
def excused():
    """Chromium logs each failed request as an error. A test names the failures that it stages."""
    return []


@pytest.fixture
def page(browser, api, excused):
    origin, errors = str(api.base_url).rstrip("/"), []

    def refuse(route):
        errors.append(f"asked for {route.request.url}")
        route.abort()

    with browser.new_context(base_url=origin, has_touch=True) as context:
        context.route(re.compile(f"^(?!{re.escape(origin)}/)"), refuse)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        yield page
    assert [error for error in errors if not any(words in error for words in excused)] == []

"""The page must not look healthy when the service is not."""

import os
import signal
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from newsline.local.ports import usable_port
from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
from newsline.store import feeds
from newsline.store.connection import Store
from streams.commands import Shell, eventually
from streams.conveyor import Conveyor
from streams.sites import Site, atom, item
from streams.stories import closure


@contextmanager
def paused(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@pytest.fixture(scope="module")
def service(tmp_path_factory, kafka_address, annotate):
    """Real processes, with a Redis of their own."""
    folder, port = tmp_path_factory.mktemp("warnings"), usable_port("127.0.0.1", [0])
    redis = local_redis(folder)
    with Supervisor() as supervisor, Site("127.0.0.1") as site:
        supervisor.start(redis.child)
        redis.wait_ready()
        shell = Shell(folder, kafka=kafka_address, redis=redis.address, namespace="warnings")
        with (
            Store(redis.address, "warnings") as store,
            shell.start("worker", until="runs"),
            shell.start("poll", "--poll-interval", "1", until="Polling") as poller,
            shell.start("serve", "--port", port, until="Serving") as server,
        ):
            Conveyor(store, annotate).feed(closure())
            site.paths["/feed"] = atom(item("a", "Boeing sued Microsoft on March 7, 2025."))
            shell.run("feed", "add", f"{site.url}/feed")
            eventually(lambda: feeds.health(store)[0].sent)
            shell.run("status", "--wait")
            pids = {"poller": poller.process.pid, "server": server.process.pid}
            yield (
                f"http://127.0.0.1:{port}",
                site,
                pids | {"redis": supervisor.pid(redis.child.name)},
            )


@pytest.fixture
def pages(browser, service):
    with browser.new_context(base_url=service[0]) as context:
        timeline, listed = context.new_page(), context.new_page()
        timeline.goto("/?entity=boeing")
        listed.goto("/?view=feeds")
        expect(timeline.locator("#pulse")).to_have_text("Up to date")
        expect(timeline.locator("#connection")).to_have_text("Live")
        expect(listed.locator("#feeds .state")).to_have_text("Healthy")
        yield timeline, listed


@pytest.mark.parametrize(
    ("process", "header", "feed"),
    [
        ("poller", "No poller", "No poller"),
        ("server", "Unavailable", "Unknown"),
        ("redis", "Unavailable", "Unknown"),
    ],
)
def test_a_paused_process_is_a_warning_until_it_goes_on(service, pages, process, header, feed):
    timeline, listed = pages
    with paused(service[2][process]):
        expect(timeline.locator("#pulse")).to_have_text(header)
        expect(timeline.locator("#connection")).to_have_text("Not updating")
        expect(listed.locator("#feeds .state")).to_have_text(feed)
    expect(timeline.locator("#connection")).to_have_text("Live")


def test_a_feed_whose_items_are_all_refused_is_not_healthy(service, pages):
    timeline, listed = pages
    site, good = service[1], service[1].paths["/feed"]
    site.paths["/feed"] = atom(item("b", "", title=""))
    expect(listed.locator("#feeds .state")).to_have_text("Every item refused")
    expect(timeline.locator("#pulse")).to_have_text("1 feed failing")
    site.paths["/feed"] = good
    expect(listed.locator("#feeds .state")).to_have_text("Healthy")


def test_a_stopped_redis_is_a_warning(service, pages):
    """It comes last, as Redis stays down."""
    timeline, _ = pages
    psutil.Process(service[2]["redis"]).terminate()
    expect(timeline.locator("#outage")).to_contain_text("Cannot use Redis")
    expect(timeline.locator("#connection")).to_have_text("Not updating")

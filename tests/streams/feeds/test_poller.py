"""Scheduling of polls, sharing of feeds between pollers, and failures."""

import asyncio
import socket
from contextlib import asynccontextmanager, closing, suppress

import pytest

from newsline.feeds.visit import MAX_BACK_OFF, wait_after
from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
from newsline.settings import Addresses
from newsline.store import feed_items, feeds
from newsline.store.connection import Store
from newsline_models.records import instant
from streams.sites import Reply, atom, item, redirect

A, B = (f"Boeing closed its coastal mill on March {day}, 2025." for day in (3, 5))


@asynccontextmanager
async def running(poller):
    task = asyncio.create_task(poller.run())

    async def until(condition):
        while not condition():
            assert not task.done(), task.exception()
            await asyncio.sleep(0.02)

    yield until
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


def test_pollers_share_the_feeds_and_take_over_those_of_a_dead_one(desk, site):
    ids = {desk.add(f"{site.url}/{number}") for number in range(3)}
    (dead,), alive = feeds.claim(desk.store, 1, 60), feeds.claim(desk.store, 2, 60)
    assert {lease.feed.id for lease in (dead, *alive)} == ids
    assert feeds.claim(desk.store, 9, 60) == []
    assert feeds.renew(desk.store, [dead], 0) == [True]  # a renewal of 0 s ends the lease
    (heir,) = feeds.claim(desk.store, 9, 60)
    assert heir.feed == dead.feed
    assert feeds.renew(desk.store, [dead, heir], 60) == [False, True]
    with pytest.raises(feed_items.LeaseLost):
        feed_items.sight(desk.store, dead, ["a"])


def test_a_hanging_feed_keeps_its_lease_until_shutdown_and_delays_no_other(desk, site):
    site.paths = {"/hangs": site.hang, "/feed": atom(item("a", A))}
    hanging = desk.add(f"{site.url}/hangs")

    async def work(poller):
        async with running(poller) as until:
            await until(lambda: site.asked["/hangs"])
            desk.add(f"{site.url}/feed")
            await until(lambda: len(site.asked["/feed"]) >= 3)

    desk.run(work, interval=1, lease=1.5)
    assert len(site.asked["/hangs"]) == 1
    assert [one.text for one in desk.arrived()] == [A]
    assert hanging in [lease.feed.id for lease in feeds.claim(desk.store, 9, 60)]


def test_nothing_counts_as_seen_before_kafka_has_it(desk, site):
    desk.add(f"{site.url}/feed")
    first = site.paths["/feed"] = Reply(atom(item("a", A)), headers={"ETag": '"1"'})
    assert len(desk.poll()) == 1
    site.paths["/feed"] = Reply(atom(item("a", B), item("b", B)), headers={"ETag": '"2"'})
    desk.add(f"{site.url}/feed")

    async def work(poller):
        async with running(poller) as until:
            await until(lambda: desk.store.call("HLEN", desk.store.keys.feed_articles) == 2)

    with closing(socket.create_server(("127.0.0.1", 0))) as mute:
        desk.run(work, kafka=f"127.0.0.1:{mute.getsockname()[1]}")
    # Kafka may have accepted the edit, so the return to the old text must be sent as well.
    edited, site.paths["/feed"] = site.paths["/feed"], first
    assert [one.text for one in desk.poll()] == [A]
    site.paths["/feed"] = edited
    assert [one.text for one in desk.poll()] == [B, B]


def test_a_redis_outage_is_waited_out(desk, site, tmp_path, caplog):
    site.paths["/feed"] = atom(item("a", A))
    redis = local_redis(tmp_path)

    async def work(poller):
        async with running(poller) as until:
            await until(lambda: own.health.last_success)
            redis.child.kill()
            await until(lambda: "waits for Redis" in caplog.text)
            site.paths["/feed"] = atom(item("b", B), item("a", A))
            redis.child.spawn()
            redis.wait_ready()
            await until(lambda: own.health.sent == 2)

    with Supervisor() as supervisor, Store(redis.address, desk.store.keys.namespace) as store:
        supervisor.start(redis.child)
        redis.wait_ready()
        own = type(desk)(Addresses(kafka=desk.addresses.kafka, redis=redis.address), store, None)
        own.add(f"{site.url}/feed")
        own.run(work, interval=1)
    assert sorted(one.text for one in desk.arrived()) == [A, B]


def test_a_failing_feed_is_reported_backs_off_and_obeys_retry_after(desk, site, caplog):
    desk.add(f"http://me:hush@wire.test:{site.port}/feed?token=hush")
    site.paths["/feed?token=hush"] = Reply(status=429, headers={"Retry-After": 7200})
    desk.poll()
    assert instant(desk.health.next_poll) - instant(desk.health.last_error_at) >= 7199
    site.paths["/feed?token=hush"] = "<html>Down for repairs</html>"
    desk.poll()
    assert (desk.health.failures, desk.health.last_success) == (2, None)
    site.paths["/feed?token=hush"] = atom(item("a", A, link="#story"))
    articles = desk.poll()
    assert (len(articles), desk.health.failures) == (1, 0)
    assert site.asked["/feed?token=hush"][0]["Authorization"] == "Basic bWU6aHVzaA=="
    assert "HTTP 429" in caplog.text
    assert "hush" not in f"{desk.health} {articles} {caplog.text}"


def test_the_back_off_doubles_up_to_a_limit():
    waits = [wait_after(failures, 100) for failures in (0, 1, 2, 3, 10**6)]
    assert waits == pytest.approx([100, 100, 200, 400, MAX_BACK_OFF], rel=0.11)


def test_a_permanent_redirect_is_remembered_until_the_new_url_keeps_failing(desk, site):
    desk.add(f"{site.url}/old")
    site.paths = {"/old": redirect("/new", 301), "/new": redirect("/now"), "/now": atom()}
    desk.poll(), desk.poll()
    assert [len(site.asked[path]) for path in ("/old", "/new")] == [1, 2]
    assert desk.health.moved_to == f"{site.url}/new"
    site.paths = {"/old": atom()}
    for _ in range(4):
        desk.poll()
    assert (desk.health.failures, desk.health.moved_to) == (0, None)


def test_last_modified_is_sent_back(desk, site):
    desk.add(f"{site.url}/feed")
    modified = "Mon, 10 Mar 2025 09:00:00 GMT"
    site.paths["/feed"] = Reply(atom(), headers={"Last-Modified": modified})
    desk.poll(), desk.poll()
    assert [one["If-Modified-Since"] for one in site.asked["/feed"]] == [None, modified]


def test_an_unchecked_site_finds_its_feed_and_an_untrusted_one_stays_guarded(desk, site):
    site.paths = {"/": "<html></html>", "/rss.xml": atom(item("a", A))}
    desk.add(site.url, trusted=False)
    assert desk.poll() == []
    assert "not a public address" in desk.health.last_error
    assert not site.asked
    desk.add(site.url)
    assert len(desk.poll()) == 1
    assert desk.health.moved_to == f"{site.url}/rss.xml"

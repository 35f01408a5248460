"""Each fault strikes while articles flow. The store and a subscriber must end equal to `build`."""

import signal
import time
from random import Random

import pytest

from newsline.broker.topics import STAGES
from newsline.local.supervisor import Supervisor
from streams.commands import eventually
from streams.rig import POISON, running_rig
from streams.stories import Entry, closure

LONG = [pytest.param(seed, marks=pytest.mark.long) for seed in (1, 2)]
always = pytest.mark.parametrize("seed", [0, *LONG])
seldom = pytest.mark.parametrize("seed", LONG)


@pytest.fixture(scope="module")
def rig(tmp_path_factory, annotate):
    with running_rig(tmp_path_factory.mktemp("rig"), annotate) as running:
        yield running


@pytest.fixture
def random(rig, seed, request):
    random = Random(f"{request.node.originalname} {seed}")
    rig.send(random, count=40)
    time.sleep(random.uniform(0, 0.4))
    return random


@always
def test_each_stage_is_killed(rig, random):
    for stage in random.sample(STAGES, len(STAGES)):
        rig.signal(stage, signal.SIGKILL)
        rig.send(random)
        time.sleep(random.uniform(0, 0.3))
    rig.assert_converges()


@always
def test_redis_is_killed_and_restarted(rig, random):
    before = rig.supervisor.pid("redis")
    rig.signal("redis", signal.SIGKILL)
    rig.send(random)
    rig.assert_converges()
    assert rig.supervisor.pid("redis") != before


@always
def test_redis_is_wiped_while_busy_and_while_idle(rig, random):
    for _ in range(2):
        rig.store.call("FLUSHALL")
        rig.assert_converges()
    assert "reading them again" in rig.log("attach")
    eventually(lambda: rig.status().fingerprint)


@always
def test_redis_runs_out_of_memory_and_the_workers_stall_and_say_why(rig, random):
    logged = len(rig.log("link"))
    rig.store.call("CONFIG", "SET", "maxmemory", 1)
    try:
        rig.send(random)
        eventually(lambda: "maxmemory" in rig.log("link")[logged:])
        assert rig.status().lag
    finally:
        rig.store.call("CONFIG", "SET", "maxmemory", 0)
    rig.assert_converges()


@always
def test_an_article_makes_the_annotator_raise(rig, random):
    before = rig.status().dead_letters
    rig.put(Entry(POISON, 0, closure(POISON)))
    rig.send(random, count=40)
    rig.assert_converges()
    status = rig.status()
    assert status.dead_letters == before + 1
    assert "ZeroDivisionError" in status.latest_dead_letters[-1].reason


@seldom
def test_workers_are_added_and_removed(rig, random):
    with Supervisor() as others:
        for stage in STAGES:
            others.start(rig.worker(f"another {stage}", stage))
            rig.send(random)
        rig.wait_for_workers(2)
        rig.send(random, count=60)
    rig.send(random)
    rig.assert_converges()


@seldom
def test_workers_are_paused_until_kafka_drops_them_and_then_resumed(rig, random):
    with Supervisor() as others:
        for stage in STAGES:
            others.start(rig.worker(f"another {stage}", stage))
        rig.wait_for_workers(2)
        rig.send(random, count=60)
        time.sleep(random.uniform(0.1, 0.4))
        for stage in STAGES:
            rig.signal(stage, signal.SIGSTOP)
        try:
            rig.wait_for_workers(1)
            rig.send(random, count=40)
            rig.assert_converges()
        finally:
            for stage in STAGES:
                rig.signal(stage, signal.SIGCONT)
        rig.send(random)
        rig.wait_for_workers(2)
    rig.assert_converges()


@seldom
def test_kafka_is_killed_and_restarted(rig, random):
    before = rig.supervisor.pid("kafka")
    rig.signal("kafka", signal.SIGKILL)
    eventually(lambda: rig.supervisor.pid("kafka") != before and rig.status())
    rig.send(random)
    rig.assert_converges()

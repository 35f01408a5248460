"""`subscribe` while its own Redis comes and goes."""

import signal
from contextlib import ExitStack, contextmanager

from newsline import Update
from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
from newsline.processes.home import advertised
from newsline.settings import Addresses
from newsline.store.connection import Store
from streams.commands import Shell, eventually, records
from streams.conveyor import Conveyor
from streams.stories import closure

AWAY = "Trying again"


@contextmanager
def redis_in(home):
    server = local_redis(home)
    with Supervisor() as supervisor:
        supervisor.start(server.child)
        server.wait_ready()
        with Store(server.address, "newsline") as store:
            yield store, Addresses(kafka="unused", redis=server.address)


def test_subscribe_waits_for_up_and_survives_a_restart_without_gap_or_repeat(tmp_path, annotate):
    shell, home, sent = Shell(tmp_path), tmp_path / "home", []

    def feed(store, *articles):
        conveyor = Conveyor(store, annotate)
        conveyor.feed(*articles)
        sent.extend(conveyor.updates)

    def wait_until_all_is_printed():
        eventually(lambda: every.stdout.count("\n") >= len(sent))
        eventually(lambda: one.stdout.count("\n") >= sum(u.entity == "boeing" for u in sent))

    with ExitStack() as stack:
        command = ("subscribe", "--format", "json", "--cursor-file")
        every = stack.enter_context(shell.start(*command, tmp_path / "every", until=AWAY))
        one = stack.enter_context(shell.start(*command, tmp_path / "one", "Boeing", until=AWAY))
        with redis_in(home) as (store, addresses), advertised(home, addresses):
            every.wait_for("Waiting for updates")
            one.wait_for("Waiting for updates")
            feed(store, closure("a1", day=1), closure("m1", "Microsoft"))
            wait_until_all_is_printed()
        eventually(lambda: every.stderr.count(AWAY) == one.stderr.count(AWAY) == 2)
        with redis_in(home) as (store, addresses):
            feed(store, closure("a2", day=2), closure("m2", "Microsoft", day=4))  # unseen so far
            with advertised(home, addresses):
                feed(store, closure("a3", day=5))
                wait_until_all_is_printed()
                assert every.stop(signal.SIGTERM) == 0
        eventually(lambda: one.stderr.count(AWAY) == 3)
        assert one.stop(signal.SIGINT) == 0
    assert sorted(records(every.stdout, Update), key=sent.index) == sent
    assert records(one.stdout, Update) == [update for update in sent if update.entity == "boeing"]
    assert (every.stderr.count(AWAY), every.stderr.count("Reconnected")) == (2, 1)
    assert sent[-1].cursor in (tmp_path / "one").read_text()


def test_a_lost_cursor_ends_subscribe_and_keeps_the_cursor_file(tmp_path, redis_address, namespace):
    (file := tmp_path / "cursor").write_text("17-283948")
    shell = Shell(tmp_path, redis=redis_address, namespace=namespace)
    done = shell.run("subscribe", "Boeing", "--cursor-file", file, status=1)
    assert "Read the timeline afresh" in done.stderr
    assert file.read_text() == "17-283948"

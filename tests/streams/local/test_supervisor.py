import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from newsline.local.errors import ProcessError
from newsline.local.supervisor import FATAL_EXIT, Child, Supervisor

# Its child prints its own id, and then a line for the SIGTERM that it outlives.
PARENT = """
import signal, time
from newsline.local.supervisor import Child, Supervisor

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
stubborn = "trap 'echo asked' TERM; echo $$; while :; do sleep 0.05; done"
with Supervisor(grace=600) as supervisor:
    supervisor.start(Child("stubborn", ["sh", "-c", stubborn]))
    time.sleep(600)
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)


def is_gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def shell(script, name="child", **options):
    return Child(name, ["sh", "-c", script], **options)


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log").touch()
    return tmp_path / "log"


@pytest.fixture
def parent():
    with subprocess.Popen([sys.executable, "-c", PARENT], stderr=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_a_dead_child_is_restarted_and_reported(caplog):
    with Supervisor(back_off=0.01) as supervisor:
        supervisor.start(Child("worker", ["sleep", "600"]))
        first = supervisor.pid("worker")
        os.kill(first, signal.SIGKILL)
        until(lambda: supervisor.poll() or supervisor.pid("worker") != first)
        second = supervisor.pid("worker")
        assert not is_gone(second)
    assert is_gone(second)
    assert "worker was ended by signal 9" in caplog.text


def test_a_child_that_keeps_dying_is_given_up_with_its_log(log, caplog):
    with Supervisor(back_off=0.01) as supervisor:
        supervisor.start(shell("echo no disk; exit 3", log=log))
        with pytest.raises(ProcessError, match=r"(?s)status 3.*5 times.*no disk"):
            until(supervisor.poll)
    assert [record.args[1] for record in caplog.records] == [0.02, 0.04, 0.08, 0.16]


def test_a_fatal_exit_is_not_retried(log):
    with Supervisor() as supervisor:
        supervisor.start(shell(f"echo wrong method; exit {FATAL_EXIT}", log=log))
        with pytest.raises(ProcessError, match="wrong method"):
            until(supervisor.poll)
    assert log.read_text() == "wrong method\n"


def test_a_missing_program_is_named(tmp_path):
    with Supervisor() as supervisor, pytest.raises(ProcessError, match="absent is not a program"):
        supervisor.start(Child("worker", [tmp_path / "absent"]))


def test_a_child_has_its_own_session_and_an_extended_environment(log, monkeypatch):
    monkeypatch.setenv("OURS", "a")
    with Supervisor() as supervisor:
        supervisor.start(shell("echo $OURS$ITS; exec sleep 600", env={"ITS": "b"}, log=log))
        until(log.read_text)
        assert os.getsid(supervisor.pid("child")) == supervisor.pid("child")
    assert log.read_text() == "ab\n"


def test_children_stop_in_reverse_order(log):
    with Supervisor() as supervisor:
        for name in "abc":
            script = f"trap 'echo {name}; exit' TERM; echo up; sleep 600 & wait"
            supervisor.start(shell(script, name, log=log))
        until(lambda: log.read_text().count("up") == 3)
    assert log.read_text().split()[3:] == ["c", "b", "a"]


def test_a_stubborn_child_is_killed_with_its_own_children(log):
    with Supervisor(grace=0.1) as supervisor:
        supervisor.start(shell("trap '' TERM; sleep 600 & echo $!; wait", log=log))
        until(log.read_text)
        child = supervisor.pid("child")
    assert is_gone(child)
    until(lambda: is_gone(int(log.read_text())))


def test_a_child_outlives_the_thread_that_asked_for_it(log):
    child = shell("trap 'exit 7' TERM; echo up; sleep 600 & wait", log=log)
    with Supervisor() as supervisor, ThreadPoolExecutor() as pool:
        pool.submit(supervisor.start, child).result()
        until(log.read_text)
    assert child.status() == 7


def test_a_second_ctrl_c_kills_at_once(parent):
    child = int(parent.stderr.readline())
    parent.send_signal(signal.SIGINT)
    assert parent.stderr.readline() == b"asked\n"
    parent.send_signal(signal.SIGINT)
    parent.wait(60)
    assert not psutil.pid_exists(child)  # reaped by its parent, not merely orphaned


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux signals a parent's death")
def test_children_die_with_a_killed_parent(parent):
    child = int(parent.stderr.readline())
    assert not is_gone(child)
    parent.kill()
    until(lambda: is_gone(child))

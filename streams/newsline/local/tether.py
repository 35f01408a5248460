"""Runs a command so that Linux kills it when its parent dies.

This file runs as a script, and then execs the command. Popen's `preexec_fn` could do the same, but
may deadlock in a threaded parent.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Sequence

PR_SET_PDEATHSIG = 1


def tethered(command: Sequence[str | os.PathLike[str]]) -> list[str]:
    """Wraps `command` so that, on Linux, it is killed when the thread that starts it ends."""
    words = [os.fspath(word) for word in command]
    if sys.platform != "linux":
        return words
    return [sys.executable, "-I", "-S", __file__, str(os.getpid()), *words]


def die_with(parent: int) -> None:
    """Asks Linux to kill this process when the parent thread that started it ends."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:  # the parent died before the request took effect
        sys.exit(1)


def _exec(parent: int, command: list[str]) -> None:
    die_with(parent)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}")


if __name__ == "__main__":
    _exec(int(sys.argv[1]), sys.argv[2:])

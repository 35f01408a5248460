"""Runs a long calculation in a child process.

In a thread it would hold Python's lock, and every request would wait for that again and again.
A process also gives back all the memory that it needed on the way.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from newsline.local.errors import ProcessError

T = TypeVar("T")


class Apart:
    def __init__(self) -> None:
        self._children: set[subprocess.Popen[bytes]] = set()
        self.is_closed = False

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        # -P, so that a file in the working folder cannot stand in for a module.
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        try:
            with subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0) as child:
                assert child.stdin and child.stdout
                self._children.add(child)
                try:
                    if self.is_closed:
                        child.kill()
                    pickle.dump((function, arguments), child.stdin, pickle.HIGHEST_PROTOCOL)
                    child.stdin.close()
                    result: T = pickle.load(child.stdout)
                finally:
                    self._children.discard(child)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ProcessError(
                f"A process that reads all entities failed ({error}). Check for free memory."
            ) from error
        return result

    def close(self) -> None:
        self.is_closed = True
        for child in list(self._children):
            child.kill()


if __name__ == "__main__":
    gc.disable()
    with suppress(BrokenPipeError, EOFError):  # the server has gone
        called, given = pickle.load(sys.stdin.buffer)
        pickle.dump(called(*given), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.flush()
    os._exit(0)  # freeing millions of objects would take seconds

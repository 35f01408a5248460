"""Runs a command and times it."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from newsline_models.errors import NewslineError

NEWSLINE = Path(sys.executable).with_name("newsline")
QUICK_REPEATS = 9


@dataclass(frozen=True)
class Run:
    """`cpu_seconds` includes the command's child processes. `peak_mb` is the largest process's."""

    seconds: float
    cpu_seconds: float
    peak_mb: float
    output: bytes


def run(*command: str | Path, cores: int = 2, env: Mapping[str, str] | None = None) -> Run:
    ours = os.sched_getaffinity(0)
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        os.sched_setaffinity(0, sorted(ours)[:cores])
        try:
            started = time.perf_counter()
            process = subprocess.Popen(
                command, env={**os.environ, **(env or {})}, stdout=out, stderr=err
            )
        finally:
            os.sched_setaffinity(0, ours)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        if process.returncode:
            raise NewslineError(f"{' '.join(map(str, command))} failed:\n{err.read().decode()}")
        return Run(
            seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, out.read()
        )


def median_seconds(*command: str | Path, env: Mapping[str, str] | None = None) -> float:
    return statistics.median(run(*command, env=env).seconds for _ in range(QUICK_REPEATS))

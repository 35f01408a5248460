"""Runs a command and times it."""

from __future__ import annotations

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from newsline_models.errors import NewslineError

NEWSLINE = Path(sys.executable).with_name("newsline")
QUICK_REPEATS = 9


@dataclass(frozen=True)
class Run:
    """`cpu_seconds` includes the command's child processes."""

    seconds: float
    cpu_seconds: float
    output: bytes


def run(*command: str | Path, cores: int = 2, env: Mapping[str, str] | None = None) -> Run:
    ours = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(ours)[:cores])
    started, cpu_before = time.perf_counter(), _cpu_of_children()
    try:
        done = subprocess.run(command, env={**os.environ, **(env or {})}, capture_output=True)
    finally:
        os.sched_setaffinity(0, ours)
    if done.returncode:
        raise NewslineError(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode()}")
    return Run(time.perf_counter() - started, _cpu_of_children() - cpu_before, done.stdout)


def median_seconds(*command: str | Path, env: Mapping[str, str] | None = None) -> float:
    return statistics.median(run(*command, env=env).seconds for _ in range(QUICK_REPEATS))


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

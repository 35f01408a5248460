"""Runs 1, 2 and 4 workers against a Redis Cluster, and measures how evenly the work divides."""

from __future__ import annotations

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from newsline.local.ports import LOOPBACK, is_listening, usable_port
from newsline.local.servers import local_redis
from newsline.local.supervisor import Child, Supervisor
from newsline.store.connection import Store
from newsline_models.errors import NewslineError
from speed.corpus import Corpus
from speed.report import Readings
from speed.service import fresh_service

WORKERS = (1, 2, 4)
PRIMARIES = 3
SETTINGS = "--cluster-enabled yes --appendonly yes --appendfsync always"


def measure(corpus: Corpus) -> Readings:
    readings: Readings = {}
    for workers in WORKERS:
        with _cluster() as url, fresh_service(workers, url) as rig:
            names = [f"worker {number}" for number in range(1, workers + 1)]
            before, empty = list(map(rig.cpu_seconds, names)), _memory(rig.store)
            seconds = rig.absorb(corpus.articles)
            cpu = [rig.cpu_seconds(name) - at for name, at in zip(names, before, strict=True)]
            memory = [now - at for now, at in zip(_memory(rig.store), empty, strict=True)]
            readings |= {
                f"{workers} articles/s": len(corpus.articles) / seconds,
                f"{workers} CPU ms": 1000 * sum(cpu) / len(corpus.articles),
                f"{workers} busiest": max(cpu) * workers / sum(cpu),
                "fullest node": max(memory) * PRIMARIES / sum(memory),
            }
    return readings


def _memory(store: Store) -> list[int]:
    return store.on_primaries(lambda call: call("INFO", "memory")["used_memory"])


@contextmanager
def _cluster() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="newsline-bench-") as home, Supervisor() as supervisor:
        program, nodes = Path(local_redis(Path(home)).child.command[0]), []
        for _ in range(PRIMARIES):
            port, bus = (usable_port(LOOPBACK, [0]) for _ in range(2))
            (folder := Path(home, str(port))).mkdir()
            options = f"--bind {LOOPBACK} --port {port} --cluster-port {bus} {SETTINGS}".split()
            supervisor.start(
                Child(str(port), [program, *options], {"LC_ALL": "C"}, folder / "log", folder)
            )
            while not is_listening(port):
                supervisor.poll()
                time.sleep(0.05)
            nodes.append(f"{LOOPBACK}:{port}")
        create = [
            str(program.with_name("redis-cli")),
            "--cluster",
            "create",
            *nodes,
            "--cluster-yes",
        ]
        if (done := subprocess.run(create, capture_output=True, text=True)).returncode:
            raise NewslineError(f"The cluster could not be made:\n{done.stdout}")
        time.sleep(3)  # a new node waits two seconds before it takes writes
        yield f"redis://{nodes[0]}"

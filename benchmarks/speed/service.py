"""Measures the service's throughput, memory and replay, with two workers and local servers."""

from __future__ import annotations

import re
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil  # type: ignore[import-untyped, unused-ignore]

from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.broker.waiting import wait_until_absorbed
from newsline.service.up import Service, running_service
from newsline.settings import DEFAULT_NAMESPACE, Settings
from newsline.store.connection import Store
from newsline.store.entities import known_entities
from newsline.store.namespace import counts
from newsline_models.errors import NewslineError
from newsline_models.records import Article
from speed import latency
from speed.commands import NEWSLINE, median_seconds, run
from speed.corpus import Corpus
from speed.report import Readings

WORKERS = 2
MB = 1e6


@dataclass(frozen=True)
class Rig:
    home: Path
    service: Service
    broker: Broker
    store: Store

    @property
    def env(self) -> dict[str, str]:
        return {"NEWSLINE_HOME": str(self.home)}

    def absorb(self, articles: Iterable[Article]) -> float:
        """Seconds from the first article sent until Kafka has the last update."""
        started = time.perf_counter()
        with Sender(self.broker) as sender:
            for article in articles:
                sender.send(article)
        wait_until_absorbed(self.broker, lambda *_: None)
        return time.perf_counter() - started

    def replay(self, into: str, *options: str) -> float:
        command = ["replay", "--into", into, "--workers", str(WORKERS), *options]
        seconds = run(NEWSLINE, *command, env=self.env).seconds
        with Store(self.service.addresses.redis, into) as replayed:
            if counts(replayed) != counts(self.store):
                raise NewslineError(f"The replay into {into} differs from its source.")
        return seconds

    def worker_peak(self) -> float:
        """The highest peak resident memory of any worker so far, in MB."""
        pids = (self.service.supervisor.pid(f"worker {n}") for n in range(1, WORKERS + 1))
        status = "".join(Path(f"/proc/{pid}/status").read_text() for pid in pids)
        return max(map(int, re.findall(r"VmHWM:\s+(\d+) kB", status))) * 1024 / MB

    def redis_bytes(self) -> int:
        return int(self.store.call("INFO", "memory")["used_memory"])

    def kafka_bytes(self) -> int:
        logs = (self.home / "kafka" / "data").glob(f"{DEFAULT_NAMESPACE}.*/*.log")
        return sum(log.stat().st_size for log in logs)

    def cpu_seconds(self, child: str) -> float:
        return float(sum(psutil.Process(self.service.supervisor.pid(child)).cpu_times()[:2]))


@contextmanager
def fresh_service(workers: int = WORKERS, redis: str | None = None) -> Iterator[Rig]:
    with (
        tempfile.TemporaryDirectory(prefix="newsline-bench-") as home,
        running_service(Settings(home=Path(home), redis=redis), "default", workers) as service,
        Broker(service.addresses.kafka, DEFAULT_NAMESPACE) as broker,
        Store(service.addresses.redis, DEFAULT_NAMESPACE) as store,
    ):
        yield Rig(Path(home), service, broker, store)


def measure(corpus: Corpus) -> Readings:
    with fresh_service() as rig:
        readings = _first_pass(rig, corpus)
        if not (entities := known_entities(rig.store)):
            raise NewslineError("These articles give no timeline to measure with.")
        readings["timeline s"] = median_seconds(NEWSLINE, "timeline", entities[0].id, env=rig.env)
        readings["full replay s"] = rig.replay("full")
        readings["annotated replay s"] = rig.replay("annotated", "--from-annotations")
        watch = ["watch", "add", entities[0].name, "--wait"]
        readings["watch s"] = run(NEWSLINE, *watch, env=rig.env).seconds
        half_rate = len(corpus.articles) / readings["service s"] / 2
        return readings | latency.measure(rig.broker, corpus.copy(1), half_rate)


def _first_pass(rig: Rig, corpus: Corpus) -> Readings:
    count, empty = len(corpus.articles), rig.redis_bytes()
    before = {server: rig.cpu_seconds(server) for server in ("kafka", "redis")}
    seconds = rig.absorb(corpus.articles)
    return {
        "service s": seconds,
        "articles/s": count / seconds,
        "worker MB": rig.worker_peak(),
        "redis KB": (rig.redis_bytes() - empty) / count / 1000,
        "kafka KB": rig.kafka_bytes() / count / 1000,
        **{f"{s} ms": 1000 * (rig.cpu_seconds(s) - cpu) / count for s, cpu in before.items()},
    }


def measure_tenfold(corpus: Corpus) -> Readings:
    with fresh_service() as rig:
        empty, seconds, peaks = rig.redis_bytes(), [], []
        for number in range(10):
            seconds.append(rig.absorb(corpus.copy(number)))
            peaks.append(rig.worker_peak())
        return {
            "first pass s": seconds[0],
            "last pass s": seconds[-1],
            "ten passes s": sum(seconds),
            "first pass MB": peaks[0],
            "fifth pass MB": peaks[4],
            "ten passes MB": peaks[-1],
            "tenfold redis KB": (rig.redis_bytes() - empty) / (10 * len(corpus.articles)) / 1000,
        }

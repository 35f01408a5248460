"""Annotates and builds timelines on several cores. The result is the same as on one."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TypeVar

from msgspec import msgpack

from newsline.local.language_model import language_model
from newsline.local.tether import die_with
from newsline.methods import Annotate, annotating, load_method
from newsline.offline import batch
from newsline.offline.batch import OnError
from newsline.processes.garbage import collect_seldom, long_lived
from newsline_models.errors import InputError, NewslineError
from newsline_models.link import Watch, Watchlist
from newsline_models.method import METHODS, Method
from newsline_models.records import Annotation, Article, ArticleMentions, Timeline
from newsline_models.timeline import build_timelines

DEFAULT_MAX_WORKERS = 8  # each worker has its own caches, and may have its own copy of the models
MIN_ARTICLES_PER_WORKER = 50  # with fewer, starting a worker costs more than it saves
QUEUED_PER_WORKER = 16  # so that one long task leaves no other worker idle
REPORTS_PER_TASK = 100
CAN_FORK = sys.platform == "linux"  # the system libraries of macOS do not allow it

T = TypeVar("T")
R = TypeVar("R")

_until_exit = ExitStack()


@dataclass(frozen=True)
class Pool:
    """Has the functions of `batch`. Without an `executor`, they run in this process."""

    method: Method
    executor: ProcessPoolExecutor | None = None
    workers: int = 1

    def annotate_newest(
        self, histories: Iterable[Sequence[Article]], on_error: OnError
    ) -> Iterator[Annotation]:
        if self.executor is None:
            yield from batch.annotate_newest(histories, self.method, on_error)
            return
        task = partial(_annotate, self.method.name, self.method.named_only)
        for packed, errors in self._results(self.executor, task, histories):
            for error in errors:
                on_error(error)
            yield from msgpack.decode(packed, type=list[Annotation])

    def timelines(
        self, annotations: Iterable[Annotation], watches: Sequence[Watch]
    ) -> list[Timeline]:
        """Links each annotation as it arrives, while the workers are busy with later ones."""
        if self.executor is None:
            return batch.timelines(list(annotations), watches, self.method)
        reports = self.method.link(annotations, Watchlist(watches), only_watched=bool(watches))
        tasks = map(msgpack.encode, _shares(reports))
        built = self._results(self.executor, partial(_build, self.method.name), tasks)
        found = [one for packed in built for one in msgpack.decode(packed, type=list[Timeline])]
        return sorted(found, key=lambda timeline: timeline.entity.id)

    def _results(
        self, executor: ProcessPoolExecutor, task: Callable[[T], R], items: Iterable[T]
    ) -> Iterator[R]:
        """Unlike `executor.map`, takes the items only a little ahead of the results."""
        queued: deque[Future[R]] = deque()
        for item in items:
            queued.append(executor.submit(task, item))
            if len(queued) > QUEUED_PER_WORKER * self.workers:
                yield queued.popleft().result()
        yield from (future.result() for future in queued)


@contextmanager
def pool_for(method: Method, articles: int, most_workers: int | None = None) -> Iterator[Pool]:
    """Uses worker processes if there are enough articles.

    They may be forked, so the caller must have no thread that could be holding a lock.
    """
    limit = most_workers or min(_cores(), DEFAULT_MAX_WORKERS)
    workers = min(limit, articles // MIN_ARTICLES_PER_WORKER)
    # Forked workers share the loaded models, but what a user's annotator loads may not survive it.
    forks = CAN_FORK and method.name in METHODS
    if articles and (workers < 2 or forks):
        with long_lived():
            method.annotator.load()
    elif articles and method.name in METHODS:
        language_model()  # download it once, here, where the user can see the progress
    if workers < 2:
        yield Pool(method)
        return
    # A `signal.py` or `random.py` in the user's current folder must not be imported.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("fork" if forks else "spawn")
    executor = ProcessPoolExecutor(workers, context, _init_worker, (os.getpid(),))
    try:
        yield Pool(method, executor, workers)
    except BrokenProcessPool as error:
        raise NewslineError(
            f"One of {workers} workers died, perhaps from lack of memory. Try fewer --workers."
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _shares(reports: Iterable[ArticleMentions]) -> Iterator[list[ArticleMentions]]:
    """Deals out whole entities, the busiest first, so that the workers finish together."""
    by_entity: dict[str, list[ArticleMentions]] = defaultdict(list)
    for report in reports:
        by_entity[report.entity.id].append(report)
    share: list[ArticleMentions] = []
    for own in sorted(by_entity.values(), key=len, reverse=True):
        share += own
        if len(share) >= REPORTS_PER_TASK:
            yield share
            share = []
    if share:
        yield share


def _init_worker(parent: int) -> None:
    die_with(parent)
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C


# A forked worker finds the parent's method in the cache of `load_method`. A spawned one loads it
# with its first task, so that a failure reaches the parent's future.
_method = cache(load_method)


@cache
def _annotator(method: str, named_only: bool) -> Annotate:
    return _until_exit.enter_context(annotating(replace(_method(method), named_only=named_only)))


def _annotate(
    method: str, named_only: bool, history: Sequence[Article]
) -> tuple[bytes, list[InputError]]:
    errors: list[InputError] = []
    found = list(batch.newest_annotation(history, _annotator(method, named_only), errors.append))
    return msgpack.encode(found), errors


def _build(method: str, packed: bytes) -> bytes:
    reports = msgpack.decode(packed, type=list[ArticleMentions])
    return msgpack.encode(build_timelines(reports, _method(method).matcher))

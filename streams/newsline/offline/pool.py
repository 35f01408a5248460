"""Annotates for `newsline build` on several cores. The result is the same as on one."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

import msgspec

from newsline.local.language_model import language_model
from newsline.local.tether import die_with
from newsline.methods import Annotate, annotating, load_method
from newsline.offline.batch import OnError, annotate_newest, newest_annotation
from newsline.processes.garbage import collect_seldom
from newsline_models.errors import InputError, NewslineError
from newsline_models.method import METHODS, Method
from newsline_models.records import Annotation, Article

DEFAULT_MAX_WORKERS = 8  # each worker holds its own copy of the models
MIN_ARTICLES_PER_WORKER = 50  # with fewer, loading the models costs more than it saves
QUEUED_PER_WORKER = 16  # so that one long article leaves no other worker idle

Outcome = tuple[bytes, list[InputError]]

_until_exit = ExitStack()


def annotate_in_pool(
    histories: Iterable[Sequence[Article]],
    count: int,
    method: Method,
    on_error: OnError,
    most_workers: int | None = None,
) -> Iterator[Annotation]:
    """Like `annotate_newest`, but uses worker processes if there are enough (`count`) articles."""
    limit = most_workers or min(_cores(), DEFAULT_MAX_WORKERS)
    workers = min(limit, count // MIN_ARTICLES_PER_WORKER)
    if workers > 1:
        for packed, errors in _outcomes(histories, method, workers):
            for error in errors:
                on_error(error)
            yield from msgspec.msgpack.decode(packed, type=list[Annotation])
    elif count:
        yield from annotate_newest(histories, method, on_error)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _outcomes(
    histories: Iterable[Sequence[Article]], method: Method, workers: int
) -> Iterator[Outcome]:
    if method.name in METHODS:
        language_model()  # download it once, here, where the user can see the progress
    # A `signal.py` or `random.py` in the user's current folder must not be imported.
    os.environ["PYTHONSAFEPATH"] = "1"
    # Not fork: the progress bar has a thread, whose locks a child would inherit.
    spawning = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, spawning, _init_worker, (os.getpid(),))
    queued: deque[Future[Outcome]] = deque()
    try:
        for history in histories:
            queued.append(pool.submit(_annotate, history, method.name, method.named_only))
            if len(queued) > QUEUED_PER_WORKER * workers:
                yield queued.popleft().result()
        yield from (future.result() for future in queued)
    except BrokenProcessPool as error:
        raise NewslineError(
            f"One of {workers} workers died, perhaps from lack of memory. Try fewer --workers."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _init_worker(parent: int) -> None:
    die_with(parent)
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C


@cache
def _annotator(method: str, named_only: bool) -> Annotate:
    """Loads the method with the first article, so that a failure reaches the parent's future."""
    return _until_exit.enter_context(
        annotating(replace(load_method(method), named_only=named_only))
    )


def _annotate(history: Sequence[Article], method: str, named_only: bool) -> Outcome:
    errors: list[InputError] = []
    found = list(newest_annotation(history, _annotator(method, named_only), errors.append))
    return msgspec.msgpack.encode(found), errors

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

MOST_BY_DEFAULT = 8  # each holds its own copy of the models
ARTICLES_A_WORKER = 50  # fewer do not pay for loading them
QUEUED_A_WORKER = 16  # so that one long article leaves no other worker idle

Outcome = tuple[bytes, list[InputError]]

_until_exit = ExitStack()


def annotate_in_pool(
    histories: Iterable[Sequence[Article]],
    count: int,
    method: Method,
    on_error: OnError,
    most_workers: int | None = None,
) -> Iterator[Annotation]:
    """As `annotate_newest`, for `count` histories."""
    workers = min(most_workers or min(_cores(), MOST_BY_DEFAULT), count // ARTICLES_A_WORKER)
    if workers > 1:
        for packed, errors in _outcomes(histories, method.name, workers):
            for error in errors:
                on_error(error)
            yield from msgspec.msgpack.decode(packed, type=list[Annotation])
    elif count:
        yield from annotate_newest(histories, method, on_error)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _outcomes(
    histories: Iterable[Sequence[Article]], method: str, workers: int
) -> Iterator[Outcome]:
    if method in METHODS:
        language_model()  # fetched here, where its progress shows, and once for all
    # A `signal.py` or `random.py` in the user's current folder must not be imported.
    os.environ["PYTHONSAFEPATH"] = "1"
    # Not fork: the progress bar has a thread, whose locks a child would inherit.
    spawning = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, spawning, _begin, (os.getpid(),))
    queued: deque[Future[Outcome]] = deque()
    try:
        for history in histories:
            queued.append(pool.submit(_annotate, history, method))
            if len(queued) > QUEUED_A_WORKER * workers:
                yield queued.popleft().result()
        yield from (future.result() for future in queued)
    except BrokenProcessPool as error:
        raise NewslineError(
            f"One of {workers} workers was ended, perhaps for want of memory. Try fewer --workers."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(parent: int) -> None:
    die_with(parent)
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer


@cache
def _loaded(method: str) -> Annotate:
    """Loaded with the first article, whose future can carry a failure to the parent."""
    return _until_exit.enter_context(annotating(load_method(method)))


def _annotate(history: Sequence[Article], method: str) -> Outcome:
    errors: list[InputError] = []
    found = list(newest_annotation(history, _loaded(method), errors.append))
    return msgspec.msgpack.encode(found), errors

"""Fills a new namespace from a file or a topic, and waits until its timelines are built."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from newsline.archive.copying import Copier
from newsline.archive.origins import FileOrigin, Origin, TopicOrigin, opened_file
from newsline.archive.planning import Request, Site, chosen_method, origins_of, settled_plan
from newsline.archive.workers import PAUSE_SECONDS, ReplayWorkers
from newsline.broker.administration import skip_to_end
from newsline.broker.connection import Broker
from newsline.broker.sender import Sender
from newsline.broker.topics import AFTER_ANNOTATE, STAGES, Stage
from newsline.edits.collecting import namespace_edits
from newsline.edits.making import send_edits
from newsline.errors import SetupError
from newsline.local.supervisor import Supervisor
from newsline.processors.preparation import prepare_namespace
from newsline.settings import Addresses
from newsline.store.connection import Store
from newsline.store.replays import Leg, Plan, read_progress
from newsline.store.upgrade import read_upgrade
from newsline.store.watchlist import PendingChanges, WatchlistVersion, swap_watchlist
from newsline.watching.changes import announce
from newsline_models.errors import InputError

logger = logging.getLogger(__name__)


OnProgress = Callable[[str, int, int | None], object]  # (label, done, total)
OnRefusal = Callable[[InputError], object]


@dataclass(frozen=True, kw_only=True)
class Replay:
    request: Request
    plan: Plan
    target: Site
    origins: Mapping[Leg, Origin]
    sender: Sender
    workers: ReplayWorkers
    on_progress: OnProgress
    on_refusal: OnRefusal

    def catch_up(self, on_backlog: Callable[[Stage, int], object]) -> None:
        """Returns once the timelines reflect every record in the plan."""
        if self.request.from_annotations:
            self._copy_parsed_articles()
            self._copy("annotations", AFTER_ANNOTATE)
            self.workers.await_absorption(AFTER_ANNOTATE, on_backlog)
        else:
            self._copy("articles", STAGES)
            self.workers.await_absorption(STAGES, on_backlog)
        while read_upgrade(self.target.store).is_open:  # an earlier release began this replay
            self.workers.tend(STAGES)
            time.sleep(PAUSE_SECONDS)

    def follow(self) -> None:
        """Copies the source's new articles as they arrive. It runs until an exception stops it."""
        origin = self.origins["articles"]
        assert isinstance(origin, TopicOrigin)
        self._copier("articles", lambda *_: self.workers.tend(STAGES)).follow(origin)

    def _copy_parsed_articles(self) -> None:
        """Copies the articles without parsing them, so the target can be archived and replayed."""
        copier = self._copier("articles", self._reporter("articles", AFTER_ANNOTATE))
        if copier.progress.done:
            return
        if self.target.broker.workers("annotate"):
            raise SetupError(
                f"A worker in {self.request.into!r} would parse the articles again. "
                "Stop it until the replay is done."
            )
        copier.copy(self.origins["articles"], speed=None)
        copier.save()
        skip_to_end(self.target.broker, "annotate")
        copier.progress.done = True
        copier.save()

    def _copy(self, leg: Leg, stages: Sequence[Stage]) -> None:
        copier = self._copier(leg, self._reporter(leg, stages))
        if copier.progress.done:
            logger.info("An earlier run has already sent all the records")
            return
        fresh = not copier.progress.offsets and copier.progress.moment is None
        if self.request.speed:  # otherwise records would pile up while the workers start
            self.workers.await_attendance(stages)
        copier.copy(self.origins[leg], self.request.speed)
        copier.progress.done = True
        copier.save()
        if fresh and copier.later and not copier.sent and self.request.clock == "entry":
            logger.warning(
                "Every record entered the topic after --until. "
                "To go by the articles' own dates, use --clock published."
            )

    def _reporter(self, leg: Leg, stages: Sequence[Stage]) -> Callable[[int, int], None]:
        def report(done: int, total: int) -> None:
            self.on_progress(f"Copying {leg}", done, total)
            self.workers.tend(stages)

        return report

    def _copier(self, leg: Leg, on_progress: Callable[[int, int], object]) -> Copier:
        topics = self.target.broker.topics
        topic = topics.articles if leg == "articles" else topics.annotations
        return Copier(
            plan=self.plan,
            leg=leg,
            progress=read_progress(self.target.store, leg),
            topic=topic,
            limit=self.target.broker.message_limit(topic),
            sender=self.sender,
            store=self.target.store,
            on_progress=on_progress,
            on_refusal=self.on_refusal,
        )


@contextmanager
def replaying(
    addresses: Addresses,
    request: Request,
    on_progress: OnProgress,
    on_refusal: OnRefusal,
    file: FileOrigin | None = None,
) -> Iterator[Replay]:
    """Starts or resumes a replay. On exit, it stops any workers that it started.

    `file` is the request's file, if the caller has opened it already.
    """
    with ExitStack() as resources:
        hold = resources.enter_context
        if request.file and file is None:
            file = hold(opened_file(request.file))
        source, target = (
            Site(hold(Broker(addresses.kafka, name)), hold(Store(addresses.redis, name)))
            for name in (request.namespace, request.into)
        )
        method, origins = chosen_method(request, source, target), origins_of(request, source, file)
        plan = settled_plan(request, method, source, target, origins)
        prepare_namespace(target.broker, target.store, method)
        _install_watchlist(target, plan.watchlist)
        sender = hold(Sender(target.broker))
        edits = {*(file.edits if file else ()), *namespace_edits(source.broker, source.store)}
        last = request.until if request.clock == "entry" else None
        wanted = (one for one in edits if last is None or one.edit.time // 1000 <= last)
        send_edits(sender, target.broker.topics, wanted)
        sender.flush()
        yield Replay(
            request=request,
            plan=plan,
            target=target,
            origins=origins,
            sender=sender,
            workers=ReplayWorkers(
                hold(Supervisor()), target.broker, addresses, method.name, request.workers
            ),
            on_progress=on_progress,
            on_refusal=on_refusal,
        )


def _install_watchlist(target: Site, frozen: WatchlistVersion) -> None:
    """Stores the watchlist as the target's first edit.

    That also writes it to Kafka, from which it can be restored if Redis is wiped.
    """
    if frozen.watches or frozen.only:
        first = WatchlistVersion(
            1, frozen.watches, frozen.only, PendingChanges(frozen.watches, frozen.only)
        )
        swap_watchlist(target.store, WatchlistVersion(), first)
        announce(target.store, target.broker)

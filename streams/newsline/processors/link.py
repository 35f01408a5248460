"""The link stage: an annotation to one mention list for each entity that its article ever touched.

The lists are complete rather than differences, and are sent again on redelivery, so that neither
their order nor a crash between Redis and Kafka matters.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from msgspec.structs import replace

from newsline.broker.dead_letters import dead_letter
from newsline.broker.topics import History, Outgoing, Record, Send, Topics
from newsline.errors import cause_of
from newsline.formats.packing import pack, unpack
from newsline.formats.revisions import NO_REVISION, Registers
from newsline.formats.versions import annotation_rank, list_version
from newsline.processors.messages import Annotated, MentionList, Relink
from newsline.processors.method_guard import MethodGuard
from newsline.processors.relinking import combined, end_of
from newsline.store import articles
from newsline.store.articles import ArticleState
from newsline.store.connection import Store
from newsline.store.edits import add_edits, read_edits
from newsline.store.expiry import read_horizon
from newsline.store.watchlist import (
    PendingChanges,
    WatchlistVersion,
    read_watchlist,
    swap_watchlist,
)
from newsline_models.errors import InputError
from newsline_models.link import Watchlist, covered_ids, link
from newsline_models.method import Method
from newsline_models.records import ArticleMentions, MentionEdit

Reports = dict[str, ArticleMentions]  # by entity id


@dataclass(frozen=True)
class _Job:
    """`concerns` names the only entities whose lists may have changed, where that is known."""

    record: Record
    message: Annotated
    concerns: Set[str] | None = None


class LinkStage:
    def __init__(
        self, topics: Topics, store: Store, history: History, method: Method, guard: MethodGuard
    ) -> None:
        self._topics = topics
        self._store = store
        self._history = history
        self._resolver = method.resolver
        self._annotator = method.annotator.version
        self._guard = guard
        self._use(WatchlistVersion())

    def __call__(self, records: Sequence[Record], send: Send) -> None:
        jobs, refused = [], []
        for record in records:
            try:
                jobs.append(_Job(record, unpack(record.value, Annotated)))
            except InputError as error:
                refused.append(dead_letter(self._topics, record, str(error)))
        requests = [(job.record, job.message.relink) for job in jobs if job.message.relink]
        for _, request in requests:
            while (stored := read_watchlist(self._store)).version < request.watchlist.version:
                # Redis has lost the edit.
                swap_watchlist(self._store, stored, replace(request.watchlist, pending=None))
        edits = [edit for job in jobs for edit in job.message.edits]
        news = [job for job in jobs if not (job.message.relink or job.message.edits)]
        send([*refused, *self._link(news), *self._pass_on(edits)])
        for record, request in combined([one for one in requests if not one[1].generation]):
            send(self._link(list(self._for_watchlist(record, request))))
        for record, request in requests:
            # A later upgrade covers the requests of earlier ones.
            if request.generation and request.generation == self._guard.generation():
                send(self._link(self._for_upgrade(record, request)))

    def _pass_on(self, edits: Sequence[MentionEdit]) -> list[Outgoing]:
        """Stores edits, and sends them to every entity that their articles have touched.

        This writes edits and then reads entities, and `_link` does the reverse. So even if two
        workers run them at once, an entity cannot miss an edit.
        """
        add_edits(self._store, edits)
        stored = read_edits(self._store, {edit.article for edit in edits})
        return [
            self._outgoing(
                MentionList(entity=e, article=article, version=b"", edits=stored[article])
            )
            for article, state in articles.read_article_states(self._store, stored).items()
            for e in state.entities
        ]

    def _outgoing(self, mentions: MentionList) -> Outgoing:
        return Outgoing(self._topics.mentions, mentions.entity.encode(), pack(mentions))

    def _use(self, stored: WatchlistVersion) -> None:
        self._stored_watchlist, self._watchlist = stored, Watchlist(stored.watches)

    def _link(self, jobs: Sequence[_Job]) -> list[Outgoing]:
        """Starts over if Redis has another watchlist or generation, so that no change is missed."""
        while True:
            generation, watchlist = self._guard.generation(), self._stored_watchlist.version
            linked, refused = [], []
            for job in jobs:
                try:
                    found = self._reports(job)
                    linked.append((job, found, self._arrival(job.message, found, generation)))
                except InputError as error:
                    refused.append((job.record, str(error), job.message.article))
            arrivals = [arrival for *_, arrival in linked]
            if (states := articles.merge(self._store, arrivals, watchlist, generation)) is not None:
                break
            self._use(read_watchlist(self._store))
        edits = read_edits(self._store, {state.article for state in states})
        lists = (
            MentionList(
                entity=entity,
                article=now.article,
                version=list_version(generation, now.registers, watchlist, now.rank),
                report=found.get(entity) if now.registers.visible else None,
                upgrade=job.message.upgrade,
                edits=edits.get(now.article, ()),
            )
            for (job, found, arrival), now in zip(linked, states, strict=True)
            if _is_decisive(arrival, now)
            for entity in now.entities
            if job.concerns is None or entity in job.concerns
        )
        letters = [dead_letter(self._topics, *refusal) for refusal in refused]
        return [*letters, *map(self._outgoing, lists)]

    def _reports(self, job: _Job) -> Reports:
        annotation, only = job.message.annotation, self._stored_watchlist.only
        if annotation is None or job.concerns == set():
            return {}
        try:
            found = link(annotation, self._resolver, self._watchlist, only_watched=only)
        except Exception as error:
            raise InputError(
                f"article {job.message.article!r} could not be linked: {cause_of(error)}"
            ) from error
        return {report.entity.id: report for report in found}

    def _arrival(self, message: Annotated, found: Reports, generation: int) -> ArticleState:
        registers, annotation = Registers(message.revision, message.retraction), message.annotation
        if annotation is None:
            return ArticleState(message.article, registers)
        rank = annotation_rank(message.revision, generation, annotation, self._annotator)
        is_outdated = annotation.annotator != self._annotator
        return ArticleState(message.article, registers, tuple(found), rank, is_outdated)

    def _stored(self, asking: Record, request: Relink) -> Iterator[tuple[Record, Annotated]]:
        for record in self._history(asking.partition, request.start, end_of(asking, request)):
            try:
                yield record, unpack(record.value, Annotated)
            except InputError:
                continue  # it became a dead letter when it arrived

    def _for_watchlist(self, asking: Record, request: Relink) -> Iterator[_Job]:
        """The stored annotations that an edit of the watchlist bears on."""
        pending = request.watchlist.pending or PendingChanges()
        changed = Watchlist(pending.watches)
        watched = {watch.id for watch in (*read_watchlist(self._store).watches, *pending.watches)}
        for record, message in self._stored(asking, request):
            if message.annotation is None:
                continue
            if pending.everything:
                yield _Job(record, replace(message, upgrade=False))
            elif (covered := covered_ids(message.annotation, self._resolver, changed)) is not None:
                yield _Job(record, replace(message, upgrade=False), covered | watched)

    def _for_upgrade(self, asking: Record, request: Relink) -> list[_Job]:
        """An outdated annotation is only noted. Its events stay until it is replaced."""
        stored = list(self._stored(asking, request))
        states = articles.read_article_states(self._store, {one.article for _, one in stored})
        horizon = read_horizon(self._store)

        def has_expired(message: Annotated) -> bool:
            is_forgotten = states[message.article].registers.revision == NO_REVISION
            return is_forgotten and horizon.is_past(Registers(message.revision))

        return [
            _Job(
                record,
                replace(message, upgrade=True),
                None if message.annotation.annotator == self._annotator else set(),
            )
            for record, message in stored
            if message.annotation is not None and not has_expired(message)
        ]


def _is_decisive(arrival: ArticleState, now: ArticleState) -> bool:
    """Whether it is the retraction in force, or the best annotation of the newest revision."""
    if arrival.registers.revision == NO_REVISION:
        return (
            arrival.registers.retraction == now.registers.retraction and not now.registers.visible
        )
    return (arrival.registers.revision, arrival.rank) == (now.registers.revision, now.rank)

"""The link stage: an annotation to one mention list for each entity that its article ever touched.

The lists are complete rather than differences, and are sent again on redelivery, so that neither
their order nor a crash between Redis and Kafka matters.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from newsline.broker.dead_letters import dead_letter
from newsline.broker.topics import History, Outgoing, Record, Send, Topics
from newsline.errors import cause_of
from newsline.packing import pack, unpack
from newsline.processors.messages import Annotated, MentionList, Relink
from newsline.revisions import Registers
from newsline.store import articles
from newsline.store.articles import Standing
from newsline.store.connection import Store
from newsline.store.watchlist import Edition, Untold, read_edition, swap_edition
from newsline_models.coverage import Coverage
from newsline_models.errors import InputError
from newsline_models.linking import covered_ids, link
from newsline_models.watchlist import Watchlist

Coverages = dict[str, Coverage]  # by entity id


@dataclass(frozen=True)
class _Job:
    """`concerns` names the only entities whose lists may have changed, where that is known."""

    record: Record
    message: Annotated
    concerns: Set[str] | None = None


class LinkStage:
    def __init__(self, topics: Topics, store: Store, history: History) -> None:
        self._topics = topics
        self._store = store
        self._history = history
        self._use(Edition())

    def __call__(self, records: Sequence[Record], send: Send) -> None:
        jobs, refused = [], []
        for record in records:
            try:
                jobs.append(_Job(record, unpack(record.value, Annotated)))
            except InputError as error:
                refused.append(dead_letter(self._topics, record, str(error)))
        requests = [(job.record, job.message.relink) for job in jobs if job.message.relink]
        for _, request in requests:
            while (stored := read_edition(self._store)).version < request.edition.version:
                swap_edition(self._store, stored, request.told)  # Redis has lost the edit
        send([*refused, *self._link([job for job in jobs if job.message.relink is None])])
        for record, request in requests:
            send(self._link(list(self._relinked(record, request))))

    def _use(self, edition: Edition) -> None:
        self._edition, self._watchlist = edition, Watchlist(edition.watches)

    def _link(self, jobs: Sequence[_Job]) -> list[Outgoing]:
        """Starts over if Redis has another watchlist, so that no edit is missed."""
        while True:
            linked, refused = [], []
            for job in jobs:
                try:
                    linked.append((job, self._coverages(job.message)))
                except InputError as error:
                    refused.append((job.record, str(error), job.message.article))
            news = [_standing(job.message, found) for job, found in linked]
            if (standings := articles.merge(self._store, news, self._edition.version)) is not None:
                break
            self._use(read_edition(self._store))
        return [dead_letter(self._topics, *refusal) for refusal in refused] + [
            Outgoing(self._topics.mentions, mentions.entity.encode(), pack(mentions))
            for (job, found), now in zip(linked, standings, strict=True)
            for mentions in _mention_lists(job.message, found, now, self._edition.version)
            if job.concerns is None or mentions.entity in job.concerns
        ]

    def _coverages(self, message: Annotated) -> Coverages:
        if message.annotation is None:
            return {}
        try:
            found = link(message.annotation, self._watchlist, only_watched=self._edition.only)
        except Exception as error:
            raise InputError(
                f"article {message.article!r} could not be linked: {cause_of(error)}"
            ) from error
        return {coverage.entity.id: coverage for coverage in found}

    def _relinked(self, asking: Record, request: Relink) -> Iterator[_Job]:
        """The stored annotations that an edit of the watchlist bears on."""
        stored = read_edition(self._store)
        untold = request.edition.untold or Untold()
        changed = Watchlist(untold.watches)
        watched = {watch.id for watch in (*stored.watches, *untold.watches)}
        end = asking.offset if request.end is None else request.end
        for record in self._history(asking.partition, request.start, end):
            try:
                message = unpack(record.value, Annotated)
            except InputError:
                continue  # it became a dead letter when it arrived
            if message.annotation is None:
                continue
            if untold.everything:
                yield _Job(record, message)
            elif (covered := covered_ids(message.annotation, changed)) is not None:
                yield _Job(record, message, covered | watched)


def _standing(message: Annotated, found: Coverages) -> Standing:
    return Standing(message.article, Registers(message.revision, message.retraction), tuple(found))


def _mention_lists(
    message: Annotated, found: Coverages, now: Standing, watchlist_version: int
) -> Iterator[MentionList]:
    registers = now.registers
    if message.annotation is None:
        decisive = message.retraction == registers.retraction and not registers.visible
    else:
        decisive = message.revision == registers.revision
    if decisive:
        for entity in now.entities:
            yield MentionList(
                entity=entity,
                article=message.article,
                version=registers.version(watchlist_version),
                coverage=found.get(entity) if registers.visible else None,
            )

"""Annotates the outdated articles again, the newest first. It runs in every annotate worker."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from newsline.broker.connection import Broker
from newsline.broker.dead_letters import dead_letter
from newsline.broker.partitions import read_range, sending
from newsline.broker.topics import Outgoing, Record, Send
from newsline.formats.packing import pack
from newsline.formats.revisions import is_revision_of
from newsline.methods import Annotate
from newsline.processors.messages import Annotated
from newsline.processors.method_guard import MethodGuard
from newsline.sources.record import article_from_json
from newsline.store import upgrade
from newsline.store.articles import read_article_states
from newsline.store.connection import Store
from newsline.store.upgrade import UpgradeState
from newsline.upgrade.priority import has_backlog
from newsline_models.errors import InputError
from newsline_models.records import Article

READ_AT_ONCE = 256
ANNOTATED_AT_ONCE = 16

Stored = tuple[Record, Article]
Wanted = tuple[Record, Article, bytes]  # with the revision


@dataclass(frozen=True)
class Reannotation:
    broker: Broker
    store: Store
    guard: MethodGuard
    annotate: Annotate

    def run(self) -> None:
        """Returns when nothing is left for this worker, or when new articles are waiting."""
        if not upgrade.read_upgrade(self.store).in_round:
            return
        starts = self.broker.starts(self.broker.topics.articles)
        with sending(self.broker) as send:
            while sum(self._take_window(part, start, send) for part, start in starts.items()):
                pass

    def _take_window(self, partition: int, start: int, send: Send) -> bool:
        """Works through the last unread records of a partition. False if it could not."""
        task, topic = f"annotate:{partition}", self.broker.topics.articles
        with upgrade.leased(self.store, task) as is_held:
            state = upgrade.read_upgrade(self.store)
            if not (is_held and state.in_round and state.generation == self.guard.generation()):
                return False
            end = state.unread.get(partition)
            if end is None:  # read after the round began, so every article of the round is below
                end = self.broker.ends(topic)[partition]
            elif end <= start:
                return False
            first = max(end - READ_AT_ONCE, start)
            wanted = self._wanted(state, read_range(self.broker, topic, partition, first, end))
            for at in range(0, len(wanted), ANNOTATED_AT_ONCE):
                if has_backlog(self.broker):
                    return False
                self._annotate(state, wanted[at : at + ANNOTATED_AT_ONCE], send)
                upgrade.renew_lease(self.store, task)
            upgrade.save_offsets(self.store, state, "unread", {partition: first})
            return True

    def _wanted(self, state: UpgradeState, records: Iterable[Record]) -> list[Wanted]:
        """The newest revisions of the round's articles, each once."""
        stored = list(_articles(records))
        ids = upgrade.in_round(self.store, state, [article.id for _, article in stored])
        newest = {
            id_: one.registers.revision for id_, one in read_article_states(self.store, ids).items()
        }
        wanted = {
            article.id: (record, article, revision)
            for record, article in stored
            if (revision := newest.get(article.id))
            and is_revision_of(revision, article, record.timestamp, record.position)
        }
        return list(wanted.values())[::-1]

    def _annotate(self, state: UpgradeState, batch: Sequence[Wanted], send: Send) -> None:
        topics, outgoing, done = self.broker.topics, [], []
        for record, article, revision in batch:
            try:
                message = Annotated(
                    article=article.id,
                    revision=revision,
                    annotation=self.annotate(article),
                    upgrade=True,
                )
            except InputError as error:
                outgoing.append(dead_letter(topics, record, str(error), article.id))
            else:
                outgoing.append(Outgoing(topics.annotations, article.id.encode(), pack(message)))
                done.append(article.id)
        send(outgoing)
        upgrade.mark_annotated(self.store, state, done)


def _articles(records: Iterable[Record]) -> Iterator[Stored]:
    for record in records:
        try:
            if record.value is not None:
                yield record, article_from_json(record.value, record.key)
        except InputError:
            continue  # it became a dead letter when it arrived

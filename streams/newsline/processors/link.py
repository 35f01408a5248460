"""The link stage: an annotation to one mention list for each entity that its article ever touched.

The lists are complete rather than differences, and are sent again on redelivery, so that neither
their order nor a crash between Redis and Kafka matters.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from newsline.broker.dead_letters import dead_letter
from newsline.broker.topics import Outgoing, Record, Send, Topics
from newsline.errors import cause_of
from newsline.packing import pack, unpack
from newsline.processors.messages import Annotated, MentionList
from newsline.revisions import Registers
from newsline.store import articles
from newsline.store.articles import Standing
from newsline.store.connection import Store
from newsline_models.coverage import Coverage
from newsline_models.errors import InputError
from newsline_models.linking import link

WATCHLIST_VERSION = 0  # that of the empty watchlist

Coverages = dict[str, Coverage]  # by entity id


@dataclass(frozen=True)
class LinkStage:
    topics: Topics
    store: Store

    def __call__(self, records: Sequence[Record], send: Send) -> None:
        linked: list[tuple[Annotated, Coverages]] = []
        outgoing: list[Outgoing] = []
        for record in records:
            article = ""
            try:
                message = unpack(record.value, Annotated)
                article = message.article
                linked.append((message, _coverages(message)))
            except InputError as error:
                outgoing.append(dead_letter(self.topics, record, str(error), article))
        news = (
            Standing(message.article, Registers(message.revision, message.retraction), tuple(found))
            for message, found in linked
        )
        for (message, found), now in zip(linked, articles.merge(self.store, news), strict=True):
            for mentions in _mention_lists(message, found, now):
                key = mentions.entity.encode()
                outgoing.append(Outgoing(self.topics.mentions, key, pack(mentions)))
        send(outgoing)


def _coverages(message: Annotated) -> Coverages:
    if message.annotation is None:
        return {}
    try:
        return {coverage.entity.id: coverage for coverage in link(message.annotation)}
    except Exception as error:
        raise InputError(
            f"article {message.article!r} could not be linked: {cause_of(error)}"
        ) from error


def _mention_lists(message: Annotated, found: Coverages, now: Standing) -> Iterator[MentionList]:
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
                version=registers.version(WATCHLIST_VERSION),
                coverage=found.get(entity) if registers.visible else None,
            )

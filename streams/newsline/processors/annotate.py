"""The annotate stage: articles to annotations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from msgspec.structs import replace

from newsline.broker.dead_letters import dead_letter
from newsline.broker.topics import Outgoing, Record, Send, Topics
from newsline.formats.packing import pack
from newsline.formats.revisions import retraction_at, revision_of
from newsline.methods import Annotate
from newsline.processors.messages import Annotated
from newsline.sources.record import MAX_LABEL_CHARACTERS, article_from_json, id_from_key
from newsline_models.errors import InputError
from newsline_models.records import Annotation, Article

MAX_DEATHS = 3


@dataclass(frozen=True)
class AnnotateStage:
    """`attempt` takes a partition and an offset, and yields how often a worker has died there."""

    topics: Topics
    annotate: Annotate
    attempt: Callable[[int, int], AbstractContextManager[int]] = lambda *_: nullcontext(0)
    upgrade: bool = False  # marks the output as no news

    def __call__(self, records: Sequence[Record], send: Send) -> None:
        send([self.outcome(record) for record in records])

    def outcome(self, record: Record, revision: bytes | None = None) -> Outgoing:
        """`revision` is the one that the record is known by, if it has been here before."""
        article_id = id_from_key(record.key)
        try:
            if record.value is None:
                message = _retraction(article_id, record)
            else:
                article = article_from_json(record.value, record.key)
                article_id = article.id
                message = Annotated(
                    article=article_id,
                    revision=revision or revision_of(article, record.timestamp, record.position),
                    annotation=self._annotation(record, article),
                )
        except InputError as error:
            return dead_letter(self.topics, record, str(error), article_id)
        return Outgoing(
            self.topics.annotations,
            article_id.encode(),
            pack(replace(message, upgrade=self.upgrade)),
        )

    def _annotation(self, record: Record, article: Article) -> Annotation:
        with self.attempt(record.partition, record.offset) as deaths:
            if deaths >= MAX_DEATHS:
                raise InputError(
                    f"article {article.id!r} was given up, as a worker died on it {deaths} times; "
                    "it may need more memory than the worker is allowed"
                )
            return self.annotate(article)


def _retraction(article_id: str, record: Record) -> Annotated:
    if not 0 < len(article_id) <= MAX_LABEL_CHARACTERS:
        raise InputError("a null value retracts an article, but its key is no article id")
    return Annotated(
        article=article_id, retraction=retraction_at(record.timestamp, record.position)
    )

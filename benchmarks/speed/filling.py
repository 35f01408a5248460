"""Fills a namespace with the corpus's mentions, reassigned to other entities and days."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import count, islice

from msgspec.structs import replace

from newsline.broker.topics import Outgoing, Record, Topics
from newsline.formats.packing import pack
from newsline.formats.revisions import revision_of
from newsline.methods import annotating, load_method
from newsline.processors.attach import AttachStage
from newsline.processors.link import LinkStage
from newsline.processors.messages import Annotated
from newsline.processors.method_guard import MethodGuard
from newsline.store.connection import Store
from newsline.store.namespace import counts
from newsline_models.errors import NewslineError
from newsline_models.records import Annotation, Article, Participant, Referent
from speed.corpus import Corpus

LAST_DAY = date(2025, 3, 10)
PER_ARTICLE = 5  # mentions of the entity


class Namespace:
    """Runs link and attach on real Redis, without Kafka."""

    def __init__(self, store: Store) -> None:
        topics = Topics(store.keys.namespace)
        self._store = store
        method = load_method()
        guard = MethodGuard(store, method.version, {"link": range(1), "attach": range(1)})
        self._link = LinkStage(topics, store, lambda *_: (), method, guard)
        self._attach = AttachStage(topics, store, method.matcher, guard)
        self._numbers = count(1)

    def add(self, annotations: Sequence[Annotation]) -> float:
        """Adds the annotations as new articles in one batch. Returns the milliseconds taken."""
        records = []
        for annotation in annotations:
            number = next(self._numbers)
            article = Article(id=f"article-{number}")
            message = Annotated(
                article=article.id,
                revision=revision_of(article, number),
                annotation=replace(annotation, article=article.id),
            )
            records.append(_record(pack(message)))
        lists: list[Outgoing] = []
        started = time.perf_counter()
        self._link(records, lists.extend)
        self._attach([_record(one.value) for one in lists], lambda _: None)
        return 1000 * (time.perf_counter() - started)

    @property
    def events(self) -> int:
        return counts(self._store).events


def stories_of(corpus: Corpus, most: int) -> list[Annotation]:
    """Returns annotations of PER_ARTICLE events each, with their sentences and signatures."""
    if not (stories := list(islice(_stories(corpus), most))):
        raise NewslineError("These articles have too few events to measure with.")
    return stories


def _stories(corpus: Corpus) -> Iterator[Annotation]:
    with annotating(load_method()) as annotate:
        for annotation in map(annotate, corpus.articles):
            named = (e for e in annotation.events if any(p.name for p in e.participants))
            events = tuple(e for e in named if not e.minor and e.category != "grammatical")
            for end in range(PER_ARTICLE, len(events) + 1, PER_ARTICLE):
                yield replace(annotation, events=events[end - PER_ARTICLE : end])


def about(name: str, story: Annotation) -> Annotation:
    part = (Participant(role="agent", text=name, name=name),)
    events = tuple(replace(event, participants=part) for event in story.events)
    return replace(story, referents=(Referent(name=name, kind="organisation"),), events=events)


def on(days_back: int, story: Annotation) -> Annotation:
    day = str(LAST_DAY - timedelta(days_back))
    return replace(story, published=day, events=tuple(replace(e, date=day) for e in story.events))


def _record(value: bytes | None) -> Record:
    return Record(topic="", partition=0, offset=0, timestamp=0, key=None, value=value)

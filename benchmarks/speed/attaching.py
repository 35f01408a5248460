"""Times link and attach on real Redis, article by article, for a long timeline and a busy day.

The mentions come from the corpus, with their sentences and signatures, reassigned to one entity.
"""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import count, cycle, islice
from pathlib import Path

from msgspec.structs import replace

from newsline.broker.topics import Outgoing, Record, Topics
from newsline.formats.packing import pack
from newsline.formats.revisions import revision_of
from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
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
from speed.report import Readings

ENTITY = Referent(name="Varnholt Steel", kind="organisation")
LAST_DAY = date(2025, 3, 10)
SHORT, LONG, BUSY = 100, 100_000, 5000
PER_ARTICLE = 5  # mentions of the entity
TIMED = 100  # articles


class _Timeline:
    """One entity in a namespace of its own, so that the namespace's counts are the entity's."""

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


def measure(corpus: Corpus) -> Readings:
    stories = list(islice(_stories(corpus), BUSY // PER_ARTICLE + TIMED))
    if not stories:
        raise NewslineError("These articles have too few events to measure with.")
    with tempfile.TemporaryDirectory() as home, Supervisor() as supervisor:
        redis = local_redis(Path(home))
        supervisor.start(redis.child)
        redis.wait_ready()
        with (
            Store(redis.address, "short") as short,
            Store(redis.address, "long") as long,
            Store(redis.address, "busy") as busy,
        ):
            lengths = _by_length(_Timeline(short), _Timeline(long), stories)
            return lengths | _busy_day(_Timeline(busy), stories)


def _by_length(short: _Timeline, long: _Timeline, stories: Sequence[Annotation]) -> Readings:
    """Fills both timelines with one article a day, then times the same extra articles on each."""
    for timeline, size in ((short, SHORT), (long, LONG)):
        days = (_on(back, story) for back, story in enumerate(cycle(stories)))
        while missing := max(0, size - timeline.events):
            timeline.add(list(islice(days, min(500, 1 + missing // PER_ARTICLE))))
    late = islice(cycle(reversed(stories)), TIMED)
    further = [_on(number % (SHORT // PER_ARTICLE), story) for number, story in enumerate(late)]
    of_short, of_long = zip(*((short.add([a]), long.add([a])) for a in further), strict=True)
    return {"short ms": statistics.mean(of_short), "long ms": statistics.mean(of_long)}


def _busy_day(timeline: _Timeline, stories: Sequence[Annotation]) -> Readings:
    day = (_on(0, story) for story in cycle(stories))
    timeline.add(list(islice(day, BUSY // PER_ARTICLE)))
    times = [timeline.add([story]) for story in islice(day, TIMED)]
    return {"busy ms": statistics.mean(times)}


def _stories(corpus: Corpus) -> Iterator[Annotation]:
    part = (Participant(role="agent", text=ENTITY.name, name=ENTITY.name),)
    with annotating(load_method()) as annotate:
        for annotation in map(annotate, corpus.articles):
            named = (e for e in annotation.events if any(p.name for p in e.participants))
            events = [e for e in named if not e.minor and e.category != "grammatical"]
            for end in range(PER_ARTICLE, len(events) + 1, PER_ARTICLE):
                own = (replace(e, participants=part) for e in events[end - PER_ARTICLE : end])
                yield replace(annotation, referents=(ENTITY,), events=tuple(own))


def _on(days_back: int, story: Annotation) -> Annotation:
    day = str(LAST_DAY - timedelta(days_back))
    return replace(story, published=day, events=tuple(replace(e, date=day) for e in story.events))


def _record(value: bytes | None) -> Record:
    return Record(topic="", partition=0, offset=0, timestamp=0, key=None, value=value)

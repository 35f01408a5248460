"""Times link and attach on real Redis, article by article, for a long timeline and a busy day."""

from __future__ import annotations

import statistics
import tempfile
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
from newsline.store.connection import Store
from newsline_models.records import Annotation
from speed.corpus import Corpus
from speed.filling import PER_ARTICLE, Namespace, about, on, stories_of
from speed.report import Readings

ENTITY = "Varnholt Steel"
SHORT, LONG, BUSY = 100, 100_000, 5000
TIMED = 100  # articles


def measure(corpus: Corpus) -> Readings:
    stories = [about(ENTITY, one) for one in stories_of(corpus, BUSY // PER_ARTICLE + TIMED)]
    with tempfile.TemporaryDirectory() as home, Supervisor() as supervisor:
        redis = local_redis(Path(home))
        supervisor.start(redis.child)
        redis.wait_ready()
        with (
            Store(redis.address, "short") as short,
            Store(redis.address, "long") as long,
            Store(redis.address, "busy") as busy,
        ):
            lengths = _by_length(Namespace(short), Namespace(long), stories)
            return lengths | _busy_day(Namespace(busy), stories)


def _by_length(short: Namespace, long: Namespace, stories: Sequence[Annotation]) -> Readings:
    """Fills both timelines with one article a day, then times the same extra articles on each."""
    for timeline, size in ((short, SHORT), (long, LONG)):
        days = (on(back, story) for back, story in enumerate(cycle(stories)))
        while missing := max(0, size - timeline.events):
            timeline.add(list(islice(days, min(500, 1 + missing // PER_ARTICLE))))
    late = islice(cycle(reversed(stories)), TIMED)
    further = [on(number % (SHORT // PER_ARTICLE), story) for number, story in enumerate(late)]
    of_short, of_long = zip(*((short.add([a]), long.add([a])) for a in further), strict=True)
    return {"short ms": statistics.mean(of_short), "long ms": statistics.mean(of_long)}


def _busy_day(timeline: Namespace, stories: Sequence[Annotation]) -> Readings:
    day = (on(0, story) for story in cycle(stories))
    timeline.add(list(islice(day, BUSY // PER_ARTICLE)))
    times = [timeline.add([story]) for story in islice(day, TIMED)]
    return {"busy ms": statistics.mean(times)}

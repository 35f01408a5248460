"""Times the same brief, of one day's news for 200 names, in a small and in a large namespace."""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Sequence
from itertools import count, cycle, product
from pathlib import Path

from newsline.delivery.brief.formats import write_brief
from newsline.delivery.brief.query import Query
from newsline.delivery.brief.reading import BriefReader
from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
from newsline.store.connection import Store
from newsline_models.records import Annotation
from speed.corpus import Corpus
from speed.filling import LAST_DAY, Namespace, about, on, stories_of
from speed.report import Readings

NAMES = [f"Varn{''.join(letters)} Steel" for letters in product("bcdfghklmn", "aeiou", "lnrs")]
EVENTS = 100_000
REPEATS = 9


def measure(corpus: Corpus) -> Readings:
    stories = stories_of(corpus, 1000)
    with tempfile.TemporaryDirectory() as home, Supervisor() as supervisor:
        redis = local_redis(Path(home))
        supervisor.start(redis.child)
        redis.wait_ready()
        with Store(redis.address, "small") as small, Store(redis.address, "large") as large:
            _fill(Namespace(small), stories, 1)
            _fill(Namespace(large), stories, EVENTS)
            of_small, of_large = zip(
                *((_time(small), _time(large)) for _ in range(REPEATS)), strict=True
            )
    return {
        "small brief s": statistics.median(seconds for seconds, _ in of_small),
        "large brief s": statistics.median(seconds for seconds, _ in of_large),
        "brief events": of_large[0][1],
    }


def _fill(namespace: Namespace, stories: Sequence[Annotation], events: int) -> None:
    """Gives every name one article a day, going back from the last day."""
    supply, days = cycle(stories), count()
    while namespace.events < events:
        back = next(days)
        namespace.add([on(back, about(name, next(supply))) for name in NAMES])


def _time(store: Store) -> tuple[float, int]:
    """From the typed names to the JSON. Also returns the number of events in the answer."""
    started = time.perf_counter()
    query = Query.parse(NAMES, since=str(LAST_DAY))
    brief = BriefReader(store, query).read()
    write_brief(brief, query, "json")
    return time.perf_counter() - started, len(brief.events)

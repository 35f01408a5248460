"""Plain invented news, and an account of which articles should count that shares no code."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

import msgspec

from newsline import Article

FIRMS = ("Varnholt Steel", "Varnholt Steel Ltd", "Quillon Energy", "Boeing", "Microsoft")
DEEDS = (
    "closed its coastal mill",
    "shut the coastal mill",
    "bought a factory",
    "hired 200 workers",
    "sued Microsoft",
)
TIMES = (" on March 3, 2025", " on March 4, 2025", " in 2019", " yesterday", "")
PUBLISHED = ("2025-03-04", "2025-03-05T08:00:00+01:00", "2025-03-06", None)
UPDATED = (None, None, "2025-03-07T10:00:00Z", "2025-03-07T11:00:00+01:00", "2025-03-08")
IDS = ("a1", "a2", "a3", "b{4}:x", "https://news.example/5?é", "head")


@dataclass(frozen=True)
class Entry:
    """A record of the articles topic. Without an article it is a retraction."""

    id: str
    timestamp: int
    article: Article | None = None


def story(id_, text, **fields):
    return Article(id=id_, text=text, **{"published": "2025-03-10", **fields})


def closure(id_="a1", firm="Boeing", day=3, **fields):
    """By default it is published no earlier than that day, as news of a past event must be.

    One firm's closures are separate events only if they are at least two days apart.
    """
    fields.setdefault("published", f"2025-03-{max(day, 10)}")
    return story(id_, f"{firm} closed its coastal mill on March {day}, 2025.", **fields)


def random_article(random, id_):
    sentences = (
        f"{random.choice(FIRMS)} {random.choice(DEEDS)}{random.choice(TIMES)}."
        for _ in range(random.randint(1, 3))
    )
    published, updated = random.choice(PUBLISHED), random.choice(UPDATED)
    return story(id_, " ".join(sentences), published=published, updated=updated)


def random_history(random, length, ids=IDS, start=1):
    """New articles, corrections, stale copies and retractions."""
    entries = []
    for timestamp in range(start, start + length):
        id_, roll = random.choice(ids), random.random()
        earlier = [entry.article for entry in entries if entry.id == id_ and entry.article]
        if roll < 0.15:
            article = None
        elif roll < 0.35 and earlier:
            article = random.choice(earlier)
        else:
            article = random_article(random, id_)
        entries.append(Entry(id_, timestamp, article))
    return entries


def survivors(entries):
    by_id = defaultdict(list)
    for entry in entries:
        by_id[entry.id].append(entry)
    current = []
    for history in by_id.values():
        newest = max((entry for entry in history if entry.article), key=_rank, default=None)
        retracted = max((entry.timestamp for entry in history if not entry.article), default=0)
        if newest and newest.timestamp > retracted:
            current.append(newest.article)
    return current


def _rank(entry):
    updated = entry.article.updated or "1900-01-01"
    moment = datetime.fromisoformat(updated if "T" in updated else f"{updated}T00:00Z")
    return moment, entry.timestamp


def write_lines(path, records):
    path.write_text("".join(json.dumps(msgspec.to_builtins(record)) + "\n" for record in records))
    return path


def apply(update, events):
    """What a subscriber does to its copy, a dict of events by id."""
    for id_ in update.removes:
        del events[id_]
    events.update({event.id: event for event in update.upserts})


def by_id(timeline):
    return {event.id: event for event in timeline.events} if timeline else {}


NEWS = (
    story(
        "buy", "Quillon Energy acquired Varnholt Steel on March 5, 2025.", published="2025-03-06"
    ),
    story("suit", "Microsoft sued Boeing on March 7, 2025.", published="2025-03-08T23:30:00-05:00"),
    closure("mill", url="https://news.example/mill", source="Example Wire"),
    story("cuts", "Boeing will lay off 2,000 workers on June 2, 2099.", published="2025-03-12"),
    story("past", "Microsoft will open a factory on April 2, 2025.", published="2025-03-13"),
)

"""Works out what some mention lists change in one entity's timeline. It touches no server."""

from __future__ import annotations

import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Self

import msgspec
from msgspec.structs import replace

from newsline.formats.horizon import Horizon
from newsline.formats.versions import registers_of
from newsline.processors.messages import MentionList
from newsline.store.cursors import cursor_after
from newsline.store.timelines import ArticleEntry, Commit, EntityState, Head
from newsline_models.records import ArticleMentions, Event, Update
from newsline_models.timeline import (
    Bucket,
    Change,
    Matcher,
    Needs,
    Reading,
    changes,
    labels_of,
    recluster,
    remerge,
)

# A larger change becomes several updates, so that each fits Kafka's and its clients' default limit.
UPSERT_BYTES = 400_000
REMOVES_PER_UPDATE = 5000  # 285 KB if each is replaced


class TimelineEdit:
    """The lists, at most one an article, that are newer than those already in the timeline."""

    def __init__(
        self, entity: str, state: EntityState, lists: Iterable[MentionList], horizon: Horizon
    ) -> None:
        self._entity = entity
        self._state = state
        self._horizon = horizon
        self._entries: dict[str, ArticleEntry | None] = {}
        self._arrivals: dict[str, list[ArticleMentions]] = defaultdict(list)
        self._names = Counter(state.head.names)
        self._labels = Counter(state.head.labels)
        self._touched: set[str] = set()
        for mentions in lists:
            stored = state.entries.get(mentions.article, ArticleEntry(b""))
            if mentions.version > stored.version:
                self._replace(stored, mentions)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def expire(self) -> Self:
        """Drops what is beyond the horizon, and forgets old articles that are left with nothing."""
        for article, stored in self._state.entries.items():
            gone = {name for name in stored.buckets if self._horizon.drops(name, stored.version)}
            kept = tuple(name for name in stored.buckets if name not in gone)
            is_forgotten = not kept and self._horizon.is_past(registers_of(stored.version))
            if gone or is_forgotten:
                self._touched |= gone
                left = replace(stored, buckets=kept) if kept else ArticleEntry(stored.version)
                self._set_entry(article, stored, None if is_forgotten else left)
        return self

    def _replace(self, stored: ArticleEntry, mentions: MentionList) -> None:
        report, version = mentions.report, mentions.version
        pieces = report.by_bucket() if report else {}
        kept = tuple(bucket for bucket in pieces if not self._horizon.drops(bucket, version))
        for bucket in kept:
            self._arrivals[bucket].append(pieces[bucket])
        self._touched.update(stored.buckets, kept)
        entry = ArticleEntry(version)
        if report and kept:
            entry = ArticleEntry(version, report.entity.name, kept, labels_of(report.entity))
        self._set_entry(mentions.article, stored, entry)

    def _set_entry(self, article: str, old: ArticleEntry, new: ArticleEntry | None) -> None:
        if old.name is not None:
            self._names[old.name] -= 1
            self._labels.subtract(old.labels)
        if new is not None and new.name is not None:
            self._names[new.name] += 1
            self._labels.update(new.labels)
        self._entries[article] = new

    def applied(
        self, matcher: Matcher, generation: int, *, upgrade: bool = False
    ) -> Reading[Commit]:
        """A generator that asks for the parts of the timeline that it needs: see `commits_of`."""
        before = (yield Needs(buckets=self._touched)).buckets
        after = {}
        for name, bucket in before.items():
            kept = [piece for piece in bucket.reports if piece.article not in self._entries]
            arrivals = self._arrivals[name]
            clusters = recluster(name, bucket.clusters, kept, arrivals, matcher)
            after[name] = Bucket(kept + arrivals, clusters)
        merged = yield from remerge(before, after)
        old, new = merged.before, merged.after
        basis = self._state.head
        updates = list(_updates(self._entity, basis.cursor, changes(old, new), upgrade))
        head = Head(
            commit=basis.commit + 1,
            nonce=secrets.randbits(32),
            cursor=updates[-1].cursor if updates else basis.cursor,
            events=basis.events + len(new) - len(old),
            names=dict(+self._names),
            labels=dict(+self._labels),
            time=int(time.time()),
            generation=generation,
        )
        return Commit(
            self._entity, self._state, head, self._entries, merged.buckets, merged.postings, updates
        )


def _updates(entity: str, previous: str | None, change: Change, upgrade: bool) -> Iterator[Update]:
    if not change.upserts and not change.removes:
        return
    *first, last = _portions(change.upserts)
    step = REMOVES_PER_UPDATE
    removals = [change.removes[at : at + step] for at in range(0, len(change.removes), step)]
    # Removals start with the last upserts: by then the reader has every event that replaces one.
    parts = zip_longest([*first, last], [*(() for _ in first), *removals], fillvalue=())
    for upserts, removes in parts:
        cursor = cursor_after(previous)
        yield Update(
            entity=entity,
            cursor=cursor,
            previous=previous,
            upserts=tuple(upserts),
            removes=removes,
            replaced={id_: change.replaced[id_] for id_ in removes if id_ in change.replaced},
            upgrade=upgrade,
        )
        previous = cursor


def _portions(events: Iterable[Event]) -> list[list[Event]]:
    portions: list[list[Event]] = [[]]
    filled = 0
    for event in events:
        size = len(msgspec.json.encode(event))
        if filled and filled + size > UPSERT_BYTES:
            portions.append([])
            filled = 0
        portions[-1].append(event)
        filled += size
    return portions

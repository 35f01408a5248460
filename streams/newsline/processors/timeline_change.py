"""Works out what some mention lists change in one entity's timeline. It touches no server."""

from __future__ import annotations

import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Self

from msgspec.structs import replace

from newsline.formats.horizon import Horizon
from newsline.formats.versions import registers_of
from newsline.processors.messages import MentionList
from newsline.processors.updates import updates_of
from newsline.store.brief_index import correction_entry, event_entries
from newsline.store.commits import Commit
from newsline.store.entity_state import ArticleEntry, Head
from newsline.store.order_index import order_entries
from newsline.store.timelines import EntityState
from newsline_models.records import EPOCH, ArticleMentions, Correction, Event, MentionEdit, utc_text
from newsline_models.timeline import (
    Bucket,
    Cause,
    Matcher,
    Needs,
    Reading,
    Remerged,
    changes,
    corrections,
    labels_of,
    recluster,
    remerge,
    with_edits,
)

FORGET = b"\0"  # below every real version


def forgetting(mentions: MentionList) -> MentionList:
    """Returns a list that leaves the timeline as if it had never had one of this article."""
    return MentionList(entity=mentions.entity, article=mentions.article, version=FORGET)


class TimelineChange:
    """The lists, at most one an article, that are newer than the timeline's or bring new edits."""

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
        self._edited: dict[str, ArticleEntry] = {}  # articles whose stored mentions get new edits
        self._causes: dict[str, Cause] = {}
        for mentions in lists:
            stored = state.entries.get(mentions.article, ArticleEntry(b""))
            if mentions.version == FORGET:
                if mentions.article in state.entries:
                    self._touched.update(stored.buckets)
                    self._set_entry(mentions.article, stored, None)
                continue
            unknown = tuple(edit for edit in mentions.edits if edit not in stored.edits)
            if mentions.version > stored.version:
                self._replace(stored, mentions, stored.edits + unknown)
            elif unknown:
                entry = replace(stored, edits=stored.edits + unknown)
                self._entries[mentions.article] = self._edited[mentions.article] = entry
                self._touched.update(stored.buckets)
            if stored.version and (cause := _cause(stored, mentions, unknown)):
                self._causes[mentions.article] = cause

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
                emptied = ArticleEntry(stored.version, edits=stored.edits)
                left = replace(stored, buckets=kept) if kept else emptied
                self._set_entry(article, stored, None if is_forgotten else left)
        return self

    def _replace(
        self, stored: ArticleEntry, mentions: MentionList, edits: tuple[MentionEdit, ...]
    ) -> None:
        report, version = mentions.report, mentions.version
        if report and edits:
            report = with_edits(report, edits)
        pieces = report.by_bucket() if report else {}
        kept = tuple(bucket for bucket in pieces if not self._horizon.drops(bucket, version))
        for bucket in kept:
            self._arrivals[bucket].append(pieces[bucket])
        self._touched.update(stored.buckets, kept)
        entry = ArticleEntry(version, edits=edits)
        if report and kept:
            entry = ArticleEntry(version, report.entity.name, kept, labels_of(report.entity), edits)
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
        self._apply_edits(before)
        after = {}
        for name, bucket in before.items():
            kept = [piece for piece in bucket.reports if piece.article not in self._entries]
            arrivals = self._arrivals[name]
            clusters = recluster(name, bucket.clusters, kept, arrivals, matcher)
            after[name] = Bucket(kept + arrivals, clusters)
        merged = yield from remerge(before, after)
        old, new = (
            [row for row in rows if not row.event.hidden] for rows in (merged.before, merged.after)
        )
        basis = self._state.head
        corrected = [] if upgrade else list(corrections(self._entity, old, new, self._causes))
        change = changes(old, new)
        updates = list(updates_of(self._entity, basis.cursor, change, corrected, upgrade=upgrade))
        head = Head(
            commit=basis.commit + 1,
            nonce=secrets.randbits(32),
            cursor=updates[-1].cursor if updates else basis.cursor,
            events=basis.events + len(new) - len(old),
            names=dict(+self._names),
            labels=dict(+self._labels),
            time=int(time.time()),
            generation=generation,
            indexed=basis.indexed,
            former_name="" if +self._names else basis.entity(self._entity).name,
        )
        # Unchanged rows are indexed too, so that an upgrade fills in the index.
        outdated, indexed = _index_entries(merged, event_entries)
        indexed |= {correction_entry(one, head.commit) for one in corrected if _is_main(one)}
        return Commit(
            entity=self._entity,
            basis=self._state,
            head=head,
            entries=self._entries,
            buckets=merged.buckets,
            postings=merged.postings,
            updates=updates,
            indexed=indexed,
            unindexed=outdated - indexed,
            order=_index_entries(merged, order_entries) if basis.indexed else (set(), set()),
        )

    def _apply_edits(self, buckets: Mapping[str, Bucket]) -> None:
        """Lets the edited articles' stored mentions arrive again, with their edits."""
        pieces = defaultdict(list)
        for bucket in buckets.values() if self._edited else ():
            for piece in bucket.reports:
                pieces[piece.article].append(piece)
        for article in self._edited.keys() & pieces.keys():
            mentions = tuple(one for piece in pieces[article] for one in piece.mentions)
            report = replace(pieces[article][0], mentions=mentions)
            for name, piece in with_edits(report, self._edited[article].edits).by_bucket().items():
                self._arrivals[name].append(piece)


def _cause(
    stored: ArticleEntry, mentions: MentionList, edits: Sequence[MentionEdit]
) -> Cause | None:
    """None if the article is as it was, and only the watchlist or the method has changed."""
    if mentions.version > stored.version:
        registers = registers_of(mentions.version)
        if registers != registers_of(stored.version):
            return Cause(utc_text(EPOCH + timedelta(milliseconds=registers.entered_at)), "source")
    if edits:
        latest = max(one.edit.time for one in edits)
        return Cause(utc_text(EPOCH + timedelta(microseconds=latest)), "user")
    return None


def _index_entries(
    merged: Remerged, entries_of: Callable[[Event, str], Iterable[bytes]]
) -> tuple[set[bytes], set[bytes]]:
    """Returns an index's entries for the affected rows, as they were and as they are."""
    homes = {
        cluster.event.id: name
        for name, states in merged.buckets.items()
        for bucket in states
        for cluster in bucket.clusters
    }
    old, new = (
        {entry for row in rows for entry in entries_of(row.event, homes[row.event.id])}
        for rows in (merged.before, merged.after)
    )
    return old, new


def _is_main(correction: Correction) -> bool:
    return any(event and event.main for event in (correction.before, correction.after))

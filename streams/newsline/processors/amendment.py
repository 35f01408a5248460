"""Works out what some mention lists change in one entity's timeline. It touches no server."""

from __future__ import annotations

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import msgspec

from newsline.processors.messages import MentionList
from newsline.store.cursors import cursor_after
from newsline.store.timelines import Bucket, Commit, Filing, Head, Ledger
from newsline_models.coverage import Coverage
from newsline_models.methods import Method
from newsline_models.records import Event, Update
from newsline_models.timeline import Change, changes, cluster_bucket

# A larger change becomes several updates, so that each fits Kafka's and its clients' default limit.
UPSERT_BYTES = 400_000


class Amendment:
    """The lists, at most one an article, that are newer than what the ledger has on file."""

    def __init__(self, entity: str, ledger: Ledger, lists: Iterable[MentionList]) -> None:
        self._entity = entity
        self._ledger = ledger
        self._filings: dict[str, Filing] = {}
        self._arrivals: dict[str, list[Coverage]] = defaultdict(list)
        self._names = Counter(ledger.head.names)
        self.touched: set[str] = set()
        for mentions in lists:
            filed = ledger.filings.get(mentions.article, Filing(b""))
            if mentions.version > filed.version:
                self._refile(filed, mentions)

    def __bool__(self) -> bool:
        return bool(self._filings)

    def _refile(self, filed: Filing, mentions: MentionList) -> None:
        coverage = mentions.coverage
        pieces = coverage.by_bucket() if coverage else {}
        name = coverage.entity.name if coverage else None
        for bucket, piece in pieces.items():
            self._arrivals[bucket].append(piece)
        if filed.name is not None:
            self._names[filed.name] -= 1
        if name is not None:
            self._names[name] += 1
        self.touched.update(filed.buckets, pieces)
        self._filings[mentions.article] = Filing(mentions.version, name, tuple(pieces))

    def applied_to(self, before: Mapping[str, Bucket], method: Method) -> Commit:
        """`before` holds the touched buckets, and nothing else of the timeline is needed."""
        after = {}
        for name, bucket in before.items():
            kept = [piece for piece in bucket.coverages if piece.article not in self._filings]
            pieces = kept + self._arrivals[name]
            after[name] = Bucket(pieces, cluster_bucket(name, pieces, method) if pieces else [])
        old = [cluster for bucket in before.values() for cluster in bucket.clusters]
        new = [cluster for bucket in after.values() for cluster in bucket.clusters]
        basis = self._ledger.head
        updates = list(_updates(self._entity, basis.cursor, changes(old, new)))
        head = Head(
            commit=basis.commit + 1,
            nonce=secrets.randbits(32),
            cursor=updates[-1].cursor if updates else basis.cursor,
            events=basis.events + len(new) - len(old),
            names=dict(+self._names),
        )
        return Commit(self._entity, self._ledger, head, self._filings, after, updates)


def _updates(entity: str, previous: str | None, change: Change) -> Iterator[Update]:
    if not change.upserts and not change.removes:
        return
    portions = _portions(change.upserts)
    for portion in portions:
        last = portion is portions[-1]  # by then the reader has every event that replaces another
        cursor = cursor_after(previous)
        yield Update(
            entity=entity,
            cursor=cursor,
            previous=previous,
            upserts=tuple(portion),
            removes=change.removes if last else (),
            replaced=change.replaced if last else {},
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

"""Works out what some mention lists change in one entity's timeline. It touches no server."""

from __future__ import annotations

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

import msgspec
from msgspec.structs import replace

from newsline.processors.messages import MentionList
from newsline.store.cursors import cursor_after
from newsline.store.timelines import Bucket, Commit, Filing, Head, Ledger
from newsline_models.coverage import Coverage
from newsline_models.methods import Method
from newsline_models.records import Event, Mention, Update
from newsline_models.timeline import Change, changes, cluster_bucket

# A larger change becomes several updates, so that each fits Kafka's and its clients' default limit.
UPSERT_BYTES = 400_000
REMOVES_PER_UPDATE = 5000  # 285 KB if each is replaced
EVENT_BYTES = 400_000
CUT_CHARACTERS = 1000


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
            clusters = cluster_bucket(name, pieces, method) if pieces else []
            # Fitted before they are stored, so that a subscriber's copy still equals the store.
            after[name] = Bucket(pieces, [replace(c, event=_fitted(c.event)) for c in clusters])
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


def _fitted(event: Event) -> Event:
    """An event that no update could hold gets shorter texts, and then carries fewer mentions."""
    if len(msgspec.json.encode(event)) <= EVENT_BYTES:
        return event
    event = replace(
        event,
        trigger=event.trigger[:CUT_CHARACTERS],
        summary=event.summary[:CUT_CHARACTERS],
        mentions=tuple(map(_shortened, event.mentions)),
    )
    while len(event.mentions) > 1 and len(msgspec.json.encode(event)) > EVENT_BYTES:
        event = replace(event, mentions=event.mentions[:-1])
    return event


def _shortened(mention: Mention) -> Mention:
    skipped = max(mention.offset - CUT_CHARACTERS, 0)
    return replace(
        mention,
        title=mention.title[:CUT_CHARACTERS],
        trigger=mention.trigger[:CUT_CHARACTERS],
        date_text=mention.date_text and mention.date_text[:CUT_CHARACTERS],
        sentence=mention.sentence[skipped : mention.offset + CUT_CHARACTERS],
        offset=mention.offset - skipped,
    )

"""Reads a brief from the store."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, timedelta

from newsline.delivery.brief.assembly import assemble
from newsline.delivery.brief.query import Query
from newsline.delivery.lookup import close_matches, stored_names
from newsline.errors import ServerError
from newsline.store import brief_index
from newsline.store.brief_index import CORRECTED, PLANNED, REPORTED, Span, batches
from newsline.store.buckets import read_clusters
from newsline.store.connection import Store
from newsline.store.entities import read_listings
from newsline.store.upgrade import read_upgrade
from newsline.store.watchlist import read_watchlist
from newsline_models.records import Brief, Correction, utc_text, utc_time
from newsline_models.timeline import EventCluster, Ref, stored_rows

ATTEMPTS = 5
SUGGESTED_FOR = 3  # unknown names; outside the web server, each suggestion reads all entities
UPGRADING = "An upgrade is running. Until it ends, older events may be missing."


class BriefReader:
    """Looks the query's names up. Without names, it takes the watchlist, or else all entities."""

    def __init__(self, store: Store, query: Query) -> None:
        self._store = store
        watchlist = read_watchlist(store)
        self._watched = {watch.id: watch.name for watch in watchlist.watches}
        self._has_only_watched = watchlist.only
        names = stored_names(store)
        typed = {names.id_of(name): name for name in query.names}
        self._scope = set(typed or self._watched) or None
        self._query = query.with_parties(names.party_ids(query.party)) if query.party else query
        known = {id_ for id_, one in read_listings(store, list(typed)).items() if one.commit}
        known |= self._watched.keys()
        self._unknown = [name for id_, name in typed.items() if id_ not in known]

    def read(self, corrections: Iterable[Correction] | None = None) -> Brief:
        """`corrections` replaces those of the period."""
        query = self._query
        if corrections is None:
            corrections = () if query.upcoming_from else self.corrections().values()
        span = Span(PLANNED, query.upcoming_from) if query.upcoming_from else self._reported()
        rows: dict[str, list[EventCluster]] = {}
        for batch in batches(self._entities(span)):
            rows |= self._rows(batch, span)
        warnings = self.unknown_names() + [UPGRADING] * read_upgrade(self._store).is_open
        return assemble(query, rows, corrections, self._names, warnings)

    def corrections(self) -> dict[str, Correction]:
        """Every single correction of the period, whatever the filters, under a name of its own."""
        span = Span(CORRECTED, self._query.since or "", self._query.until or "")
        return brief_index.read_corrections(self._store, self._entities(span), span)

    def _reported(self) -> Span:
        """The index has a bare date at midnight in UTC, but the query goes by its own zone."""
        since, until, zone = self._query.since, self._query.until, self._query.zone
        margin = timedelta(hours=0 if zone is UTC else 14)
        start = utc_text(utc_time(since) - margin) if since else ""
        return Span(REPORTED, start, utc_text(utc_time(until) + margin) if until else "")

    def latest(self, until: str) -> str | None:
        """When a main event of these entities was last reported for the first time."""
        scope = None if self._scope is None else sorted(self._scope)
        return brief_index.latest_report(self._store, scope, until)

    def _entities(self, span: Span) -> list[str]:
        return sorted(self._scope or brief_index.entities_in(self._store, span))

    def _rows(self, entities: Sequence[str], span: Span) -> dict[str, list[EventCluster]]:
        """Reads an entity again if a commit has moved one of its rows between the two steps."""
        types = self._query.selection.types
        rows: dict[str, list[EventCluster]] = {}
        for _ in range(ATTEMPTS):
            wanted = {
                entity: [Ref(one.bucket, one.id) for one in own if not types or one.type in types]
                for entity, own in brief_index.read_entries(self._store, entities, span).items()
            }
            found = read_clusters(self._store, wanted)
            read = {entity: list(stored_rows(own)) for entity, own in found.items()}
            entities = [entity for entity, own in read.items() if len(own) < len(wanted[entity])]
            rows |= {entity: own for entity, own in read.items() if entity not in entities}
            if not entities:
                return rows
        raise ServerError(f"The timeline of {entities[0]!r} kept changing. Try again.")

    def _is_known(self, ids: Sequence[str]) -> bool:
        listings = read_listings(self._store, ids)
        return any(listings[id_].commit or id_ in self._watched for id_ in ids)

    def _names(self, ids: Collection[str]) -> dict[str, str]:
        own = [id_ for id_ in ids if self._scope is None or id_ in self._scope]
        listings = read_listings(self._store, own)
        return {
            id_: self._watched.get(id_) or listing.name or id_
            for id_, listing in listings.items()
            if listing.commit
        }

    def unknown_names(self) -> list[str]:
        """Returns a warning for each name that has no timeline and is not watched."""
        warnings = [
            f"There is no timeline for {name[:200]!r}."
            + (close_matches(self._store, name[:200]) if number < SUGGESTED_FOR else "")
            for number, name in enumerate(self._unknown)
        ]
        party, ids = self._query.party, list(self._query.selection.parties)
        if party and not self._has_only_watched and not self._is_known(ids):
            hint = close_matches(self._store, party[:200])
            warnings.append(f"No event involves {party[:200]!r}.{hint}")
        return warnings

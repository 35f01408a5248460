"""Deletes expired events, and then the other data that Redis kept only for them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from newsline.broker.topics import Send
from newsline.formats.horizon import Horizon
from newsline.processors.attach import AttachStage
from newsline.processors.committing import commits_of
from newsline.processors.timeline_change import TimelineChange
from newsline.store import expiry, timelines
from newsline.store.articles import article_state_from
from newsline.store.brief_index import trim_index
from newsline.store.commits import commit
from newsline.store.edits import forget_edits


def horizon_day(days: int) -> date:
    return datetime.now(UTC).date() - timedelta(days)


@dataclass(frozen=True)
class Retention:
    """`settle` blocks until attach has processed every mention list that link has sent so far."""

    attach: AttachStage
    send: Send
    settle: Callable[[], object]
    after_sweep: Callable[[Horizon], object] = lambda _: None

    def keep(self, days: int) -> None:
        horizon = expiry.advance_horizon(self.attach.store, horizon_day(days))
        if expiry.claim_sweep(self.attach.store, horizon):
            self.sweep(horizon)
            self.after_sweep(horizon)

    def sweep(self, horizon: Horizon) -> None:
        """Deletes what has expired. Anything changed concurrently is left for the next sweep."""
        store = self.attach.store
        for page in store.scan_fields(lambda shard: shard.entities, expiry.BATCH):
            for entity in page:
                self._sweep_entity(entity.decode(), horizon)
        expiry.trim_logs(store, horizon)
        trim_index(store, horizon.day.isoformat())
        for page in store.scan_fields(lambda shard: shard.articles, expiry.BATCH):
            self._sweep_articles({id_.decode(): packed for id_, packed in page.items()}, horizon)

    def _sweep_entity(self, entity: str, horizon: Horizon) -> None:
        store = self.attach.store
        before = timelines.read_entity_states(store, {entity: ()})[entity]
        articles = expiry.stored_articles(store, entity)
        state = timelines.read_entity_states(store, {entity: articles})[entity]
        if state.head != before.head:  # a new article may be missing from `articles`
            return
        if change := TimelineChange(entity, state, (), horizon).expire():
            generation = self.attach.guard.generation(state.head.generation)
            applied = {entity: change.applied(self.attach.matcher, generation)}
            commits = commits_of(store, applied, {entity: state})
            if any(commit(store, commits)):
                self.attach.publish({entity: commits[0].head}, self.send)
            return
        # The last sweep may have been interrupted.
        self.attach.publish({entity: state.head}, self.send)
        if not state.entries and 1000 * state.head.time < horizon.milliseconds:
            expiry.forget_entity(store, entity, state)

    def _sweep_articles(self, records: dict[str, bytes], horizon: Horizon) -> None:
        known = (article_state_from(article, packed) for article, packed in records.items())
        old = [one for one in known if horizon.is_past(one.registers)]
        if not old:
            return
        # First, because attach ignores the mention lists of an article that link has forgotten.
        self.settle()
        touching = defaultdict(list)
        for state in old:
            for entity in state.entities:
                touching[entity].append(state.article)
        states = timelines.read_entity_states(self.attach.store, touching)
        in_use = {article for state in states.values() for article in state.entries}
        unused = [state for state in old if state.article not in in_use]
        forget_edits(self.attach.store, (state.article for state in unused))
        expiry.forget_articles(
            self.attach.store,
            {s.article: (records[s.article], s.registers.visible) for s in unused},
        )

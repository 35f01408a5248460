"""The attach stage: mention lists into timelines, and each change out as an update."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from newsline.broker.dead_letters import dead_letter
from newsline.broker.topics import Outgoing, Record, Send, Topics
from newsline.formats.packing import unpack
from newsline.formats.versions import generation_of
from newsline.processors.committing import ClusteringError, clustering, commits_of
from newsline.processors.messages import MentionList
from newsline.processors.method_guard import MethodGuard
from newsline.processors.timeline_change import FORGET, TimelineChange, forgetting
from newsline.store import outbox, timelines
from newsline.store.articles import read_article_states
from newsline.store.commits import commit
from newsline.store.connection import Store
from newsline.store.entity_state import Head
from newsline.store.expiry import read_horizon
from newsline.store.timelines import EntityState
from newsline_models.errors import InputError
from newsline_models.timeline import Matcher

Newest = dict[str, dict[str, MentionList]]  # by entity, then article


@dataclass(frozen=True)
class AttachStage:
    topics: Topics
    store: Store
    matcher: Matcher
    guard: MethodGuard

    def __call__(self, records: Sequence[Record], send: Send) -> None:
        readable: list[tuple[Record, MentionList]] = []
        for record in records:
            try:
                readable.append((record, unpack(record.value, MentionList)))
            except InputError as error:
                send([dead_letter(self.topics, record, str(error))])
        # After Redis has lost data, link may no longer know that an article touched an entity, and
        # could then never correct this list. It sends again all that it does know. On a cluster
        # the entity's node may have kept the list, so the article is taken off that timeline.
        known = read_article_states(self.store, {mentions.article for _, mentions in readable})
        valid = [
            (record, one if one.entity in known[one.article].entities else forgetting(one))
            for record, one in readable
        ]
        for upgrade in (False, True):  # news first, and never in one update with an upgrade's lists
            if batch := [one for one in valid if one[1].upgrade == upgrade]:
                self._absorb(batch, send)

    def _absorb(self, batch: Sequence[tuple[Record, MentionList]], send: Send) -> None:
        try:
            heads = self._commit(_newest(mentions for _, mentions in batch), batch[0][1].upgrade)
        except ClusteringError as error:
            if len(batch) > 1:  # halve it until the record at fault stands alone
                self._absorb(batch[: len(batch) // 2], send)
                self._absorb(batch[len(batch) // 2 :], send)
            else:
                record, mentions = batch[0]
                reason = f"article {mentions.article!r} could not be attached: {error}"
                send([dead_letter(self.topics, record, reason, mentions.article)])
        else:
            self.publish(heads, send)

    def _commit(self, remaining: Newest, upgrade: bool) -> dict[str, Head]:
        """Gives each entity's head with these lists in, whether or not they were new."""
        heads: dict[str, Head] = {}
        horizon = read_horizon(self.store)
        while remaining:
            states = timelines.read_entity_states(self.store, remaining)
            heads |= {entity: state.head for entity, state in states.items()}
            self._keep_if_known_again(remaining, states)
            seen = (generation_of(m.version) for own in remaining.values() for m in own.values())
            generation = self.guard.generation(max(*seen, *(h.generation for h in heads.values())))
            with clustering():
                changes = {
                    entity: change
                    for entity, lists in remaining.items()
                    if (change := TimelineChange(entity, states[entity], lists.values(), horizon))
                }
            applied = {
                entity: change.applied(self.matcher, generation, upgrade=upgrade)
                for entity, change in changes.items()
            }
            commits = commits_of(self.store, applied, states)
            heads |= {one.entity: one.head for one in commits}
            # In a rebalance, two workers may hold one entity for a moment. The loser starts over.
            outcomes = zip(commits, commit(self.store, commits), strict=True)
            done = {one.entity for one, went_in in outcomes if went_in}
            remaining = {entity: remaining[entity] for entity in changes if entity not in done}
        return heads

    def _keep_if_known_again(self, lists: Newest, states: Mapping[str, EntityState]) -> None:
        """This worker may have been paused since it found that link had forgotten an article."""
        doomed = [
            (entity, article)
            for entity, own in lists.items()
            for article in states[entity].entries
            if own[article].version == FORGET
        ]
        known = read_article_states(self.store, [article for _, article in doomed])
        for entity, article in doomed:
            if entity in known[article].entities:
                lists[entity][article] = replace(lists[entity][article], version=b"")

    def publish(self, heads: Mapping[str, Head], send: Send) -> None:
        """Runs for duplicates too: their first delivery may have ended just after its commit."""
        pending = outbox.pending(self.store, heads)
        send(
            [
                Outgoing(self.topics.updates, one.entity.encode(), msgspec.json.encode(update))
                for one in pending
                for update in one.updates
            ]
        )
        outbox.mark_published(self.store, pending)


def _newest(lists: Iterable[MentionList]) -> Newest:
    newest: Newest = defaultdict(dict)
    for mentions in sorted(lists, key=lambda mentions: mentions.version):
        own = newest[mentions.entity]
        if (older := own.get(mentions.article)) and older.edits:
            mentions = replace(mentions, edits=tuple({*older.edits, *mentions.edits}))
        own[mentions.article] = mentions
    return newest

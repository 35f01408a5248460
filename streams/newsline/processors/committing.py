"""Runs several timelines' changes side by side, so that they share their round trips to Redis."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from newsline.errors import cause_of
from newsline.store.buckets import all_clusters, read_paged_buckets
from newsline.store.commits import Commit
from newsline.store.connection import Store
from newsline.store.postings import Postings, by_merging_key, postings_of, read_postings
from newsline.store.timelines import EntityState, read_entity_states
from newsline_models.timeline import Found, Reading


class ClusteringError(Exception):
    """The method raised. Unlike a failure of the store, that is the fault of some record."""


def commits_of(
    store: Store, changes: Mapping[str, Reading[Commit]], states: Mapping[str, EntityState]
) -> list[Commit]:
    """Leaves out an entity whose timeline has changed since `states` was read."""
    commits = []
    unindexed: dict[str, Postings] = {}  # worked out from all of a timeline's clusters
    needs = {entity: next(change) for entity, change in changes.items()}
    while needs:
        short = {entity: one for entity in needs if (one := states[entity].short)}
        paged = {entity: one.buckets for entity, one in needs.items() if entity not in short}
        buckets = read_paged_buckets(store, paged) | {
            entity: {name: one.bucket(name) for name in needs[entity].buckets}
            for entity, one in short.items()
        }
        keys = {entity: one.keys for entity, one in needs.items() if one.keys}
        postings = read_postings(
            store, {e: own for e, own in keys.items() if states[e].head.indexed}
        )
        unread = [e for e in keys if e not in postings and e not in unindexed]
        stored = all_clusters(store, [e for e in unread if e not in short], profiles=True)
        unindexed |= {e: postings_of(clusters.values()) for e, clusters in stored.items()}
        unindexed |= {e: by_merging_key(short[e].profiles()) for e in unread if e in short}
        for entity in keys.keys() - postings.keys():
            postings[entity] = {key: unindexed[entity].get(key, ()) for key in keys[entity]}
        asked, needs = needs, {}
        for entity in asked:
            try:
                found = Found(buckets[entity], postings.get(entity, {}))
                needs[entity] = changes[entity].send(found)
            except StopIteration as finished:
                commits.append(finished.value)
            except Exception as error:
                # Parts that were read before and after another worker's commit need not fit.
                if read_entity_states(store, {entity: ()})[entity].head == states[entity].head:
                    raise ClusteringError(cause_of(error)) from error
    return commits


@contextmanager
def clustering() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ClusteringError(cause_of(error)) from error

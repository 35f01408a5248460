"""The attach stage: clusters an entity's mentions into events and builds its timeline."""

from newsline_models.timeline.building import build_timelines
from newsline_models.timeline.clustering import (
    EventCluster,
    by_bucket,
    by_key,
    cluster_bucket,
    group_mentions,
)
from newsline_models.timeline.difference import Change, changes
from newsline_models.timeline.merging.incremental import Bucket, Found, Needs, Reading, remerge
from newsline_models.timeline.merging.profile import Profile, Ref
from newsline_models.timeline.merging.rows import shown_events
from newsline_models.timeline.naming import entity_of, labels_of
from newsline_models.timeline.presentation import (
    SortKey,
    in_order,
    in_publication_order,
    mention_of,
    sort_key,
)
from newsline_models.timeline.protocol import Link, Matcher
from newsline_models.timeline.reclustering import recluster

__all__ = [
    "Bucket",
    "Change",
    "EventCluster",
    "Found",
    "Link",
    "Matcher",
    "Needs",
    "Profile",
    "Reading",
    "Ref",
    "SortKey",
    "build_timelines",
    "by_bucket",
    "by_key",
    "changes",
    "cluster_bucket",
    "entity_of",
    "group_mentions",
    "in_order",
    "in_publication_order",
    "labels_of",
    "mention_of",
    "recluster",
    "remerge",
    "shown_events",
    "sort_key",
]

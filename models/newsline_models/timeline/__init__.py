"""The attach stage: clusters an entity's mentions into events and builds its timeline."""

from newsline_models.timeline.building import build_timelines, merged_rows
from newsline_models.timeline.clustering import (
    EventCluster,
    by_bucket,
    by_key,
    cluster_bucket,
    group_mentions,
)
from newsline_models.timeline.correcting import Cause, corrections, differs
from newsline_models.timeline.difference import Change, changes
from newsline_models.timeline.editing import edit_of, with_edits
from newsline_models.timeline.merging.incremental import (
    Bucket,
    Found,
    Needs,
    Reading,
    Remerged,
    remerge,
)
from newsline_models.timeline.merging.profile import Profile, Ref
from newsline_models.timeline.merging.rows import stored_rows
from newsline_models.timeline.naming import combined, entity_of, labels_of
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
    "Cause",
    "Change",
    "EventCluster",
    "Found",
    "Link",
    "Matcher",
    "Needs",
    "Profile",
    "Reading",
    "Ref",
    "Remerged",
    "SortKey",
    "build_timelines",
    "by_bucket",
    "by_key",
    "changes",
    "cluster_bucket",
    "combined",
    "corrections",
    "differs",
    "edit_of",
    "entity_of",
    "group_mentions",
    "in_order",
    "in_publication_order",
    "labels_of",
    "mention_of",
    "merged_rows",
    "recluster",
    "remerge",
    "sort_key",
    "stored_rows",
    "with_edits",
]
